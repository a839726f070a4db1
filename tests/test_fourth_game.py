"""Buzzer, in tests/buzzer, plugs into the platform as it is. See `docs/reference/adding-a-game.md`."""

import os
import socket
import sys
import tomllib
from pathlib import Path

import pygame
from playwright.sync_api import expect

from scenes.menus.hall_of_fame import HallOfFame
from scenes.settings.scene import SettingsScene
from tests.browser import TABLET, chromium, look, tap
from tests.buzzer.spec import BUZZER, POINTS
from tests.peers import PATIENCE, ROOT, free_port, until
from tools.command_line import run_command_line
from tools.games import GAMES
from tools.scripted_show import ScriptedShow

FOUR = (*GAMES, BUZZER)
expect.set_options(timeout=PATIENCE * 1000)


def test_a_tablet_starts_it_a_light_shows_it_a_phone_wins_and_the_score_outlasts_a_restart(funfair, console):
    listen = f"127.0.0.1:{free_port(socket.SOCK_STREAM)}"
    settings = (
        f"web.listen={listen}",
        "web.console_code=open sesame",
        f"osc.send={console.address}",
        "buzzer.points=5",
    )

    def start(*game):
        flags = "--headless", *(f"--set={each}" for each in settings)
        show = funfair(*game, *flags, command=(sys.executable, "-m", "tests.buzzer.spec"), cwd=ROOT)
        show.wait_for("show_opened")
        return show

    def light_becomes(colour):
        return until(lambda: console.read() and console.levels.get("/light/left/1") == colour)

    show = start()
    with chromium() as device:
        tablet, phone = device(f"http://{listen}/console", TABLET), device(f"http://{listen}/buzzer/")
        tablet.get_by_label("Console code").fill("open sesame")
        for label in ("Pair", "Games", "Buzzer"):
            tap(tablet, label)
        show.wait_for("scene_opened", scene="buzzer")
        phone.get_by_label("Name").fill("Otter")
        tap(phone, "Join")
        expect(phone.locator("#offline")).to_be_hidden()
        until(lambda: tap(phone, "Buzz") or phone.get_by_text("Wait for the green light.").count())

        for label in ("Run", "Start"):
            tap(tablet, label)
        light_becomes((0, 1, 0))
        look(tablet, "buzzer_console")
        tap(phone, "Buzz")
        expect(phone.locator("main p")).to_have_text("Otter: 5")
        light_becomes((0, 0, 0))
        look(phone, "buzzer_phone")
        assert not [message for message in console.heard if message[0].startswith("/flame") and message[1]]

        show.process.terminate()
        assert show.wait() == 0
        until(lambda: socket.socket().connect_ex(("127.0.0.1", int(listen.rpartition(":")[2]))))
        start("buzzer")
        phone.reload()
        expect(phone.locator("main p")).to_have_text("Otter: 5")


def test_its_setting_is_checked_printed_and_on_the_settings_screen(tmp_path, capfd):
    assert run_command_line(["buzzer", "--data", str(tmp_path), "--set", "buzzer.points=0"], FOUR) == 2
    assert "buzzer.points must be a whole number from 1 to 100" in capfd.readouterr().err
    assert run_command_line(["settings"], FOUR) == 0
    assert tomllib.loads(capfd.readouterr().out)["buzzer"] == {"points": 1}
    show = ScriptedShow(games=FOUR)
    show.stack.push(scene := SettingsScene(show.services, FOUR, "Buzzer"))
    scene.change(POINTS, 10)
    assert show.saved == {("buzzer", "points"): 10}


def test_the_menus_have_room_for_it_and_it_speaks_its_own_german():
    show = ScriptedShow(None, "language=de", games=FOUR)
    for scene in (HallOfFame(show.services, FOUR), SettingsScene(show.services, FOUR, "Controls"), None):
        show.stack.push(scene) if scene else show.press("escape escape right right right")
        show.wait(0.5)
        picture = show.frame()
        if folder := os.environ.get("FUNFAIR_SHOTS"):
            pygame.image.save(picture, Path(folder, f"four_games_{show.scene}.png"))
    show.press("return")
    assert (show.scene, show.stack.top.say("Get ready")) == ("buzzer", "Achtung")
    show.press("f1")
    show.frame()
