"""How a game stood, as the table was shown it. It is kept, and is never worked out again."""

from dataclasses import dataclass
from typing import NamedTuple

from referee.rules.ratatat.round import ScoredRound


class Timed(NamedTuple):
    """A measured time, and how finely it was measured."""

    us: int
    resolution_us: int


@dataclass(frozen=True, slots=True)
class Tally:
    """One player's part in one game. What belongs to the other game is None."""

    seat: int
    name: str
    button: int
    won: bool
    score: int | None  # cards held, if the box knows; or the total
    status: str = ""  # "out", "left"
    computer: bool = False
    # Rat Screw
    piles: int | None = None
    wrong_slaps: int | None = None
    reactions_us: tuple[int, ...] = ()
    reaction_resolution_us: int | None = None  # of the coarsest of them
    closest: Timed | None = None  # their narrowest win
    closest_to: int | None = None  # the seat that lost it
    # Rat-a-Tat Cat
    start: int | None = None  # a latecomer's total does not begin at nothing
    rounds_won: int | None = None
    best_hand: int | None = None


@dataclass(frozen=True, slots=True)
class Summary:
    """A game's results so far."""

    finished: bool
    headline: str
    reason: str
    tallies: tuple[Tally, ...]  # clockwise
    rounds: tuple[ScoredRound, ...] = ()
    limit: int | None = None
    rulings: tuple[tuple[int, str], ...] = ()  # each one's game time, and its words


def finishing_order(game: str, won: bool, status: str, score: int | None) -> tuple[bool, bool, int]:
    """A key that sorts a game's players, the best first."""
    return not won, status == "left", (score or 0) * (1 if game == "ratatat" else -1)
