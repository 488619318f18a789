"""What the table can ask the store, and what the store says back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from referee.rules._events import Event
from referee.rules._setup import RatScrewSetup
from referee.rules.ratatat._setup import RatATatSetup
from referee.table.records._summary import Summary, Timed

Answer_co = TypeVar("Answer_co", covariant=True)


class Listing(NamedTuple):
    """A stored game, in a line."""

    id: int
    game: str
    began: str  # ISO 8601. Only a label: the box has no clock battery
    evening: int
    finished: bool
    headline: str
    players: tuple[str, ...]

    @property
    def when(self) -> str:
        return self.began[:16].replace("T", " ")


class PastGame(NamedTuple):
    listing: Listing
    summary: Summary


class Unfinished(NamedTuple):
    listing: Listing
    setup: RatScrewSetup | RatATatSetup
    events: tuple[Event, ...]
    players_now: Mapping[int, str | None]  # by seat, after any renaming; None: removed


class Record(NamedTuple):
    """One player at one of the two games."""

    game: str
    player: str
    games: int  # that were finished
    wins: int
    piles: int | None
    wrong_slaps: int | None
    rounds_won: int | None
    best_hand: int | None
    best_reaction: Timed | None
    median_reaction: Timed | None
    closest: Timed | None
    closest_to: str | None


class Records(NamedTuple):
    games: int
    finished: int
    records: tuple[Record, ...]  # most wins first


class Query(Generic[Answer_co]):
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class ListGames(Query[tuple[Listing, ...]]):
    """The latest first."""

    skip: int
    most: int


@dataclass(frozen=True, slots=True)
class ShowGame(Query[PastGame]):
    id: int


@dataclass(frozen=True, slots=True)
class FetchTape(Query[Unfinished]):
    id: int


@dataclass(frozen=True, slots=True)
class AddUp(Query[Records]):
    evening: bool = False  # only the latest evening's games


@dataclass(frozen=True, slots=True)
class Found:
    query: Query[object]
    answer: object


@dataclass(frozen=True, slots=True)
class NotFound:
    query: Query[object]
    why: str


@dataclass(frozen=True, slots=True)
class Saved:
    """The first `count` of the table's `Taped` and `Summed` outputs are on the disk."""

    count: int


Reply = Found | NotFound | Saved
