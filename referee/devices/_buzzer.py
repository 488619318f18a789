"""A passive piezo on a PWM pin, for TVs whose sound lags."""

from collections import deque
from math import asin, pi
from typing import Final

from referee.devices._pins import PinFactory, claiming, reason, release
from referee.devices._tunes import Timbre, Tune

_OCTAVE_UP: Final = 2  # a piezo is faint below 1 kHz
_GAP_MS: Final = 12  # ends each note, or two of one pitch would run together
_TICK_MS: Final = 4  # a click, the nearest that a piezo comes to the sound of a card
_LEAST_DUTY: Final = 0.01  # lgpio counts in hundredths


class Buzzer:
    """A piezo buzzer that plays tunes, one note at a time."""

    def __init__(self, factory: PinFactory, pin: int) -> None:
        with claiming(factory, [pin]) as (self._pin,):
            self._pin.output_with_state(False)
        self.problem: str | None = None
        self._number = pin
        self._steps: deque[tuple[int, float, int]] = deque()  # hertz, duty, milliseconds
        self._until_s: float | None = None  # when the step being played ends

    def play(self, tune: Tune, loudness: float) -> None:
        if tune.urgent:
            self.silence()
        # The pitch that is heard has a strength of sin(pi * duty).
        duty = max(_LEAST_DUTY, asin(loudness * tune.level) / pi)
        for hz, ms in tune.notes:
            on_ms = _TICK_MS if tune.timbre is Timbre.PAPER else ms - _GAP_MS
            self._steps += (round(hz * _OCTAVE_UP), duty, on_ms), (0, 0, ms - on_ms)

    def silence(self) -> None:
        self._steps.clear()
        self._until_s = None
        self._drive(0, 0)

    def tend(self, now_s: float) -> float | None:
        if self._until_s is not None and now_s < self._until_s:
            return self._until_s - now_s
        if not self._steps:
            self._until_s = None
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
            self._pin.state = duty if hz else 0
        except Exception as error:  # noqa: BLE001 (each factory's library has errors of its own)
            self.problem = (
                f"No buzzer: GPIO {self._number} gives no PWM ({reason(error)}); "
                "choose the lgpio pin factory"
            )
