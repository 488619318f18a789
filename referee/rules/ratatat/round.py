"""One round: what was entered for it, and how that scores."""

from dataclasses import replace
from typing import NamedTuple

from referee.rules.ratatat.entries import Hand, Move


class Round(NamedTuple):
    """Everything that was entered for one round."""

    hands: tuple[Hand, ...] = ()  # the latest for each seat, in the order of first entry
    caller: int | None = None
    moves: tuple[Move, ...] = ()
    closed_us: int | None = None
    void: bool = False
    extra: bool = False  # the table added it to a game that was over

    def with_hand(self, hand: Hand) -> "Round":
        hands = {each.seat: each for each in (*self.hands, hand)}
        return self._replace(hands=tuple(hands.values()))

    def swapped(self, one: int, other: int) -> "Round":
        seats = {one: other, other: one}
        hands = (replace(hand, seat=seats.get(hand.seat, hand.seat)) for hand in self.hands)
        return self._replace(hands=tuple(hands))


class ScoredRound(NamedTuple):
    """A closed round, as it stands on the sheet."""

    dealer: int
    scores: dict[int, int]  # by seat, for those who were in; with any penalty
    winners: tuple[int, ...]
    caller: int | None
    penalty: int  # what the caller paid
    missed: tuple[int, ...]  # seats that came back later; they score the highest hand
    void: bool

    def hand(self, seat: int) -> int | None:
        """What a seat's cards came to, without any penalty, if it played and the round counts."""
        if self.void or seat not in self.scores or seat in self.missed:
            return None
        return self.scores[seat] - (self.penalty if seat == self.caller else 0)


def scored(
    entered: Round,
    playing: tuple[int, ...],
    dealer: int,
    caller_penalty: int,
    left: tuple[int, ...],
) -> ScoredRound:
    """The row for these seats. Any of them that has `left` is there because it comes back."""
    points = {hand.seat: hand.points for hand in entered.hands}
    seats = sorted(playing)
    missed = tuple(seat for seat in seats if seat not in points)
    # Corrections can put out everyone who really played the round.
    highest = max([points[seat] for seat in seats if seat in points] or points.values())
    scores = {seat: points.get(seat, highest) for seat in seats}
    lowest = min(scores.values())
    absent = set(missed) & set(left)
    winners = tuple(seat for seat in seats if scores[seat] == lowest and seat not in absent)
    caller = entered.caller if entered.caller in scores else None
    penalty = 0
    if caller and caller not in winners and caller not in absent:
        penalty = caller_penalty
        scores[caller] += penalty
    return ScoredRound(dealer, scores, winners, caller, penalty, missed, entered.void)
