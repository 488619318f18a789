"""The score sheet. All of it follows from the rounds, taken in order.

So a correction needs no rules of its own: the rows from that round on are rubbed out and worked
again. Rounds after the end of the game get no row, and get it back if the end is put off.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from referee.rules.ratatat.entries import (
    ButtonsOnSheet,
    CloseSheet,
    ComeBack,
    JoinSheet,
    LeaveSheet,
    Move,
    RulesOnSheet,
)
from referee.rules.ratatat.round import Round, ScoredRound, scored
from referee.rules.ratatat.setup import RatATatRules, RatATatSetup


class SheetEnding(Enum):
    """The reason why a game of Rat-a-Tat Cat ended."""

    ROUNDS = auto()
    TIME = auto()
    LAST_ONE_IN = auto()
    ALL_OUT = auto()  # all who were left reached the limit together
    AGREED = auto()


class Lineup(NamedTuple):
    """Who is at the table between two rounds, who dealt, and what they have agreed."""

    order: tuple[int, ...]  # every seat so far, clockwise
    playing: tuple[int, ...]  # those still in, clockwise; at the end, those who could win
    starts: tuple[int, ...]  # the total that each seat began on
    dealer: int  # of the last round, or of the first if there has been none
    rules: RatATatRules
    rounds_agreed: int | None
    counted: int = 0  # rounds that were not voided
    left: tuple[int, ...] = ()
    ending: SheetEnding | None = None

    def after(self, seat: int) -> tuple[int, ...]:
        """Those still in, clockwise from this seat's left."""
        at = self.order.index(seat) + 1
        return tuple(s for s in self.order[at:] + self.order[:at] if s in self.playing)

    def with_player(self, seat: int, after: int | None) -> "Lineup":
        """The lineup with this seat in play: left of `after`, or else where it was, or last."""
        order = self.order if seat in self.order else (*self.order, seat)
        if after and after != seat:
            others = tuple(s for s in order if s != seat)
            at = others.index(after) + 1
            order = (*others[:at], seat, *others[at:])
        playing = tuple(s for s in order if s == seat or s in self.playing)
        left = tuple(s for s in self.left if s != seat)
        return self._replace(order=order, playing=playing, left=left)

    @property
    def can_play_on(self) -> bool:
        """Whether the game is over, but with players enough for one more round."""
        return self.ending in (SheetEnding.ROUNDS, SheetEnding.TIME)


class Sheet:
    """The score sheet: a row for each closed round, the totals, and who has won."""

    def __init__(self, setup: RatATatSetup) -> None:
        seats = tuple(range(1, len(setup.players) + 1))
        rules, self._first_dealer = setup.rules, setup.dealer
        self.began_us: int | None = None
        self.rows: list[ScoredRound] = []
        self._entered: list[Round] = []  # what each row was worked from
        starts = (0,) * len(seats)
        self.lineup = Lineup(
            seats, seats, starts, setup.dealer, rules, rules.rounds_for(len(seats))
        )
        self._lineups = [self.lineup]  # before each row, and after the last
        self._sums: Counter[int] = Counter()
        self._returns: dict[int, int] = {}  # the index of the last round in which a seat came back

    def total(self, seat: int) -> int:
        return self.lineup.starts[seat - 1] + self._sums[seat]

    @property
    def time_up_us(self) -> int | None:
        minutes = self.lineup.rules.minutes
        if minutes is None or self.began_us is None:
            return None
        return self.began_us + round(minutes * 60_000_000)

    @property
    def dealer(self) -> int:
        """The seat that deals the open round."""
        lineup = self.lineup
        if not self.rows and self._first_dealer in lineup.playing:
            return self._first_dealer
        return lineup.after(lineup.dealer)[0]

    @property
    def leaders(self) -> tuple[int, ...]:
        playing = sorted(self.lineup.playing)
        lowest = min(map(self.total, playing))
        return tuple(seat for seat in playing if self.total(seat) == lowest)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.leaders if self.lineup.ending else ()

    @property
    def places(self) -> dict[int, int]:
        """Each seat's place, from 1. Whoever lasted longer is higher, and leavers are last."""
        lineup = self.lineup

        def rank(seat: int) -> tuple[bool, float, int]:
            rows = reversed(self.rows)
            gone_for = next((n for n, row in enumerate(rows, 1) if seat in row.scores), inf)
            return seat in lineup.left, 0 if seat in lineup.playing else gone_for, self.total(seat)

        ranks = {seat: rank(seat) for seat in lineup.order}
        return {
            seat: 1 + sum(other < own for other in ranks.values()) for seat, own in ranks.items()
        }

    def is_out(self, seat: int) -> bool:
        """Whether the limit has put this seat out."""
        lineup = self.lineup
        gone = seat not in lineup.playing or lineup.ending is SheetEnding.ALL_OUT
        return gone and seat not in lineup.left

    def follow(self, rounds: Sequence[Round], changed: int) -> None:
        """Work the sheet out again from the round at index `changed`."""
        if changed < len(self.rows) and not self._amended(changed, rounds[changed]):
            self.rub_out(changed)
        if not self.rows:
            moves = ((at, move) for at, entered in enumerate(rounds) for move in entered.moves)
            self._returns = {move.seat: at for at, move in moves if isinstance(move, ComeBack)}
        while True:
            entered, self.lineup = rounds[len(self.rows)], self._lineups[-1]
            if entered.extra:
                self.lineup = self._lengthened()
            for move in entered.moves:
                self.lineup = self.lineup if self.lineup.ending else self._moved(move)
            if self.lineup.ending or entered.closed_us is None:
                return
            self._write(entered, entered.closed_us)

    def rub_out(self, keep: int) -> None:
        """Remove all but the first rows, for `follow` to work out again."""
        while len(self.rows) > keep:
            self._lineups.pop()
            self._entered.pop()
            self._add_up(self.rows.pop(), -1)

    def _amended(self, index: int, entered: Round) -> bool:
        """Change one row in place if no later row depends on it. This keeps long games quick."""
        old, rules = self.rows[index], self._lineups[index + 1].rules
        was = self._entered[index]
        if entered._replace(hands=was.hands, caller=was.caller) != was:
            return False
        if self.lineup.rules is not rules:
            return False  # a later limit may be another
        if len(self.lineup.order) > len(self._lineups[index + 1].order):
            return False  # a later arrival's start would move
        left = self._lineups[index + 1].left
        new = scored(entered, tuple(old.scores), old.dealer, rules.caller_penalty, left)
        for seat, score in new.scores.items():
            rise = score - old.scores[seat]
            if rise and rules.limit and self.total(seat) + max(0, rise) >= rules.limit:
                return False
        self._add_up(old, -1)
        self._add_up(new, 1)
        self.rows[index] = new
        return True

    def _add_up(self, row: ScoredRound, sign: int) -> None:
        if not row.void:
            for seat, score in row.scores.items():
                self._sums[seat] += sign * score

    def _lengthened(self) -> Lineup:
        lineup = self.lineup
        if lineup.can_play_on:
            return lineup._replace(ending=None, rounds_agreed=lineup.counted + 1)
        # A correction has moved the end that this round was added to.
        return lineup._replace(rounds_agreed=lineup.rounds_agreed and lineup.rounds_agreed + 1)

    def _moved(self, move: Move) -> Lineup:
        lineup = self.lineup
        match move:
            case JoinSheet(after=after):
                starts = (*lineup.starts, max(map(self.total, lineup.playing)))
                return lineup.with_player(len(starts), after)._replace(starts=starts)
            case ComeBack(seat=seat, after=after):
                return lineup.with_player(seat, after)
            case LeaveSheet(seat=seat):
                playing = tuple(s for s in lineup.playing if s != seat)
                ending = SheetEnding.LAST_ONE_IN if len(playing) == 1 else None
                return lineup._replace(playing=playing, left=(*lineup.left, seat), ending=ending)
            case CloseSheet():
                return lineup._replace(ending=SheetEnding.AGREED)
            case ButtonsOnSheet(buttons=buttons):
                order = tuple(sorted(lineup.order, key=lambda seat: buttons[seat - 1]))
                playing = tuple(seat for seat in order if seat in lineup.playing)
                return lineup._replace(order=order, playing=playing)
            case RulesOnSheet(rules=rules):
                if replace(lineup.rules, caller_penalty=rules.caller_penalty) == rules:
                    return lineup._replace(rules=rules)
                rounds = rules.rounds_for(len(lineup.playing))
                agreed = rounds and max(rounds, lineup.counted + 1)
                return lineup._replace(rules=rules, rounds_agreed=agreed)

    def _write(self, entered: Round, closed_us: int) -> None:
        lineup, limit = self.lineup, self.lineup.rules.limit
        away = (seat for seat in lineup.left if self._returns.get(seat, 0) > len(self.rows))
        seats = (*lineup.playing, *away)
        row = scored(entered, seats, self.dealer, lineup.rules.caller_penalty, lineup.left)
        self.rows.append(row)
        self._entered.append(entered)
        self._add_up(row, 1)
        if row.void:
            self._lineups.append(lineup._replace(dealer=row.dealer))
            return
        playing = tuple(seat for seat in lineup.playing if not limit or self.total(seat) < limit)
        counted, ending = lineup.counted + 1, None
        if not playing:
            playing, ending = lineup.playing, SheetEnding.ALL_OUT
        elif len(playing) == 1:
            ending = SheetEnding.LAST_ONE_IN
        elif counted == lineup.rounds_agreed:
            ending = SheetEnding.ROUNDS
        elif self.time_up_us is not None and closed_us >= self.time_up_us:
            ending = SheetEnding.TIME
        self._lineups.append(
            lineup._replace(playing=playing, dealer=row.dealer, counted=counted, ending=ending)
        )
