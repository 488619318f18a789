"""The rulings of a game, and the way back from each."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

from referee.rules.ratscrew._rulings import Ruling, RulingKind

State = TypeVar("State")


class _Checkpoint(NamedTuple, Generic[State]):
    """A state that an undo can return to."""

    state: State
    standing: int  # how many rulings stood


class RulingLog(Generic[State]):
    """A game's rulings in order, with the checkpoints that let each be undone."""

    def __init__(self) -> None:
        self.rulings: list[Ruling] = []  # all that was ever ruled, in order; it only grows
        self._standing: list[int] = []
        self._undone: set[int] = set()
        self._checkpoints: list[_Checkpoint[State]] = []

    def __iter__(self) -> Iterator[Ruling]:
        """The rulings that stand. An undone ruling is left out, and its undo names it."""
        return (ruling for at, ruling in enumerate(self.rulings) if at not in self._undone)

    def checkpoint(self, state: State) -> None:
        """Save a state for one undo to return to, taking back the rulings made after it."""
        self._checkpoints.append(_Checkpoint(state, len(self._standing)))

    def rule(self, ruling: Ruling) -> int:
        self._standing.append(len(self.rulings))
        self.rulings.append(ruling)
        return self._standing[-1]

    def remark(self, ruling: Ruling) -> None:
        """Note something that changed nothing, and so cannot be undone."""
        self.rulings.append(ruling)

    def amend(self, index: int, **changes: Any) -> None:
        self.rulings[index] = replace(self.rulings[index], **changes)

    def undoable(self) -> Iterator[Ruling | None]:
        """What each undo in turn would take back: a ruling, or None for a keyed card."""
        end = len(self._standing)
        for _, standing in reversed(self._checkpoints):
            yield self.rulings[self._standing[standing]] if standing < end else None
            end = standing

    def undo(self, us: int) -> State | None:
        if not self._checkpoints:
            return None
        undid = next(self.undoable())
        state, standing = self._checkpoints.pop()
        self._undone.update(self._standing[standing:])
        del self._standing[standing:]
        self.remark(Ruling(us, RulingKind.UNDONE, undid.seat if undid else None, undid=undid))
        return state
