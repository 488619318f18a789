"""A game of Rat-a-Tat Cat: files each entry under its round, and can take any of them back."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from referee.rules._events import Event, Undo
from referee.rules._players import MOST_SEATS
from referee.rules.ratatat._entries import (
    Call,
    Caller,
    CloseSheet,
    Hand,
    JoinSheet,
    LeaveSheet,
    Void,
)
from referee.rules.ratatat._round import Round
from referee.rules.ratatat._setup import MOST_PLAYERS, RatATatSetup
from referee.rules.ratatat._sheet import Sheet


class Refusal(Enum):
    """The reason why an entry changed nothing. A refused entry cannot be undone."""

    NO_SUCH_ROUND = "that round has not been played"
    NO_SUCH_SEAT = "nobody has that seat"
    OVER = "the game is over"
    NOT_IN = "that player is not in the game"
    SECOND_CALL = "someone has already called"
    FULL = "the table is full"


class SheetPlayer(NamedTuple):
    """A player on the score sheet."""

    name: str
    button: int


class Step(NamedTuple):
    """An entry, and what is needed to take it back."""

    entry: Event
    at: int  # the index of its round
    was: Round
    closed: bool  # it closed the open round


class RatATat:
    """A game of Rat-a-Tat Cat: its players, its rounds and the sheet that follows from them."""

    def __init__(self, setup: RatATatSetup, events: Iterable[Event] = ()) -> None:
        self.setup = setup
        buttons = setup.buttons or range(1, len(setup.players) + 1)
        self.players = list(map(SheetPlayer, setup.players, buttons))
        self.rounds = [Round()]  # the last is open
        self.sheet = Sheet(setup)
        self.steps: list[Step] = []
        for event in sorted(events, key=lambda event: event.us):
            self.feed(event)

    @property
    def over(self) -> bool:
        return self.sheet.lineup.ending is not None

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that still owe a hand: the caller first, and then clockwise."""
        lineup, entered = self.sheet.lineup, self.rounds[-1]
        seats = lineup.playing
        if entered.caller in seats:
            *others, caller = lineup.after(entered.caller)
            seats = caller, *others
        given = {hand.seat for hand in entered.hands}
        return () if self.over else tuple(seat for seat in seats if seat not in given)

    @property
    def has_room(self) -> bool:
        return len(self.sheet.lineup.playing) < MOST_PLAYERS and len(self.players) < MOST_SEATS

    def feed(self, event: Event) -> Refusal | None:
        """Take an event, or say why not. Events come in time order; the first starts the clock."""
        if self.sheet.time_up_us is None and (minutes := self.setup.rules.minutes):
            self.sheet.time_up_us = event.us + round(minutes * 60_000_000)
        if isinstance(event, Undo):
            self._undo()
        elif isinstance(event, Hand | Call | Caller | Void | JoinSheet | LeaveSheet | CloseSheet):
            at = (getattr(event, "round", None) or len(self.rounds)) - 1
            if refusal := self._refusal(event, at):
                return refusal
            self._enter(event, at)
        return None

    def _refusal(self, entry: Event, at: int) -> Refusal | None:
        seat, last = getattr(entry, "seat", None), len(self.rounds) - 1
        if at > last or (at == last and isinstance(entry, Void)):
            return Refusal.NO_SUCH_ROUND
        if (seat or getattr(entry, "after", None) or 1) > len(self.players):
            return Refusal.NO_SUCH_SEAT
        if at < last:
            return None
        if self.over:
            return Refusal.OVER
        if seat and seat not in self.sheet.lineup.playing:
            return Refusal.NOT_IN
        if isinstance(entry, Call) and self.rounds[at].caller in self.sheet.lineup.playing:
            return Refusal.SECOND_CALL
        return Refusal.FULL if isinstance(entry, JoinSheet) and not self.has_room else None

    def _enter(
        self, entry: Hand | Call | Caller | Void | JoinSheet | LeaveSheet | CloseSheet, at: int
    ) -> None:
        rounds, was = self.rounds, self.rounds[at]
        match entry:
            case Hand():
                rounds[at] = was.with_hand(entry)
            case Call() | Caller():
                rounds[at] = was._replace(caller=entry.seat)
            case Void():
                rounds[at] = was._replace(void=entry.void)
            case _:
                rounds[at] = was._replace(moves=(*was.moves, entry))
        if isinstance(entry, JoinSheet):
            self.players.append(SheetPlayer(entry.name, entry.button or len(self.players) + 1))
        self.sheet.follow(rounds, at)
        # Not only a hand closes a round: the last player who owed one may leave, or be put out.
        closed = not self.over and not self.waiting
        if closed:
            rounds[-1:] = rounds[-1]._replace(closed_us=entry.us), Round()
            self.sheet.follow(rounds, len(rounds) - 2)
        self.steps.append(Step(entry, at, was, closed))

    def _undo(self) -> None:
        if not self.steps:
            return
        entry, at, was, closed = self.steps.pop()
        rounds = self.rounds
        if closed:
            rounds[-2:] = [rounds[-2]._replace(closed_us=None)]
            self.sheet.follow(rounds, len(rounds) - 1)
        if isinstance(entry, JoinSheet):
            self.players.pop()
        rounds[at] = was
        self.sheet.follow(rounds, at)
