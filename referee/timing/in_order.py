"""A queue that takes things as they arrive, and gives them back in the order they happened."""

import heapq
from collections.abc import Iterator
from itertools import count
from typing import Generic, TypeVar

T = TypeVar("T")


class InOrder(Generic[T]):
    """A queue that is ordered by when each item happened, and not by when it arrived."""

    def __init__(self) -> None:
        self._heap: list[tuple[int, int, T]] = []
        self._arrivals = count()

    @property
    def next_us(self) -> int | None:
        return self._heap[0][0] if self._heap else None

    def add(self, us: int, item: T) -> None:
        heapq.heappush(self._heap, (us, next(self._arrivals), item))

    def through(self, us: int) -> Iterator[tuple[int, T]]:
        """Take out everything up to `us`: by time, then by arrival."""
        while self._heap and self._heap[0][0] <= us:
            at_us, _, item = heapq.heappop(self._heap)
            yield at_us, item


def earliest(*times_us: int | None) -> int | None:
    known_us = [us for us in times_us if us is not None]
    return min(known_us) if known_us else None
