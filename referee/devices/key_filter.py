"""From scans of a key matrix to key presses: debounce, rollover and ghosts. No clock, no I/O."""

from collections.abc import Collection, Sequence, Set
from dataclasses import dataclass
from typing import Final

from referee.messages.keys import CHORDS, NO

PRESS_US: Final = 2_000  # a key counts when it is seen again this long after it was first seen
RELEASE_US: Final = 15_000  # a key can count again once every scan for this long has missed it

Position = tuple[int, int]  # row, column


@dataclass(slots=True)
class _Key:
    """The debouncing state of one key."""

    seen_us: int | None = None  # when it was first seen, clear of any ghost
    missed_us: int | None = None  # when the present run of misses began
    counted: bool = False


class KeyFilter:
    """The debouncer of a key matrix. Each key is separate, so presses may overlap."""

    def __init__(self) -> None:
        self._keys: dict[Position, _Key] = {}

    @property
    def idle(self) -> bool:
        """Every key is up and has stopped bouncing."""
        return not self._keys

    def is_down(self, position: Position) -> bool:
        """Whether a key has been pressed, and has not yet come up and stopped bouncing."""
        return position in self._keys and self._keys[position].counted

    def scanned(self, us: int, down: Set[Position]) -> list[Position]:
        """The keys that this scan shows to be newly pressed, oldest first."""
        for position in sorted(down):
            self._keys.setdefault(position, _Key()).missed_us = None
        pressed = []
        for position, key in list(self._keys.items()):
            if position not in down:
                key.missed_us = us if key.missed_us is None else key.missed_us
                if us - key.missed_us >= RELEASE_US:
                    del self._keys[position]
            elif _may_be_ghost(position, self._keys):
                key.seen_us = None
            elif key.seen_us is None:
                key.seen_us = us
            elif not key.counted and us - key.seen_us >= PRESS_US:
                key.counted = True
                pressed.append(position)
        return pressed


class Chords:
    """The letters of a 3×4 keypad. Its * may begin one, so alone it counts when it is let go."""

    def __init__(self) -> None:
        self._held = self._unspent = False

    def keys(self, pressed: Sequence[str], *, star_is_down: bool) -> list[str]:
        """The keys that are meant, after a scan that showed these to be newly pressed."""
        meant = []
        for key in pressed:
            if key == NO:
                self._held = self._unspent = True
                continue
            if self._held and key in CHORDS:
                meant.append(CHORDS[key])
            else:
                meant += [NO, key] if self._unspent else [key]
            self._unspent = False
        if not star_is_down:
            meant += [NO] if self._unspent else []
            self._held = self._unspent = False
        return meant


def _may_be_ghost(position: Position, keys: Collection[Position]) -> bool:
    """Whether a key may be a ghost: three corners of a rectangle also close the fourth.

    Any three are enough for suspicion, because a scan can miss a corner that is bouncing.
    """
    row, column = position
    rows = {r for r, c in keys if c == column and r != row}
    columns = {c for r, c in keys if r == row and c != column}
    if rows and columns:
        return True
    return any((r in rows and c != column) or (c in columns and r != row) for r, c in keys)
