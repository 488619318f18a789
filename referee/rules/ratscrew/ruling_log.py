"""The rulings of a game, the way back from each, and the way forward again."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

from referee.rules.ratscrew.rulings import Ruling, RulingKind

State = TypeVar("State")


class _Step(NamedTuple, Generic[State]):
    """What one undo takes back: some rulings, or with none a keyed card."""

    before: State
    rulings: list[int]
    supersedes: bool  # it takes the place of the step before, which an undo brings back


class _Undone(NamedTuple, Generic[State]):
    """A step that a redo can put back."""

    step: _Step[State]
    after: State
    depth: int  # how many steps were under it
    remark: int


class RulingLog(Generic[State]):
    """A game's rulings in order, in steps that can each be undone and redone."""

    def __init__(self) -> None:
        self.rulings: list[Ruling] = []  # all that was ever ruled, in order; it only grows
        self._handed_out = 0
        self._withdrawn: set[int] = set()
        self._steps: list[_Step[State]] = []
        self._undone: list[_Undone[State]] = []

    def __iter__(self) -> Iterator[Ruling]:
        """The rulings that stand. An undone ruling is left out, and its undo names it."""
        return (ruling for at, ruling in enumerate(self.rulings) if at not in self._withdrawn)

    def __reversed__(self) -> Iterator[Ruling]:
        places = reversed(range(len(self.rulings)))
        return (self.rulings[at] for at in places if at not in self._withdrawn)

    def take_new(self) -> dict[int, Ruling]:
        """The rulings since the last call, each by its place in `rulings`."""
        start, self._handed_out = self._handed_out, len(self.rulings)
        return dict(enumerate(self.rulings[start:], start))

    def checkpoint(self, state: State, *, keeps_redo: bool = False) -> None:
        """Begin a step, with the state to which its undo returns."""
        if not keeps_redo:
            self._undone.clear()
        last = self._steps[-1] if self._steps else None
        if not (last and last.supersedes and not last.rulings):
            self._steps.append(_Step(state, [], supersedes=False))

    def supersede(self, state: State) -> None:
        """Withdraw the last step's rulings, for the next ones to take their place."""
        self._undone.clear()
        self._push(_Step(state, [], supersedes=True))

    def rule(self, ruling: Ruling) -> int:
        self._steps[-1].rulings.append(len(self.rulings))
        self.rulings.append(ruling)
        return len(self.rulings) - 1

    def remark(self, ruling: Ruling) -> None:
        """Note something that changed nothing, and so cannot be undone."""
        self.rulings.append(ruling)

    def amend(self, index: int, **changes: Any) -> None:
        self.rulings[index] = replace(self.rulings[index], **changes)

    def standing(self) -> Iterator[tuple[Ruling | None, State]]:
        """Each step's first ruling, latest first, with the state before any that it superseded."""
        latest = None
        for step in reversed(self._steps):
            latest = latest or step
            if not step.supersedes:
                yield self._first(latest), step.before
                latest = None

    @property
    def to_undo(self) -> tuple[Ruling | None, State] | None:
        """What an undo would take back, and the state to which it would return."""
        return (self._first(self._steps[-1]), self._steps[-1].before) if self._steps else None

    @property
    def to_redo(self) -> tuple[Ruling | None, State] | None:
        last = self._undone[-1] if self._undone else None
        return (self._first(last.step), last.after) if last else None

    @property
    def superseding(self) -> bool:
        return bool(self._steps) and self._steps[-1].supersedes

    def undo(self, us: int, state: State) -> State | None:
        if not self._steps:
            return None
        step = self._pop()
        self._undone.append(_Undone(step, state, len(self._steps), len(self.rulings)))
        self._remark_on(us, RulingKind.UNDONE, step)
        return step.before

    def redo(self, us: int) -> State | None:
        if not self._undone:
            return None
        step, after, depth, remark = self._undone.pop()
        while len(self._steps) > depth:  # a claim window ran out, only because of the undo
            self._pop()
        self._push(step)
        self._withdrawn.add(remark)
        self._remark_on(us, RulingKind.REDONE, step)
        return after

    def _push(self, step: _Step[State]) -> None:
        if step.supersedes:
            self._withdrawn.update(self._steps[-1].rulings)
        self._withdrawn.difference_update(step.rulings)
        self._steps.append(step)

    def _pop(self) -> _Step[State]:
        step = self._steps.pop()
        self._withdrawn.update(step.rulings)
        if step.supersedes:
            self._withdrawn.difference_update(self._steps[-1].rulings)
        return step

    def _first(self, step: _Step[State]) -> Ruling | None:
        return self.rulings[step.rulings[0]] if step.rulings else None

    def _remark_on(self, us: int, kind: RulingKind, step: _Step[State]) -> None:
        first = self._first(step)
        self.remark(Ruling(us, kind, first.seat if first else None, undid=first))
