"""How a game stood, as the table was shown it. It is kept, and is never worked out again."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Final, NamedTuple

from referee.rules.ratatat.round import ScoredRound
from referee.text.wording import Plural, Term, Text, Wording, listed

# A player's status is stored as one of these codes, or as "" while they are in the game.
OUT: Final = "out"
LEFT: Final = "left"
STATUS_WORDS: Final[dict[str, Wording]] = {
    OUT: Term("a player who is out of the game", "out"),
    LEFT: Term("a player who has left the game", "left"),
    "": "",
}


class GameEnd(StrEnum):
    """How a game ended. The values are stored, and so are fixed for good."""

    EVERY_CARD = auto()
    LAST_ONE_IN = auto()
    MOST_CARDS = auto()
    DECLARED = auto()
    ROUNDS = auto()
    TIME = auto()
    ALL_OUT = auto()
    AGREED = auto()
    UNKNOWN = auto()  # only the results were saved from a damaged database

    @property
    def reason(self) -> Text:
        """The line under the winner's name."""
        return _REASONS[self]


_REASONS: Final = {
    GameEnd.EVERY_CARD: Text("with every card"),
    GameEnd.LAST_ONE_IN: Text("as the last one in"),
    GameEnd.MOST_CARDS: Text("with the most cards"),
    GameEnd.DECLARED: Text("by the table's word"),
    GameEnd.ROUNDS: Text("with the lowest total"),
    GameEnd.TIME: Text("with the lowest total when time ran out"),
    GameEnd.ALL_OUT: Text("with the lowest total of those who went out last"),
    GameEnd.AGREED: Text("with the lowest total when the table stopped"),
    GameEnd.UNKNOWN: Text("in a game of which only the results could be saved"),
}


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
    status: str = ""  # OUT, LEFT or nothing
    computer: bool = False
    guest: bool = False  # a seat with no name, which holds no records
    # Rat Screw
    piles: int | None = None
    races_won: int | None = None  # None in a game that was stored before they were counted
    wrong_slaps: int | None = None
    reactions_us: tuple[int, ...] = ()
    reaction_resolution_us: int | None = None  # of the coarsest of them
    closest: Timed | None = None  # their narrowest win
    closest_to: int | None = None  # the seat that lost it
    # Rat-a-Tat Cat
    start: int | None = None  # a latecomer's total does not begin at nothing
    rounds_won: int | None = None
    best_hand: int | None = None
    place: int | None = None  # from 1, and shared by those who are level; None in older games

    def rank(self, game: str) -> tuple[bool, int, bool, int]:
        return finishing_order(game, self.won, self.status, self.score, self.place)

    @property
    def status_words(self) -> Wording:
        return STATUS_WORDS.get(self.status, "")


@dataclass(frozen=True, slots=True)
class Summary:
    """A game's results so far."""

    ending: GameEnd | None = None
    tallies: tuple[Tally, ...] = ()  # clockwise
    rounds: tuple[ScoredRound, ...] = ()
    limit: int | None = None
    rulings: tuple[tuple[int, str], ...] = ()  # each one's game time, and its line in the log

    @property
    def finished(self) -> bool:
        return self.ending is not None

    @property
    def headline(self) -> Text:
        if self.ending is None:
            return Text("Not finished")
        return win_headline([tally.name for tally in self.tallies if tally.won])

    @property
    def reason(self) -> Wording:
        """How the game ended, or else how far it has got."""
        if self.ending:
            return self.ending.reason
        if not self.tallies:
            return ""
        if self.tallies[0].rounds_won is not None:
            counted = sum(not row.void for row in self.rounds)
            return Plural("after {count} round", "after {count} rounds", counted)
        if self.tallies[0].piles is None:
            races = sum(tally.races_won or 0 for tally in self.tallies)
            return Plural("after {count} race", "after {count} races", races)
        piles = sum(tally.piles or 0 for tally in self.tallies)
        return Plural("after {count} pile", "after {count} piles", piles)


def win_headline(winners: Sequence[str]) -> Text:
    if len(winners) == 1:
        return Text("{name} wins", name=winners[0])
    return Text("{names} share the win", names=listed(winners))


def finishing_order(
    game: str, won: bool, status: str, score: int | None, place: int | None = None
) -> tuple[bool, int, bool, int]:
    """A key that sorts a game's players, the best first."""
    if place is not None:
        return not won, place, False, 0
    return not won, 0, status == LEFT, (score or 0) * (1 if game == "ratatat" else -1)
