"""The few milliseconds from a wired slap to its lamp, for which everything else stands back.

Python runs one thread at a time, so drawing, saving and even working out the next view would each
make the lamp later.
"""

import threading
from typing import Final

_LONGEST_US: Final = 12_000  # enough for a bouncy switch
_APART_US: Final = 120_000  # the losers' slaps must not hold up the picture of the ruling


class Hush:
    """The referee's thread begins and ends it. Any other may `wait`."""

    def __init__(self) -> None:
        self._over = threading.Event()
        self._over.set()
        self._next_us = self._ends_us = 0

    def begin(self, now_us: int) -> None:
        if now_us >= self._next_us:
            self._next_us, self._ends_us = now_us + _APART_US, now_us + _LONGEST_US
            self._over.clear()

    def left_us(self, now_us: int) -> int:
        return max(0, self._ends_us - now_us)

    def cut_short(self) -> None:
        """No time is left, but the others wait for `end`."""
        self._ends_us = 0

    def end(self) -> None:
        self._over.set()

    def wait(self) -> None:
        if not self._over.is_set():
            self._over.wait(_LONGEST_US / 1e6)
