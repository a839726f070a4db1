import socket
from contextlib import closing

import pytest

from game.commands import Port, Typed
from scenes.settings.pages import pages_with
from scenes.settings.scene import NOT_BY_PAD, SettingsScene
from scenes.settings_pages import Kind
from tests.peers import until
from tests.scenes.streetfire.test_challengers import choose
from tools.games import GAMES
from tools.scripted_show import ScriptedShow

PAGES = pages_with(GAMES)
ALL = {setting.name: setting for page in PAGES.values() for setting in page}


def at_settings(page, *settings):
    show = ScriptedShow(None, *settings)
    show.stack.push(scene := SettingsScene(show.services, GAMES, page))
    return show, scene


@pytest.mark.parametrize("page", PAGES)
def test_every_value_on_offer_is_one_that_the_settings_take(page):
    show, scene = at_settings(page)
    for setting in PAGES[page]:
        for value in (
            list(setting.values)[:: max(1, len(setting.values) - 1)]
            if setting.kind in (Kind.CHOICE, Kind.TEXT)
            else ()
        ):
            scene.change(setting, value)
            assert (scene.message, scene.value(setting)) == ("", value)
    show.frame()


def test_what_needs_no_device_is_in_force_and_saved_at_once():
    show, scene = at_settings("Display")
    scene.change(ALL["display.idle_seconds"], 0)
    assert (show.services.settings.display.idle_seconds, show.saved) == (0, {("display", "idle_seconds"): 0})


def test_the_language_is_switched_at_once_for_every_scene():
    show, scene = at_settings("Display")
    show.press("down down down down down down return")
    assert (show.saved, scene.say("Back")) == ({("language",): "de"}, "Zurück")


def test_every_letter_of_a_port_can_be_clicked_and_a_bare_address_is_put_right():
    show, scene = at_settings("Rig")
    show.press("down return return")
    for label in (*"/dev/ttyu", "Aa", "z", "0", "Done"):
        choose(show, label)
    assert scene.waiting == {("rig", "serial"): "/dev/ttyUz0"}
    scene.change(ALL["rig.serial"], "127.0.0.1:7040")
    assert "socket://127.0.0.1:7040" in scene.message


def test_a_pad_cannot_hide_the_game_behind_the_operators_window():
    show, scene = at_settings("Display")
    show.press("down down down")
    show.send(show.bindings.press_button("a", 0))
    show.wait(0.1)
    assert (show.saved, scene.message) == ({}, NOT_BY_PAD)
    show.press("return")
    assert show.saved == {("display", "operator_window"): True}


def test_a_wrong_address_is_refused_in_words():
    show, scene = at_settings("Network")
    show.press("down return right return")
    show.send(Typed("nowhere"))
    show.press("return")
    assert "web.listen" in scene.message
    assert not scene.waiting


def test_applying_is_no_way_round_an_emergency_stop_or_an_effect_that_is_out_of_service():
    show, scene = at_settings("Rig", "osc.send=127.0.0.1:9")
    show.press("f8")
    for at in ((1650, 170), (280, 330)):
        show.click(at)
    show.press("escape f12")
    scene.change(ALL["arena.ring"], 4)
    scene.apply()
    assert (show.show.running, show.system.restart) == (True, None)
    show.press("f10")
    scene.apply()
    reopened = show.system.restart.settings
    assert (reopened.arena.ring, len(reopened.safety.out_of_service), show.saved.get(("arena", "ring"))) == (
        4,
        1,
        None,
    )


def test_a_gamepad_cannot_change_the_rig():
    show, scene = at_settings("Rig")
    show.press("down down down")
    show.send(show.bindings.press_button("a", 0))
    show.wait(0.1)
    assert "gamepad" in scene.message
    assert not scene.waiting


def test_a_plugged_in_port_is_offered_but_never_in_the_middle_of_a_game():
    show = ScriptedShow("street-fire")
    show.ports.append(Port("/dev/ttyUSB7", "FT232R"))
    show.system.look()
    show.wait(0.1)
    assert (show.scene, show.show.notices.showing[0][1]) == ("fighter_select", "Plugged in: FT232R")
    show.press("escape")
    choose(show, "The flame nodes")
    assert show.stack.top.waiting == {("rig", "serial"): "/dev/ttyUSB7"}


def test_with_real_keys_a_change_is_tried_saved_with_the_comments_or_dropped(
    funfair, x_server, tmp_path, console
):
    (file := tmp_path / "night.toml").write_text(
        "# The village hall\n[osc]\npreset = 'funfair'  # ask the crew\n"
    )
    show = funfair("--config", file, "--operator", display=x_server.display)

    def send_to(row, address, openings):
        show.wait_for("scene_opened", openings, scene="launcher")
        until(lambda: len(x_server.windows()) == 2)
        x_server.xdotool("windowfocus", "--sync", x_server.windows()["Funfair"])
        x_server.xdotool("key", "Down", "Return", *["Right"] * 5, "Return", *["Down"] * row, "Return")
        show.wait_for("scene_opened", 2 * openings - 1, scene="question")
        x_server.xdotool("key", *["Right"] * (row == 1), "Return")
        show.wait_for("scene_opened", openings, scene="text_entry")
        x_server.xdotool("type", "--delay", 40, address)
        x_server.xdotool("key", "Return", "Escape", "Return")

    with closing(socket.create_server(("127.0.0.1", 0))) as taken:
        send_to(1, f"127.0.0.1:{taken.getsockname()[1]}", 1)
        send_to(3, console.address, 2)
    until(lambda: console.read())
    assert until(lambda: "send" in file.read_text())
    assert file.read_text().startswith("# The village hall\n[osc]\npreset = 'funfair'  # ask the crew\n")
    assert "web" not in file.read_text()
    assert "Nothing was changed. web.listen" in (show.data / "funfair.log").read_text()

    send_to(2, "http://cards.local", 3)
    show.wait_for("rig_stopped", cause="the settings were applied")
    operator = until(lambda: x_server.windows().get("Funfair: the operator"))
    x_server.xdotool(
        "windowraise", operator, "windowmove", "--sync", operator, 0, 0, "mousemove", 650, 60, "click", 1
    )
    show.wait_for("rig_stopped", cause="the operator's window")
    ticks = [event["tick"] for event in show.events()]
    assert ticks == sorted(ticks)
