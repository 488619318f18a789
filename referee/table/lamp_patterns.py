"""Which lamps are lit: each signal has a pattern that can be told from the corner of an eye."""

from itertools import accumulate
from typing import Final

from referee.messages.outputs import Cue, Signal

_PATTERNS_MS: Final = {  # on, off, on…
    Signal.SEATED: (400,),
    Signal.CHALLENGE: (80, 80, 80),
    Signal.STOP: (200,),
    Signal.FIRST: (3000,),
    Signal.WON: (1500,),
    Signal.WRONG: (50,) * 11,
    Signal.IGNORED: (60, 240, 60, 240, 60),
    Signal.CLAIMED: (450, 150, 450),
    Signal.TIME_UP: (200,) * 19,
    Signal.GAME_WON: (1500, *(150, 350) * 7),
}
# These signals put the other lamps out.
_SOLE: Final = (Signal.FIRST, Signal.WON, Signal.CLAIMED, Signal.GAME_WON)


class LampPatterns:
    """The blink patterns now running, and which lamps they light at each moment."""

    def __init__(self) -> None:
        self._switches_us: dict[int, list[int]] = {}  # when each lamp goes off, on, off…

    def show(self, cue: Cue, now_us: int) -> None:
        if cue.signal in _SOLE:
            self._switches_us.clear()
        if pattern := _PATTERNS_MS.get(cue.signal):
            for button in cue.buttons:
                self._switches_us[button] = [now_us + ms * 1000 for ms in accumulate(pattern)]

    def lit(self, now_us: int) -> frozenset[int]:
        return frozenset(
            button
            for button, switches_us in self._switches_us.items()
            if sum(us > now_us for us in switches_us) % 2
        )

    def deadline_us(self, now_us: int) -> int | None:
        coming = (us for times in self._switches_us.values() for us in times if us > now_us)
        return min(coming, default=None)
