"""The screens for the lights, in the live show with its guard and its restarts."""

import tomllib
from contextlib import closing

from game.commands import FileDropped, Pointer, Typed
from game.dmx.draft import Draft
from game.safety import Standing
from scenes.maintenance.lights.fixture import KINDS, FixtureScene
from scenes.maintenance.lights.scene import LightsScene
from tests.dmx import LitShow, patch_of
from tests.live_show import run_live
from tools.dmx_nodes import NetworkNode
from tools.moments.sample_tools import SampleToolbox
from tools.scripted_show import ScriptedShow


def click(host, label):
    host.send(
        Pointer(next(item for item in host.scene.menu.items if item.label == label).rect.center, clicked=True)
    )


def type_in(host, words):
    host.show.tick()
    host.press("backspace " * 12)
    host.send(Typed(words))
    host.press("return")


def test_a_host_lights_a_strip_and_it_stays_lit_after_a_restart(monkeypatch, tmp_path):
    monkeypatch.setattr("hardware.rig.dmx.search.search", list)
    with closing(NetworkNode("ddp")) as strip:

        def lit(host):
            return len(host.until(lambda: [each for each in strip.packets() if any(each[10:])])[-1][10:]) // 3

        def script(host):
            host.send(Pointer(host.scene.button("Lights").center, clicked=True))
            host.press("return")
            click(host, "Type a strip's address")
            type_in(host, strip.output.removeprefix("ddp://"))
            type_in(host, "144")
            yield
            assert isinstance(host.scene, LightsScene)
            assert lit(host) == 144
            assert (host.services.has_valves, host.services.rig.view.standing) == (False, Standing.DISARMED)

        def next_night(host):
            assert lit(host) == 144

        run_live(monkeypatch, script, tmp_path)
        assert not any(strip.packets()[-1][10:])
        monkeypatch.undo()
        run_live(monkeypatch, next_night, tmp_path)


def test_a_crew_drops_its_patch_mends_a_row_and_cannot_change_it_while_armed(monkeypatch, tmp_path):
    theirs = tmp_path / "theirs.csv"
    theirs.write_text(content := "effect;fixture;universe;address\nleft/1;rgb;1;1\nleft/1;flame;1;3\n")
    with closing(NetworkNode("sacn")) as node:

        def script(host):
            host.send(FileDropped(str(theirs)))
            host.until(lambda: host.scene.name == "patch")
            click(host, "Apply")
            assert "Line 3: it overlaps line 2" in host.scene.error
            host.send(Pointer(host.scene.menu.items[1].rect.center, clicked=True))
            host.press("down down down right return escape")
            click(host, "Apply")
            yield
            rig = host.services.rig
            assert (host.services.has_valves, rig.view.standing) == (True, Standing.STOPPED)
            assert "left/1,flame,1,4" in (saved := (tmp_path / "dmx-patch.csv").read_text(encoding="utf-8"))
            host.until(lambda: rig.reset("the test") or rig.arm("the test") or rig.view.standing.armed)
            node.packets()  # those from before the patch
            host.scene.draft.add()
            click(host, "Apply")
            assert "disarmed first" in host.scene.error
            assert (tmp_path / "dmx-patch.csv").read_text(encoding="utf-8") == saved
            assert host.until(lambda: [levels for _, levels in node.read() if any(levels[:3])])[-1][3] == 0

        run_live(monkeypatch, script, tmp_path, f"dmx.send={node.output}")
    assert theirs.read_text() == content
    assert tomllib.loads((tmp_path / "settings.toml").read_text())["dmx"]["patch"] == "dmx-patch.csv"


def test_a_found_node_gets_no_level_until_the_host_has_thought_of_flame_projectors():
    used = []

    class Watched(SampleToolbox):
        def use_lights(self, outputs, rows):
            used.extend(map(str, outputs))

    show = ScriptedShow(None, parts=[Watched()])
    show.open("Lights")
    show.press("return down return return")
    assert (show.scene, used) == ("patch", [])
    show.stack.top.menu.items[-2].choose()
    show.press("right return")
    assert used == ["artnet://192.168.1.30:6454"]


def test_the_preview_of_a_fight_reaches_the_lights_and_no_valve_or_cue():
    show = LitShow(None, "rig.serial=loop://")
    show.press("f9 f9 space")
    show.open("Lights")
    show.click(show.stack.top.menu.items[1].rect.center)
    before, burning = len(show.events), set()
    for _ in range(80):
        show.wait(0.1)
        burning |= show.rig.view.burning
    assert (show.rig.view.standing, burning, show.events[before:]) == (Standing.LIVE, set(), [])
    assert any(frames[1][9] > 150 and frames[1][11] == 0 for _, frames in show.dmx.sent)


def test_the_rig_check_identifies_a_light_without_a_flame_even_while_live():
    show = LitShow(
        None,
        "dmx.send=sacn://127.0.0.1",
        "rig.serial=loop://",
        patch=patch_of("left/1,rgb,1,1", "left/2,rgb,1,4"),
    )
    show.press("f9 f9 space f8")
    show.wait(1.5)
    show.click((1330, 170))
    show.click((300, 400))
    show.wait(0.2)
    assert (min(show.dmx.levels()) > 150, show.dmx.levels(4), show.rig.view.burning) == (
        True,
        (0, 0, 0),
        set(),
    )


def test_flames_on_dmx_count_as_valves_and_lights_do_not(tmp_path):
    (tmp_path / "patch.csv").write_text("effect,fixture,universe,address\nleft/1,flame,1,1\n")
    lights, flames = (
        ScriptedShow(None, "dmx.send=sacn://127.0.0.1", f"dmx.patch={each}")
        for each in ("", tmp_path / "patch.csv")
    )
    for show in (lights, flames):
        show.press("f9 f9")
    assert [(each.services.has_valves, each.services.is_armed) for each in (lights, flames)] == [
        (False, False),
        (True, True),
    ]


def test_a_fixture_offers_only_the_fields_of_its_kind():
    show = ScriptedShow(None)
    draft = Draft(show.services.settings.dmx, show.services.lighting.patch)
    show.stack.push(scene := FixtureScene(show.services, draft, draft.patch.rows[0].line, print))
    fields = {}
    show.press("down right")
    for _ in KINDS:
        fields[draft.patch.rows[0].kind] = scene.columns[5:]
        show.frame()
        show.press("return")
    assert (fields["rgb"], fields["strip"]) == ([], ["channels", "pixels"])
    assert (fields["flame"], len(fields["other"])) == (["channels", "level", "lead"], 4)


def test_nodes_are_added_by_their_protocol_and_address():
    show = ScriptedShow()
    show.open("Lights")
    lights = show.stack.top
    show.press("left")
    for keys, address in (("return", "127.0.0.2"), ("return", ""), ("right return", "")):
        show.press(f"return {keys}")
        show.send(Typed(address))
        show.press("return")
    assert list(map(str, lights.draft.outputs)) == ["artnet://127.0.0.2:6454", "sacn:"]
