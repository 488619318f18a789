import pytest

from referee.messages.outputs import Cue, Signal
from referee.table.lamp_patterns import LampPatterns

LIT = [signal for signal in Signal if signal is not Signal.CARD]


def flashes(signal):
    """When lamp 2 switches, in milliseconds, for someone who looks only at each deadline."""
    lights, times, now_us = LampPatterns(), [], 0
    lights.show(Cue(signal, (2,)), 0)
    while now_us is not None:
        assert lights.lit(now_us) == (set() if len(times) % 2 else {2})
        times.append(now_us // 1000)
        now_us = lights.deadline_us(now_us)
    return times


@pytest.mark.parametrize("signal", LIT)
def test_a_lamp_lights_at_once_switches_at_each_deadline_and_ends_dark(signal):
    times = flashes(signal)
    assert len(times) % 2 == 0
    assert times[-1] <= 6000


def test_any_two_signals_differ_in_their_flashes_or_twofold_in_length():
    for one in LIT:
        for other in LIT[: LIT.index(one)]:
            a, b = sorted((flashes(one), flashes(other)), key=max)
            assert len(a) != len(b) or b[-1] >= 2 * a[-1], (one, other)


def test_a_card_lights_nothing_and_puts_nothing_out():
    lights = LampPatterns()
    lights.show(Cue(Signal.WON, (1,)), 0)
    lights.show(Cue(Signal.CARD, (2,)), 10)
    assert lights.lit(10) == {1}


@pytest.mark.parametrize("signal", [Signal.FIRST, Signal.WON, Signal.CLAIMED, Signal.GAME_WON])
def test_only_the_latest_winners_are_lit(signal):
    lights = LampPatterns()
    lights.show(Cue(Signal.WON, (1,)), 0)
    lights.show(Cue(signal, (2, 3)), 10)
    assert lights.lit(10) == {2, 3}


def test_a_wrong_slap_flickers_beside_the_winner_and_replaces_its_own_lamp():
    lights = LampPatterns()
    lights.show(Cue(Signal.FIRST, (1, 2)), 0)
    lights.show(Cue(Signal.WRONG, (2,)), 0)
    assert [lights.lit(ms * 1000) for ms in (0, 60, 110, 1000)] == [{1, 2}, {1}, {1, 2}, {1}]
