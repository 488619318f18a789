"""Timers. Each belongs to a scene, and ends when that scene leaves the stage."""

from collections.abc import Callable
from typing import Protocol

from referee.timing.in_order import earliest


class Clock(Protocol):
    """A clock that may differ from the box's, as a game's does after a pause."""

    @property
    def us(self) -> int: ...

    def box_us(self, us: int | None, /) -> int | None:
        """The box's time at that time on this clock, or None if it is not coming."""


class Timer:
    """A call that is made once, when its time comes. Starting it again moves that time."""

    def __init__(self, act: Callable[[], object] | None, clock: Clock) -> None:
        self._act, self._clock = act, clock
        self._us: int | None = None

    @property
    def running(self) -> bool:
        return self._us is not None

    @property
    def due_us(self) -> int | None:
        return None if self._us is None else self._clock.box_us(self._us)

    def start(self, after_us: int) -> None:
        self._us = self._clock.us + after_us

    def start_at(self, us: int | None) -> None:
        """Start it for a time on its own clock. None stops it."""
        self._us = us

    def stop(self) -> None:
        self._us = None

    def ring(self) -> None:
        self._us = None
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
        self._timers: list[Timer] = []

    def add(self, act: Callable[[], object] | None = None, clock: Clock | None = None) -> Timer:
        """A new timer, not yet started. With nothing to call, it only says if it is `running`."""
        self._timers.append(timer := Timer(act, clock or self._clock))
        return timer

    @property
    def due_us(self) -> int | None:
        return earliest(*(timer.due_us for timer in self._timers))

    def ring_next(self, now_us: int) -> bool:
        """Ring the timer that has been due longest. Returns whether there was one."""
        first, first_us = None, now_us + 1
        for timer in self._timers:
            if (us := timer.due_us) is not None and us < first_us:
                first, first_us = timer, us
        if first:
            first.ring()
        return first is not None
