"""How a game went: each player's cards after each pile, or total after each round."""

from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple

from referee.messages.queries import PastGame, Unfinished
from referee.messages.summary import Summary
from referee.rules.ratatat.round import ScoredRound
from referee.rules.ratscrew.game import RatScrew
from referee.rules.ratscrew.position import Position
from referee.rules.ratscrew.rulings import RulingKind
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.rules.ratscrew.timeline import replayed

_TAKINGS: Final = (RulingKind.SLAP_WON, RulingKind.PILE_CLAIMED, RulingKind.PILE_GIVEN)


class Course(NamedTuple):
    """A game's counts over time. It is empty where the box did not know them."""

    counts: tuple[Mapping[int, int], ...] = ()  # by seat: at the start, then after each step
    piles: tuple[tuple[int, int], ...] = ()  # who took each pile, and its size, where it is known

    def of(self, seat: int) -> tuple[int | None, ...]:
        return tuple(counts.get(seat) for counts in self.counts)


def ratscrew_course(game: RatScrew) -> Course:
    """The counts after each pile that stands, ending with the final ones."""
    counts, piles = [], []
    for ruling, before in game.umpire.log.standing():
        if ruling and ruling.seat and ruling.kind in _TAKINGS:
            after = before.position.copy()
            if (size := after.collect(ruling.seat)) and not ruling.guessed:
                piles.append((ruling.seat, ruling.cards or size))
            counts.append(_counts(after))
    counts = [_counts(Position.dealt(game.setup)), *reversed(counts)]
    if len(counts) > 1:
        counts[-1] = _counts(game.position)
    return Course(tuple(counts) if any(counts[1:-1]) else (), tuple(reversed(piles)))


def ratatat_course(summary: Summary) -> Course:
    totals = {t.seat: running_totals(summary.rounds, t.seat, t.start or 0) for t in summary.tallies}
    steps = range(len(summary.rounds) + 1) if summary.rounds else ()
    return Course(
        tuple(
            {seat: total for seat, own in totals.items() if (total := own[step]) is not None}
            for step in steps
        )
    )


def stored_course(past: PastGame, tape: Unfinished) -> Course:
    """A stored game's course. Rat Screw has none if its tape no longer gives its results."""
    if not isinstance(tape.setup, RatScrewSetup):
        return ratatat_course(past.summary)
    game = replayed(tape.setup, tape.events).game
    now = [(player.cards, player.piles) for player in game.position.players]
    then = [(t.score, t.piles) for t in sorted(past.summary.tallies, key=lambda t: t.seat)]
    return ratscrew_course(game) if now == then else Course()


def _counts(position: Position) -> dict[int, int]:
    """Everyone's cards, or nobody's if any are unknown."""
    cards = {seat: position[seat].cards for seat in position.present}
    known = {seat: count for seat, count in cards.items() if count is not None}
    return known if len(known) == len(cards) else {}


def running_totals(closed: Iterable[ScoredRound], seat: int, total: int) -> tuple[int | None, ...]:
    totals: list[int | None] = [None]
    for row in closed:
        if seat in row.scores:
            totals[-1] = total
            total += 0 if row.void else row.scores[seat]
        totals.append(total if seat in row.scores else None)
    return tuple(totals)
