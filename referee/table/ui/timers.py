"""Timers. Each belongs to a scene, and ends when that scene leaves the stage."""

from collections.abc import Callable, Iterable
from typing import Protocol


class Clock(Protocol):
    """A clock that may differ from the box's, as a game's does after a pause."""

    @property
    def us(self) -> int: ...

    def box_us(self, us: int | None, /) -> int | None:
        """The box's time at that time on this clock, or None if it is not coming."""


class Timer:
    """A call that is made once, when its time comes. Starting it again moves that time."""

    def __init__(
        self, running: "dict[Timer, int]", act: Callable[[], object] | None, clock: Clock
    ) -> None:
        self._running, self._act, self.clock = running, act, clock

    @property
    def running(self) -> bool:
        return self in self._running

    def start(self, after_us: int) -> None:
        self._running[self] = self.clock.us + after_us

    def start_at(self, us: int | None) -> None:
        """Start it for a time on its own clock. None stops it."""
        if us is None:
            self.stop()
        else:
            self._running[self] = us

    def stop(self) -> None:
        self._running.pop(self, None)

    def ring(self) -> None:
        self.stop()
        if self._act:
            self._act()


class BoxClock:
    """The box's own clock, which the table moves on."""

    def __init__(self, us: int) -> None:
        self.us = us

    def box_us(self, us: int | None) -> int | None:
        return us


class Timers:
    """The timers of one owner."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.running: dict[Timer, int] = {}  # with the time of each, on its own clock

    def add(self, act: Callable[[], object] | None = None, clock: Clock | None = None) -> Timer:
        """A new timer, not yet started. With nothing to call, it only says if it is `running`."""
        return Timer(self.running, act, clock or self._clock)


def next_to_ring(owners: Iterable[Timers]) -> tuple[int, Timer] | None:
    """The timer that is due first, and when that is on the box's clock."""
    first = None
    for owner in owners:
        for timer, own_us in owner.running.items():
            us = timer.clock.box_us(own_us)
            if us is not None and (first is None or us < first[0]):
                first = us, timer
    return first
