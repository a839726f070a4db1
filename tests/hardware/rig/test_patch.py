import re
from contextlib import closing

import pytest

from game.address import parse_address
from game.errors import SetupError
from game.rig import Effect, Place, Side
from hardware.rig.guard import Valve
from hardware.rig.osc import OscOut
from hardware.rig.osc_valves import OscValves
from hardware.rig.patch import Patch
from tools.scripted_show import settings_with

EFFECT = Effect(Place.RIGHT, 3)


def patch(*overrides):
    settings = settings_with(*overrides)
    return Patch(settings.osc, settings.arena)


@pytest.mark.parametrize(
    ("settings", "flame", "spray", "opened"),
    [
        ((), "/flame/right/3", "/spray/right/3/p2", 1),
        (("osc.preset=qlcplus",), "/flame/right/3", "/spray/right/3/p2", 1.0),
        (("osc.preset=OLA",), "/dmx/universe/1/35", "/dmx/universe/1/170", 255),
        (
            ("osc.flame.address=/v/{place}{n:02}", "osc.flame.type=bool"),
            "/v/right03",
            "/spray/right/3/p2",
            True,
        ),
    ],
)
def test_a_valve_has_its_address_and_type(settings, flame, spray, opened):
    valves = patch(*settings).valves
    assert (valves[Valve(EFFECT)].address, valves[Valve(EFFECT, Side.P2)].address) == (flame, spray)
    assert repr(valves[Valve(EFFECT)].share(1)) == repr(opened)


def test_a_channel_stays_put_when_the_arena_changes():
    small, large = patch("osc.preset=ola"), patch("osc.preset=ola", "arena.per_rail=32", "arena.ring=32")
    assert small.valves.items() <= large.valves.items()
    assert small.lights.items() <= large.lights.items()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("osc.light.address=/flame/{place}/{n}", "belongs to the guard"),
        ("osc.cue.address=/safety/arm", "belongs to the guard"),
        (
            "osc.preset=ola osc.light.address=/dmx/universe/1/{channel}",
            "osc.flame and osc.light would both send",
        ),
        ("osc.flame.address=/v/{place}/{n} osc.cue.address=/v/{event}/1", "which is a valve's"),
        ("osc.flame.address=/flame/{n}", "would both send /flame/1"),
        ("osc.light.address=/*/{place}/{n}", "no spaces or wildcards"),
        ("osc.flame.address=flame/{place}/{n}", "an OSC address such as"),
        ("osc.flame.address=/f/{rail}", "can use {place}, {n}, {channel}, not {rail}"),
        ("osc.flame.address=/f/{n.real}", "not {n.real}"),
        ("osc.flame.address=/f/{n", "stray brace"),
        ("osc.flame.address=/f/{n:q}", "cannot be filled in"),
        ("osc.preset=qlcplus arena.per_rail=64", "QLC+ cannot tell /spray/"),
        ("osc.preset=ola arena.per_rail=33", "Raise osc.channels_per_place"),
        ("osc.preset=ola osc.flame.first_channel=500", "DMX has 512"),
    ],
)
def test_a_patch_that_could_misfire_is_refused(settings, message):
    with pytest.raises(SetupError, match=re.escape(message)):
        patch(*settings.split())


def test_two_lights_that_qlcplus_cannot_tell_apart_get_a_warning():
    assert patch("osc.preset=qlcplus", "arena.ring=16").warnings == []
    assert (
        "/light/right/10/blue from /fighter/p1/life"
        in patch("osc.preset=qlcplus", "arena.per_rail=12").warnings[0]
    )


def test_a_kind_can_be_switched_off():
    assert not any(valve.spray for valve in patch("osc.spray.address=off").valves)


def test_a_shut_is_sent_at_once_and_repeated_before_the_refresh(console):
    with closing(OscOut([parse_address(console.address)])) as out:
        valves = OscValves(out, patch())
        valves.set(frozenset({Valve(EFFECT), Valve(EFFECT, Side.P1)}), 0)
        assert console.read() == [("/flame/right/3", 1), ("/spray/right/3/p1", 1)]
        for turn in range(40):
            valves.set(frozenset(), turn * 0.002)
        assert console.read().count(("/flame/right/3", 0)) == 4
        valves.set(frozenset(), 0.6)
        assert len(console.read()) == 16 * 3
