"""A sequence that is cheap to keep old versions of."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class SharedList(Generic[T]):
    """An immutable window on a list that only grows.

    Undo keeps a position for every ruling. Versions of a stack or pile share one list, so that a
    long game costs memory in step with its length, however big the pile.
    """

    __slots__ = ("_end", "_items", "_start")

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._items = list(items)
        self._start, self._end = 0, len(self._items)

    def __len__(self) -> int:
        return self._end - self._start

    def __iter__(self) -> Iterator[T]:
        return iter(self._items[self._start : self._end])

    def __getitem__(self, index: int) -> T:
        return self._items[range(self._start, self._end)[index]]

    def rest(self) -> "SharedList[T]":
        """This list without its first item."""
        return self._window(self._start + 1, self._end)

    def plus(self, *items: T) -> "SharedList[T]":
        if not self:
            return SharedList(
                items
            )  # lets go of what came before, and leaves shared empty runs alone
        end = self._end + len(items)
        if self._end == len(self._items):
            self._items.extend(items)
        elif self._items[self._end : end] != list(
            items
        ):  # another version has added different items
            return SharedList((*self, *items))
        return self._window(self._start, end)

    def _window(self, start: int, end: int) -> "SharedList[T]":
        run: SharedList[T] = SharedList()
        run._items, run._start, run._end = self._items, start, end
        return run
