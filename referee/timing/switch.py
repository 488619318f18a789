"""First-edge debounce: a press keeps the time at which the contact first moved.

Library and kernel debounce report the last bounce instead, so that the bouncier switch loses.
"""

from dataclasses import dataclass
from typing import Final

CLOSED_US: Final = 1_000  # a contact that is closed this long in all is a press
NOISE_US: Final = 3_000  # a contact that first stays open this long was noise
GIVE_UP_US: Final = 25_000  # spikes for this long are noise too, and must not hold up a ruling


@dataclass(slots=True)
class Touch:
    """A movement of the contact that may turn out to be a press."""

    us: int
    pressed: bool | None = None  # None while undecided; False for noise


class Switch:
    """One button's debouncer. It turns raw edges into presses, each timed by its first edge."""

    def __init__(self, quiet_us: int) -> None:
        self._quiet_us = quiet_us
        self.closed = False
        self._edge_us = 0
        self._spent = False  # it has pressed, and must rest before it can again
        self._touch: Touch | None = None
        self._closed_us = 0

    @property
    def deadline_us(self) -> int | None:
        """When the undecided touch will be decided, if no edge comes first."""
        if self._touch is None:
            return None
        if self.closed:
            return self._edge_us + CLOSED_US - self._closed_us
        return min(self._edge_us + NOISE_US, max(self._edge_us, self._touch.us + GIVE_UP_US))

    def run_until(self, us: int) -> int | None:
        """Decide the touch if it is time, and return when that was."""
        if self._touch is None or (deadline_us := self.deadline_us) is None or deadline_us > us:
            return None
        self._touch.pressed = self._spent = self.closed
        self._touch = None
        return deadline_us

    def edge(self, us: int, *, closed: bool) -> Touch | None:
        """Take an edge, and return the touch that it begins, if it begins one.

        The kernel reads an edge's direction a little later, so a press can begin with either.
        """
        self.run_until(us)
        begun = None
        if self._touch:
            self._closed_us += us - self._edge_us if self.closed else 0
        elif not self._spent or (not self.closed and us - self._edge_us >= self._quiet_us):
            begun = self._touch = Touch(us)
            self._closed_us = 0
        self.closed, self._edge_us = closed, us
        return begun
