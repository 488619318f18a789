"""A passive piezo on a PWM pin, for TVs whose sound lags."""

from collections import deque
from math import asin, pi, sin
from typing import Final

from referee.devices.pins import PinFactory, claiming, reason, release
from referee.devices.tunes import Timbre, Tune
from referee.messages.settings import LOUDEST
from referee.text.wording import Text, Wording

_OCTAVE_UP: Final = 2  # a piezo is faint below 1 kHz
_GAP_MS: Final = 12  # ends each note, or two of one pitch would run together
_TICK_MS: Final = 4  # a click, the nearest that a piezo comes to the sound of a card
# lgpio's idle PWM thread looks for work every 20 ms, and would sleep through a whole tick.
_WAKING_MS: Final = 21
_RESTING_HZ: Final = 1000  # a rest is PWM with no duty, which keeps that thread awake
_SHORTEST_PULSE_S: Final = 25e-6  # any shorter is lost in the time that the thread takes to wake
_FAINTEST: Final = 0.13  # of the greatest strength


class Buzzer:
    """A piezo buzzer that plays tunes, one note at a time."""

    name = "buzzer"

    def __init__(self, factory: PinFactory, pin: int) -> None:
        with claiming(factory, [pin]) as (self._pin,):
            self._pin.output_with_state(False)
        self.problem: Wording | None = None
        self._number = pin
        self._steps: deque[tuple[int, float, int]] = deque()  # hertz, duty, milliseconds
        self._until_s: float | None = None  # when the step being played ends

    def play(self, tune: Tune, volume: int) -> None:
        if tune.urgent:
            self._steps.clear()
            self._until_s = None
        for note in tune.notes:
            hz, on_ms = round(note.hz * _OCTAVE_UP), note.ms - _GAP_MS
            if tune.timbre is Timbre.PAPER:
                on_ms = _TICK_MS
                self._steps.append((_RESTING_HZ, 0, _WAKING_MS))
            self._steps.append((hz, _duty(hz, volume), on_ms) if hz else (_RESTING_HZ, 0, on_ms))
            self._steps.append((_RESTING_HZ, 0, note.ms - on_ms))

    def silence(self) -> None:
        self._steps.clear()
        self._until_s = None
        self._drive(0, 0)

    def tend(self, now_s: float) -> float | None:
        if self._until_s is not None and now_s < self._until_s:
            return self._until_s - now_s
        if not self._steps:
            self.silence()
            return None
        hz, duty, ms = self._steps.popleft()
        self._drive(hz, duty)
        self._until_s = now_s + ms / 1000
        return ms / 1000

    def close(self) -> None:
        self.silence()
        release([self._pin])

    def _drive(self, hz: int, duty: float) -> None:
        if self.problem:
            return
        try:
            self._pin.frequency = hz or None  # software PWM costs time even when it is silent
            self._pin.state = duty
        except Exception as error:  # noqa: BLE001 (each factory's library has errors of its own)
            self.problem = Text(
                "No buzzer: GPIO {pin} gives no PWM ({cause}); choose the lgpio pin factory",
                pin=self._number,
                cause=reason(error),
            )


def _duty(hz: int, volume: int) -> float:
    """Volumes are evenly spaced in decibels, from the faintest that this pitch can be played."""
    # The pitch that is heard has a strength of sin(pi * duty).
    faintest = max(_FAINTEST, sin(pi * hz * _SHORTEST_PULSE_S))
    strength: float = faintest ** (max(0, LOUDEST - volume) / (LOUDEST - 1))
    return (round(100 * asin(strength) / pi) + 0.01) / 100  # gpiozero rounds down to hundredths
