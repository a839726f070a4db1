"""Several desks at once, the cue map, the rig's state, and a desk's orders."""

import re
from contextlib import ExitStack, closing

import pytest

from game.commands import Remote
from game.cues import known_events
from game.errors import SetupError
from game.infection.events import HealthChanged, Started
from game.safety import RigStopped
from game.streetfire.events import Countdown, Flourish, Hit, RoundOver
from game.ticks import seconds
from hardware.rig.cues import Cues
from hardware.rig.osc import encode
from hardware.rig.osc_input import read
from hardware.rig.osc_valves import desks_with_valves
from hardware.rig.patch import patches_of
from hardware.store.settings.file import SettingsFile
from scenes.playable import Games
from tests.peers import ROOT, Console, SimulatedClock
from tools.games import GAMES
from tools.play import open_lights
from tools.scripted_show import KEY_GROUPS, SETTINGS, ScriptedShow, settings_with

HIT = Hit("p1", 12.5, "hadouken", "left")


def cues_with(*settings):
    osc = settings_with("osc.send=127.0.0.1:9", *settings)
    cues = Cues(patches_of(osc.osc, osc.arena)[0], Games(GAMES).cues)
    return lambda event: list(cues.messages("street-fire", event))


def test_a_cue_is_sent_as_ever_after_its_data_unless_that_is_secret():
    cue = "/cue/street-fire/hit"
    data = [
        (f"{cue}/who", "p1"),
        (f"{cue}/damage", 12.5),
        (f"{cue}/move", "hadouken"),
        (f"{cue}/rail", "left"),
    ]
    assert cues_with()(HIT) == [*data, (cue, 1.0, "p1")]
    assert cues_with("osc.cue_data=false")(HIT) == [(cue, 1.0, "p1")]
    assert [len(cues_with()(each)) for each in (Countdown(3), Started(77), HealthChanged(77, 1))] == [2, 1, 1]


@pytest.mark.parametrize(
    ("preset", "messages"),
    [
        ("qlab", [("/cue/3/start",)]),
        ("eos", [("/eos/cue/1/3/fire",)]),
        ("grandMA3", [("/cmd", "Goto Sequence 1 Cue 3")]),
        ("resolume", [("/composition/layers/1/clips/3/connect", 1)]),
        ("qlcplus", [("/cue/street-fire/hit", 1.0, "p1"), ("/cue/street-fire/hit", 0.0)]),
        ("ola", []),
    ],
)
def test_each_desk_gets_a_hit_in_its_own_words(preset, messages):
    assert cues_with(f"osc.preset={preset}")(HIT) == messages


def test_the_numbered_cues_are_distinct_and_name_real_events():
    cues = Games(GAMES).cues
    assert [each.number for each in cues] == list(range(1, 22))
    assert all(each.where.keys() <= known_events()[each.event] for each in cues)


def test_a_cue_map_narrows_events_and_fills_in_their_fields():
    messages = cues_with(
        "osc.preset=qlab",
        """osc.cues=[
            {Event = "Hit", where = {who = ["P1"], damage = ">= 10"}, address = "/big/{move}", \
                arguments = ["{damage}", "to {who}", true]},
            {event = "hit", where = {damage = "<10"}, address = "/small"},
            {event = "countdown", where = {count = 1}, address = "/go", arguments = 1, release = true},
            {event = "round-over", where = {winner = "none"}, address = "/tie/{winner}"},
            {event = "rig_stopped", address = "/stop/{cause}"},
        ]""",
    )
    assert messages(HIT) == [("/big/hadouken", 12.5, "to p1", True)]
    assert [messages(Countdown(count)) for count in (2, 1)] == [[], [("/go", 1), ("/go", 0)]]
    assert [messages(RoundOver(each, 1, "time")) for each in ("p1", None)] == [[], [("/tie/none",)]]
    assert messages(RigStopped("/a b*ü")) == [("/stop/_a_b__",)]


def test_a_fields_value_cannot_make_a_valves_address():
    messages = cues_with(
        'osc.flame={address="/v/{place}/{n}"}',
        "osc.cue.address=off",
        'osc.cues=[{event="countdown", address="/v/left/{count}"}]',
    )
    assert [messages(Countdown(count)) for count in (3, 30)] == [[], [("/v/left/30",)]]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ('osc.cues=[{event="hti", address="/a"}]', "Did you mean hit?"),
        (
            'osc.cues=[{event="hit", address="/a/{dmg}"}]',
            "hit has no field 'dmg'. It has: damage, move, rail, who",
        ),
        ('osc.cues=[{event="hit", address="/a", where={side="p1"}}]', "no field 'side'"),
        ('osc.cues=[{event="hit", address="/flame/left/1", arguments=1}]', "no valve's"),
        ('osc.cues=[{event="hit", address="/*/left/1"}]', "wildcards"),
        (
            'osc.cues=[{event="hit", address="/a", arguments="{who.real}"}]',
            "osc.cues[1].arguments must have only a field's name",
        ),
        ('osc.cues=[{event="hit", address="/a"}, {event="hit"}]', "osc.cues[2].address is missing"),
        ('osc.targets=[{send="a:1", presett="ola"}]', "osc.targets[1] has no key 'presett'"),
        ('osc.targets=[{send="a:1", preset="ma2"}]', "osc.targets[1].preset must be one of"),
        ('osc.targets=[{send=""}]', "osc.targets[1].send must be host:port"),
        ('osc.targets=[{send="127.0.0.1:9", preset="qlab"}]', "another target's too"),
        (
            'osc.targets=[{send="localhost:9", flames=true, flame={address="/light/{place}/{n}"}, '
            'light={address="off"}}]',
            "a valve's at another target",
        ),
    ],
)
def test_a_fault_in_a_cue_map_or_a_target_is_named(setting, message):
    with pytest.raises(SetupError) as refusal:
        cues_with(setting)
    assert message in str(refusal.value)


def test_the_manuals_examples_are_accepted(tmp_path):
    examples = re.findall(
        r"```toml\n(.*?)```", (ROOT / "docs/reference/osc.md").read_text(encoding="utf-8"), re.S
    )
    for example in examples:
        (tmp_path / "settings.toml").write_text(example)
        settings = SettingsFile(tmp_path / "settings.toml").load(KEY_GROUPS, model=SETTINGS)
        with_map = [Cues(each) for each in patches_of(settings.osc, settings.arena) if each.output.cues]
        assert [list(each.messages(None, HIT)) for each in with_map] in (
            [],
            [[("/gma3/Page1/Key201", 1), ("/gma3/Page1/Key201", 0)]],
        )
    assert len(examples) == 4


def test_a_target_gets_flames_only_if_it_asks():
    targets = 'osc.targets=[{{send="127.0.0.1:8", preset="ola", flames={}}}]'
    quiet, asking = (
        settings_with("osc.send=127.0.0.1:9", "osc.preset=qlab", targets.format(each))
        for each in ("false", "true")
    )
    assert (quiet.has_valves, quiet.why_no_flames, desks_with_valves(quiet)) == (
        False,
        "only lights are connected",
        [],
    )
    [(out, _)] = desks_with_valves(asking)
    assert (asking.has_valves, [each.address.port for each in out.targets]) == (True, [8])


class Night(ScriptedShow):
    """With its OSC outputs on the simulated clock."""

    def __init__(self, on_exit, game, *settings, **options):
        self._clock, self._desks = SimulatedClock(), []
        super().__init__(game, *settings, **options)
        self._desks = open_lights(self.services.settings, self._clock, on_exit, self.services)

    def publish(self, tick, report):
        super().publish(tick, report)
        self._clock.time = seconds(tick)
        for desk in self._desks:
            desk.publish(tick, report)


@pytest.fixture
def on_exit():
    with ExitStack() as stack:
        yield stack


def test_ola_takes_the_levels_while_qlab_takes_the_cues(console, on_exit):
    qlab = on_exit.enter_context(closing(Console()))
    targets = f'osc.targets=[{{send="{qlab.address}", preset="qlab"}}]'
    night = Night(on_exit, "street-fire", f"osc.send={console.address}", "osc.preset=ola", targets)
    night.press("return")
    night.wait(4)
    assert qlab.read() == [("/cue/1/start",), ("/cue/2/start",)]
    assert {address.rpartition("/")[0] for address, *_ in console.read()} == {"/dmx/universe/2"}


def test_the_rigs_state_is_repeated_and_a_blackout_and_the_master_reach_the_desks_lights(console, on_exit):
    night = Night(on_exit, "schafkopf", f"osc.send={console.address}", demo=True)
    night.press("f9 f9")
    night.wait(0.1)
    console.read()
    night.wait(1)
    state = [each for each in console.read() if each[0].startswith("/rig/")]
    assert (state.count(("/rig/armed", 1.0)), state.count(("/rig/disarmed", 0.0))) == (2, 2)
    full = console.levels["/light/left/4"][0]
    night.send(Remote("master/0.500"))
    night.press("f12")
    night.wait(0.05)
    console.read()
    assert console.levels["/light/left/4"][0] == pytest.approx(full / 2) != 0
    assert [console.levels[f"/rig/{name}"] for name in ("armed", "stopped", "master")] == [(0,), (1,), (0.5,)]
    night.send(Remote("blackout/1.000"))
    night.wait(0.05)
    console.read()
    assert (console.levels["/light/left/4"], console.levels["/rig/blackout"]) == ((0, 0, 0), (1,))


def test_a_desk_switches_games_and_plays_the_ringmaster_and_a_wrong_name_changes_nothing(caplog):
    show = ScriptedShow("street-fire", "match.rules=classic", "match.round_seconds=5")
    show.press("return")
    show.wait_for(RoundOver)
    show.wait(5)
    show.send(*map(Remote, ("game/darts", "move/left_chop", "test/left/9", "move/eruption")))
    show.wait(0.1)
    assert (show.scene, show.seen(Flourish), len(caplog.messages)) == (
        "arena",
        [Flourish("ringmaster_eruption")],
        3,
    )
    for game in ("infection", "launcher"):
        show.send(Remote(f"game/{game}"))
        show.wait(0.1)
        assert show.scene == game


@pytest.mark.parametrize(
    ("message", "order"),
    [
        (("/show/game/street-fire",), "/show/game/street-fire"),
        (("/show/test/left/3", 1.0), "/show/test/left/3"),
        (("/show/move/drum", 0.0), None),
        (("/show/blackout",), "/show/blackout/1.000"),
        (("/show/blackout", False), "/show/blackout/0.000"),
        (("/show/master", 0.25), "/show/master/0.250"),
        (("/show/master", float("nan")), None),
        (("/show/master", 200), None),
        (("/show/master/nan",), None),
        (("/show/game/",), None),
    ],
)
def test_a_desks_new_orders_are_read(message, order):
    assert [each.order for each in read(encode(*message))] == [order]
