"""What a game of Rat-a-Tat Cat can be told, besides `Undo` and `Tick`.

Rounds count from 1, voided ones too. A `round` of None is the open one.
"""

from dataclasses import dataclass

from referee.rules._events import Event


@dataclass(frozen=True, slots=True)
class Hand(Event):
    """A player's four cards, or only their total."""

    seat: int
    cards: tuple[int, ...] = ()
    total: int | None = None
    round: int | None = None

    @property
    def points(self) -> int:
        return sum(self.cards) if self.total is None else self.total


@dataclass(frozen=True, slots=True)
class Call(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Caller(Event):
    """The table's word on who called, if anyone did."""

    seat: int | None = None
    round: int | None = None


@dataclass(frozen=True, slots=True)
class Void(Event):
    round: int
    void: bool = True  # False counts it again


@dataclass(frozen=True, slots=True)
class Join(Event):
    """A latecomer takes the next seat number, and sits to the left of seat `after`."""

    name: str
    after: int | None = None
    button: int | None = None


@dataclass(frozen=True, slots=True)
class Leave(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class End(Event):
    """The table stops here. The open round does not count."""
