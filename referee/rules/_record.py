"""The rulings of a game, and the way back from each."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

from referee.rules._rulings import Kind, Ruling

State = TypeVar("State")


class _Checkpoint(NamedTuple, Generic[State]):
    state: State
    standing: int  # how many rulings stood


class Record(Generic[State]):
    def __init__(self) -> None:
        self.log: list[Ruling] = []  # all that was ever ruled, in order; it only grows
        self._standing: list[int] = []
        self._undone: set[int] = set()
        self._checkpoints: list[_Checkpoint[State]] = []

    def __iter__(self) -> Iterator[Ruling]:
        """The log, less what was undone; the rulings that undid it say what that was."""
        return (ruling for at, ruling in enumerate(self.log) if at not in self._undone)

    def checkpoint(self, state: State) -> None:
        """One undo will return to this state, and take back the rulings made from here."""
        self._checkpoints.append(_Checkpoint(state, len(self._standing)))

    def rule(self, ruling: Ruling) -> int:
        self._standing.append(len(self.log))
        self.log.append(ruling)
        return self._standing[-1]

    def remark(self, ruling: Ruling) -> None:
        """Note something that changed nothing, and so cannot be undone."""
        self.log.append(ruling)

    def amend(self, index: int, **changes: Any) -> None:
        self.log[index] = replace(self.log[index], **changes)

    def undoable(self) -> Iterator[Ruling | None]:
        """What each undo in turn would take back: a ruling, or None for a keyed card."""
        end = len(self._standing)
        for _, standing in reversed(self._checkpoints):
            yield self.log[self._standing[standing]] if standing < end else None
            end = standing

    def undo(self, us: int) -> State | None:
        if not self._checkpoints:
            return None
        undid = next(self.undoable())
        state, standing = self._checkpoints.pop()
        self._undone.update(self._standing[standing:])
        del self._standing[standing:]
        self.remark(Ruling(us, Kind.UNDONE, undid.seat if undid else None, undid=undid))
        return state
