"""The console's page in real Chromium: who fights next, and games whose scripts are missing or broken."""

import socket
from contextlib import closing

import pytest
from playwright.sync_api import expect

from game.streetfire.contest import Contest
from hardware.store.database import Database
from hardware.store.players import SqlPlayerStore
from tests.browser import TABLET, chromium, look, tap
from tests.peers import PATIENCE, free_port
from tests.scenes.streetfire.test_challengers import QUICK
from tests.test_browsers import start_show

expect.set_options(timeout=PATIENCE * 1000)

BROKEN_SCRIPTS = (
    "export default (",
    "export default () => ({ scoreboard: { element: new Text(), update() { throw new Error(); } } });",
)


@pytest.fixture
def open_console(funfair):
    listen = f"127.0.0.1:{free_port(socket.SOCK_STREAM)}"
    with chromium() as device:

        def open_with(*settings):
            settings = *settings, *QUICK, "web.console_code=open sesame", "web.thinkers=0"
            show = start_show(funfair, listen, *(f"--set={each}" for each in settings))
            tablet = device(f"http://{listen}/console", TABLET)
            tablet.get_by_label("Console code").fill("open sesame")
            tap(tablet, "Pair")
            expect(tablet.locator(".control")).to_contain_text("You are in control")
            return show, tablet

        yield open_with


def test_a_tablet_names_the_next_bout_after_a_restart_and_corrects_a_name_in_it(tmp_path, open_console):
    (tmp_path / "data").mkdir()
    with closing(SqlPlayerStore(lambda: Database(tmp_path / "data" / "funfair.db"))) as players:
        bracket = Contest(draw=("Fxo", "Otter", "Heron", "Wren"), winners=("Fxo", "Wren"))
        players.keep_note("contest", bracket.model_dump_json())
    show, tablet = open_console()
    expect(tablet.locator(".next")).to_have_text("Next in the bracketFxo against Wren")
    look(tablet, "next_bout")
    tap(tablet, "Fighters")
    tablet.get_by_label("p1 name").fill("otter")
    expect(tablet.locator(".entrant.p1")).to_contain_text("otter is already in the bracket.")
    look(tablet, "name_refused")
    tablet.get_by_label("p1 name").fill("Fox")  # and the field keeps the focus
    expect(tablet.locator(".fighter.p1")).to_contain_text("Fox")
    tap(tablet, "Run")
    tap(tablet, "Start a match")
    show.wait_for("round_started")
    print("q", file=show.process.stdin, flush=True)
    expect(tablet.locator(".next")).to_have_text("Next matchFox against Wren")
    with closing(SqlPlayerStore(lambda: Database(tmp_path / "data" / "funfair.db"))) as players:
        assert players.tonight()[0].headline == "Fox won the bracket"


def test_stop_and_start_work_while_a_games_script_hangs_or_throws(console, open_console):
    show, tablet = open_console(f"osc.send={console.address}")
    for count, script in enumerate((None, *BROKEN_SCRIPTS), start=1):
        tablet.route(
            "**/street-fire/console.js",
            lambda route, _, script=script: (
                script and route.fulfill(body=script, content_type="text/javascript")
            ),
        )
        tablet.reload(wait_until="commit")
        if script:
            expect(tablet.locator("#toast")).to_contain_text("The buttons for Street Fire have failed")
        tap(tablet, "STOP")
        show.wait_for("rig_stopped", count, cause="a console")
        expect(tablet.locator(".standing")).to_contain_text("STOPPED")
        tap(tablet, "Reset")
        expect(tablet.locator(".standing")).to_contain_text("Disarmed")
    tap(tablet, "Start")
    show.wait_for("round_started")
    look(tablet, "plain_buttons")
