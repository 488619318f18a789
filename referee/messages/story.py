"""What games add up to: feats, matches, bests, ratings and head-to-head records."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Final, NamedTuple

from referee.rules.players import is_among, name_key
from referee.text.wording import Text


class Feat(StrEnum):
    """What an award or a record is for. The values are in JSON, and each has a spoken `Phrase`."""

    FASTEST_HAND = "fastest-hand"
    CLOSEST_WIN = "closest-win"
    BEST_COMEBACK = "best-comeback"
    STEADIEST = "steadiest"
    LONGEST_LEAD = "longest-lead"
    BIGGEST_PILE = "biggest-pile"
    MOST_PILES = "most-piles"
    MOST_RACES = "most-races"
    COOLEST_HEAD = "coolest-head"
    BEST_HAND = "best-hand"
    MOST_ROUNDS = "most-rounds"
    SHARPEST_CALLER = "sharpest-caller"

    @property
    def label(self) -> Text:
        return _LABELS[self]


_LABELS: Final = {
    Feat.FASTEST_HAND: Text("Fastest hand"),
    Feat.CLOSEST_WIN: Text("Closest win"),
    Feat.BEST_COMEBACK: Text("Best comeback"),
    Feat.STEADIEST: Text("Steadiest"),
    Feat.LONGEST_LEAD: Text("Longest lead"),
    Feat.BIGGEST_PILE: Text("Biggest pile"),
    Feat.MOST_PILES: Text("Most piles"),
    Feat.MOST_RACES: Text("Most races"),
    Feat.COOLEST_HEAD: Text("Coolest head"),
    Feat.BEST_HAND: Text("Best hand"),
    Feat.MOST_ROUNDS: Text("Most rounds"),
    Feat.SHARPEST_CALLER: Text("Sharpest caller"),
}


class Match(NamedTuple):
    """Games of one kind between the same players, until one of them has won enough."""

    best_of: int
    players: tuple[str, ...] = ()
    winners: tuple[tuple[str, ...], ...] = ()  # of each game; none if it was not finished

    @property
    def wins_needed(self) -> int:
        return self.best_of // 2 + 1

    @property
    def next_game(self) -> int:
        return len(self.winners) + 1

    def wins(self, player: str) -> int:
        return sum(is_among(player, winners) for winners in self.winners)

    @property
    def leaders(self) -> tuple[str, ...]:
        most = max(map(self.wins, self.players), default=0)
        return tuple(player for player in self.players if self.wins(player) == most)

    @property
    def winner(self) -> str | None:
        """A shared game counts for each who shared it, so level players may have to play on."""
        leaders = self.leaders
        return (
            leaders[0] if len(leaders) == 1 and self.wins(leaders[0]) >= self.wins_needed else None
        )

    def goes_on(self, best_of: int, players: Iterable[str]) -> bool:
        """Whether a new game between these players belongs to this match."""
        same = set(map(name_key, players)) == set(map(name_key, self.players))
        return same and best_of == self.best_of and self.winner is None


# The least that each player has on record, by feat and then by `name_key`.
Bests = Mapping[Feat, Mapping[str, int]]


class Rating(NamedTuple):
    """How strong one player is at one of the two games."""

    game: str
    player: str
    points: int
    games: int  # that it was worked out from


class Rivalry(NamedTuple):
    """The finished games of one kind in which two players both took part."""

    game: str
    player: str
    rival: str
    games: int
    wins: int
    rival_wins: int
