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
    """A player's call of "rat-a-tat cat"."""

    seat: int


@dataclass(frozen=True, slots=True)
class Caller(Event):
    """The table's word on who called, if anyone did."""

    seat: int | None = None
    round: int | None = None


@dataclass(frozen=True, slots=True)
class Void(Event):
    """The table's decision that a round does not count."""

    round: int
    void: bool = True  # False counts it again


@dataclass(frozen=True, slots=True)
class JoinSheet(Event):
    """A latecomer's arrival. They take the next seat number, and sit left of seat `after`."""

    name: str
    after: int | None = None
    button: int | None = None


@dataclass(frozen=True, slots=True)
class LeaveSheet(Event):
    """A player's leaving the game."""

    seat: int


@dataclass(frozen=True, slots=True)
class CloseSheet(Event):
    """The table's decision to stop here. The open round does not count."""
