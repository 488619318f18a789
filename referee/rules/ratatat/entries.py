"""What a game of Rat-a-Tat Cat can be told, besides `Undo`, `Redo` and `Tick`.

Rounds count from 1, voided ones too. A `round` of None is the open one.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from referee.rules.events import Event
from referee.rules.ratatat.deck import HAND_SIZE
from referee.rules.ratatat.setup import RatATatRules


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
class SwapHands(Event):
    """The exchange of two seats' hands, which were keyed for the wrong players."""

    seats: tuple[int, ...]
    round: int | None = None


@dataclass(frozen=True, slots=True)
class CloseRound(Event):
    """The scorekeeper's word that the open round's hands are right."""


@dataclass(frozen=True, slots=True)
class StayOpen(Event):
    """The point from which rounds stay open, in a game whose set-up does not say that they do."""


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
class ComeBack(Event):
    """The return of a player who left. They keep their place and button, unless given others."""

    seat: int
    after: int | None = None
    button: int | None = None


@dataclass(frozen=True, slots=True)
class CloseSheet(Event):
    """The table's decision to stop here. The open round does not count."""


@dataclass(frozen=True, slots=True)
class Hands(Event):
    """Several hands of one round, put right as one entry. `cards` has four for each seat."""

    round: int
    seats: tuple[int, ...]
    cards: tuple[int, ...]

    def each(self) -> Iterator[Hand]:
        for place, seat in enumerate(self.seats):
            cards = self.cards[place * HAND_SIZE : (place + 1) * HAND_SIZE]
            yield Hand(self.us, seat, cards, round=self.round)


@dataclass(frozen=True, slots=True)
class OneMoreRound(Event):
    """The table's decision to play another round, when the agreed rounds or time are over."""


@dataclass(frozen=True, slots=True)
class NameOnSheet(Event):
    """A new name for a seat, which keeps its scores."""

    seat: int
    name: str


@dataclass(frozen=True, slots=True)
class ButtonsOnSheet(Event):
    """Each seat's button, after a change of places. Play goes round in their order from now."""

    buttons: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class RulesOnSheet(Event):
    """The house rules from the open round on."""

    rounds: int | None = None
    minutes: float | None = None
    limit: int | None = None
    caller_penalty: int = 0

    @property
    def rules(self) -> RatATatRules:
        return RatATatRules(self.rounds, self.minutes, self.limit, self.caller_penalty)


# A move takes effect before the hands of its round count.
Move = JoinSheet | LeaveSheet | ComeBack | CloseSheet | ButtonsOnSheet | RulesOnSheet
Scoring = Hand | Hands | SwapHands | Call | Caller | CloseRound
Entry = Scoring | Void | OneMoreRound | NameOnSheet | Move
