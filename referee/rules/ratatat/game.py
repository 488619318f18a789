"""A game of Rat-a-Tat Cat: files each entry under its round, and can take any of them back."""

from collections.abc import Iterable
from enum import Enum
from functools import reduce
from typing import NamedTuple

from referee.rules.events import Event, Redo, Undo
from referee.rules.players import MOST_SEATS
from referee.rules.ratatat.entries import (
    ButtonsOnSheet,
    Call,
    Caller,
    CloseRound,
    ComeBack,
    Entry,
    Hand,
    Hands,
    JoinSheet,
    NameOnSheet,
    OneMoreRound,
    StayOpen,
    SwapHands,
    Void,
)
from referee.rules.ratatat.round import Round, scored
from referee.rules.ratatat.setup import MOST_PLAYERS, RatATatRules, RatATatSetup
from referee.rules.ratatat.sheet import Sheet


class Refusal(Enum):
    """The reason why an entry changed nothing. A refused entry cannot be undone."""

    NO_SUCH_ROUND = "that round has not been played"
    NO_SUCH_SEAT = "nobody has that seat"
    OVER = "the game is over"
    NOT_IN = "that player is not in the game"
    SECOND_CALL = "someone has already called"
    NOT_LEFT = "that player has not left"
    HAND_MISSING = "a hand is missing"
    FULL = "the table is full"
    NO_MORE_ROUNDS = "the agreed rounds or minutes have not just run out"


class SheetPlayer(NamedTuple):
    """A player on the score sheet."""

    name: str
    button: int


class Step(NamedTuple):
    """An entry, and what is needed to take it back."""

    entry: Entry
    at: int  # the index of its round
    was: Round
    players: tuple[SheetPlayer, ...]  # as they were
    closed: bool  # it closed the open round


class RatATat:
    """A game of Rat-a-Tat Cat: its players, its rounds and the sheet that follows from them."""

    def __init__(self, setup: RatATatSetup, events: Iterable[Event] = ()) -> None:
        self.setup, self.stays_open = setup, setup.stays_open
        buttons = setup.buttons or range(1, len(setup.players) + 1)
        self.players = tuple(map(SheetPlayer, setup.players, buttons))
        self.rounds = [Round()]  # the last is open
        self.sheet = Sheet(setup)
        self.steps: list[Step] = []
        self.undone: list[Step] = []  # the last is the next to be redone
        for event in sorted(events, key=lambda event: event.us):
            self.feed(event)

    @property
    def over(self) -> bool:
        return self.sheet.lineup.ending is not None

    @property
    def rules(self) -> RatATatRules:
        return self.sheet.lineup.rules

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that still owe a hand, in the order of the sheet's columns."""
        given = {hand.seat for hand in self.rounds[-1].hands}
        return () if self.over else tuple(s for s in self.sheet.lineup.playing if s not in given)

    @property
    def whole(self) -> bool:
        """Whether the open round has every hand."""
        return not self.over and not self.waiting

    @property
    def lowest(self) -> tuple[int, ...]:
        """The seats with the lowest hand in the open round, once it is whole."""
        if not self.whole:
            return ()
        sheet = self.sheet
        return scored(self.rounds[-1], sheet.lineup.playing, sheet.dealer, 0, ()).winners

    @property
    def has_room(self) -> bool:
        return len(self.sheet.lineup.playing) < MOST_PLAYERS and len(self.players) < MOST_SEATS

    def feed(self, event: Event) -> Refusal | None:
        """Take an event, or say why not. Events come in time order; the first starts the clock."""
        if self.sheet.began_us is None:
            self.sheet.began_us = event.us
        if isinstance(event, Undo):
            self._undo()
        elif isinstance(event, StayOpen):
            self.stays_open = True
        elif isinstance(event, Redo) and self.undone:
            return self._try(self.undone.pop().entry)
        elif isinstance(event, Entry):
            if refusal := self._try(event):
                return refusal
            # A call is only a button's press, so it costs no redo but that of another call.
            if not isinstance(event, Call) or self._next_redo_is_a_call:
                self.undone.clear()
        return None

    @property
    def _next_redo_is_a_call(self) -> bool:
        return bool(self.undone) and isinstance(self.undone[-1].entry, Call)

    def _try(self, entry: Entry) -> Refusal | None:
        at = (getattr(entry, "round", None) or len(self.rounds)) - 1
        if isinstance(entry, OneMoreRound):
            at = len(self.sheet.rows)  # after a correction, the end may lie before the open round
        refusal = self._refusal(entry, at)
        if refusal is None:
            self._enter(entry, at)
        return refusal

    def _refusal(self, entry: Entry, at: int) -> Refusal | None:
        last = len(self.rounds) - 1
        if at > last or (
            at == last and isinstance(entry, Void if self.stays_open else Void | Hands)
        ):
            return Refusal.NO_SUCH_ROUND
        if max((*_seats(entry), getattr(entry, "after", None) or 1)) > len(self.players):
            return Refusal.NO_SUCH_SEAT
        if isinstance(entry, ButtonsOnSheet) and len(entry.buttons) != len(self.players):
            return Refusal.NO_SUCH_SEAT
        if isinstance(entry, OneMoreRound):
            return None if self.sheet.lineup.can_play_on else Refusal.NO_MORE_ROUNDS
        if at < last or isinstance(entry, NameOnSheet):
            return None
        return Refusal.OVER if self.over else self._refusal_in_open_round(entry)

    def _refusal_in_open_round(self, entry: Entry) -> Refusal | None:
        lineup = self.sheet.lineup
        match entry:
            case ComeBack(seat=seat) if seat not in lineup.left:
                return Refusal.NOT_LEFT
            case ComeBack():
                return None if len(lineup.playing) < MOST_PLAYERS else Refusal.FULL
            case _ if not set(_seats(entry)) <= set(lineup.playing):
                return Refusal.NOT_IN
            case Call() if self.rounds[-1].caller in lineup.playing:
                return Refusal.SECOND_CALL
            case CloseRound() if self.waiting:
                return Refusal.HAND_MISSING
            case JoinSheet() if not self.has_room:
                return Refusal.FULL
        return None

    def _enter(self, entry: Entry, at: int) -> None:
        rounds, was, players = self.rounds, self.rounds[at], self.players
        rounds[at], self.players = _round_after(was, entry), _players_after(players, entry)
        self._follow(entry, at)
        closed = isinstance(entry, CloseRound) if self.stays_open else self.whole
        if closed:
            rounds[-1:] = rounds[-1]._replace(closed_us=entry.us), Round()
            self.sheet.follow(rounds, len(rounds) - 2)
        self.steps.append(Step(entry, at, was, players, closed))

    def _undo(self) -> None:
        if not self.steps:
            return
        step, rounds = self.steps.pop(), self.rounds
        if step.closed:
            rounds[-2:] = [rounds[-2]._replace(closed_us=None)]
            self.sheet.follow(rounds, len(rounds) - 1)
        rounds[step.at], self.players = step.was, step.players
        self._follow(step.entry, step.at)
        self.undone.append(step)

    def _follow(self, entry: Entry, at: int) -> None:
        if isinstance(entry, ComeBack):  # it adds a score to each earlier round that they missed
            self.sheet.rub_out(0)
        self.sheet.follow(self.rounds, at)


def _seats(entry: Entry) -> tuple[int, ...]:
    seat = getattr(entry, "seat", None)
    return (seat,) if seat else getattr(entry, "seats", ())


def _round_after(was: Round, entry: Entry) -> Round:
    match entry:
        case Hand():
            return was.with_hand(entry)
        case Hands():
            return reduce(Round.with_hand, entry.each(), was)
        case SwapHands(seats=seats):
            return was.swapped(*seats)
        case Call() | Caller():
            return was._replace(caller=entry.seat)
        case Void():
            return was._replace(void=entry.void)
        case OneMoreRound():
            return was._replace(extra=True)
        case NameOnSheet() | CloseRound():
            return was
        case _:
            return was._replace(moves=(*was.moves, entry))


def _players_after(players: tuple[SheetPlayer, ...], entry: Entry) -> tuple[SheetPlayer, ...]:
    match entry:
        case JoinSheet(name=name, button=button):
            return (*players, SheetPlayer(name, button or len(players) + 1))
        case NameOnSheet(seat=seat, name=name):
            return (*players[: seat - 1], players[seat - 1]._replace(name=name), *players[seat:])
        case ComeBack(seat=seat, button=int(button)):
            moved = players[seat - 1]._replace(button=button)
            return (*players[: seat - 1], moved, *players[seat:])
        case ButtonsOnSheet(buttons=buttons):
            return tuple(p._replace(button=b) for p, b in zip(players, buttons, strict=True))
    return players
