import pytest

from game.rig import Effect, Place, Side
from game.streetfire.events import Block, BlockWindowOpened, Hit
from game.ticks import seconds

A_TICK = 1 / 120


def block(duel, move, after=A_TICK):
    duel.p1.throws(move)
    duel.run_until(BlockWindowOpened)
    duel.wait(after - A_TICK)
    duel.p2.blocks()
    duel.wait(5)
    return 100 - duel.p2.life


def test_a_block_in_time_leaves_only_chip_damage(duel):
    assert block(duel, "hadouken") == pytest.approx(1.4)


def test_chip_damage_is_never_under_one(duel):
    assert block(duel, "left_jab") == pytest.approx(1)


def test_a_block_is_fully_effective_to_the_last_tick_of_its_first_part(duel):
    assert block(duel, "ymca", after=0.45) == pytest.approx(2.8)


def test_a_later_block_lets_a_growing_share_through(duel):
    assert block(duel, "hadouken", after=0.55) == pytest.approx(14 * 0.1 / 0.35)


def test_a_block_after_the_first_flames_have_landed_stops_the_rest(duel):
    assert block(duel, "ymca", after=0.625) == pytest.approx(14)


def test_a_block_after_the_window_stops_nothing(duel):
    assert block(duel, "ymca", after=0.8) == pytest.approx(28)


def test_one_window_opens_shortly_before_the_first_flame_lands(duel):
    duel.p1.throws("psycho_crusher")
    assert duel.run_until(BlockWindowOpened).who is Side.P2
    [window] = duel.p2.windows
    duel.run_until(Hit)
    assert (seconds(duel.match.now - window.opens), seconds(window.closes - window.opens)) == (0.6, 0.8)
    duel.wait(3)
    assert len(duel.seen(BlockWindowOpened)) == 1


def test_a_block_lights_the_nearest_effects_for_half_a_second(duel):
    duel.p2.blocks()
    duel.wait(0.5 - A_TICK)
    assert duel.view.fire == {Effect(Place.LEFT, 8): {Side.P2}, Effect(Place.RIGHT, 8): {Side.P2}}
    duel.step()
    assert not duel.view.fire


@pytest.mark.parametrize(("stray_at", "damage"), [(1.5, 7), (1.1, 1.4)])
def test_a_stray_block_halves_blocks_for_a_second(duel, stray_at, damage):
    duel.p1.throws("hadouken")
    duel.wait(stray_at)
    duel.p2.blocks()
    duel.run_until(BlockWindowOpened)
    duel.p2.blocks()
    assert duel.p2.life == pytest.approx(100 - damage)


def test_a_block_needs_no_energy_and_no_rested_hand(duel):
    duel.p1.throws("left_jab")
    duel.run_until(BlockWindowOpened)
    duel.p2.throws("ymca")
    assert Block(Side.P2, "left_jab", 1) in duel.p2.blocks()


def test_a_block_spares_an_attack_whose_window_has_not_opened(duel):
    duel.p1.throws("left_jab")
    duel.p1.throws("right_chop")
    duel.run_until(BlockWindowOpened)
    duel.p2.blocks()
    duel.wait(3)
    assert duel.p2.life == pytest.approx(100 - 1 - 9)


@pytest.mark.parametrize(("attention", "gain"), [(0, 6), (50, 8), (100, 10)])
def test_attention_scales_the_return_of_energy(duel, attention, gain):
    duel.p1.thinks(attention=attention)
    duel.p1.throws("hadouken")
    duel.wait(1)
    assert duel.p1.energy == pytest.approx(60 + gain)


@pytest.mark.parametrize(("meditation", "chip"), [(0, 2.1), (100, 0.7)])
def test_meditation_scales_chip_damage(duel, meditation, chip):
    duel.p2.thinks(meditation=meditation)
    assert block(duel, "hadouken") == pytest.approx(chip)


@pytest.mark.parametrize("reading", [(90, 90, 200), (101, 90, 0), (float("nan"), 90, 0)])
def test_a_poor_reading_counts_as_fifty(duel, reading):
    duel.p1.thinks(90, 90)
    duel.p1.thinks(*reading)
    assert (duel.p1.attention, duel.p1.meditation) == (50, 50)


def test_three_seconds_of_silence_count_as_fifty(duel):
    duel.p1.thinks(attention=90)
    duel.wait(3 - A_TICK)
    assert duel.p1.attention == 90
    duel.step()
    assert duel.p1.attention == 50


def test_the_record_counts_attacks_and_blocks(duel):
    block(duel, "hadouken")
    duel.p1.throws("left_chop")
    duel.wait(3)
    record = duel.p1.record
    assert (record.attacks, record.specials, record.landed, record.best_move) == (2, 1, 1, "left_chop")
    assert record.damage == pytest.approx(10.4)
    assert (duel.p2.record.blocks, duel.p2.record.perfect_blocks) == (1, 1)
