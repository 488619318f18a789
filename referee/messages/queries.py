"""What the table can ask the store, and what the store says back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from referee.errors import RefereeError
from referee.messages.settings import Settings
from referee.messages.story import Bests, Match, Rating, Rivalry
from referee.messages.summary import Summary, Timed
from referee.rules.events import Event
from referee.rules.players import is_among
from referee.rules.ratatat.setup import RatATatSetup
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.text.language import english
from referee.text.wording import Text, When, Wording

Answer_co = TypeVar("Answer_co", covariant=True)


class Listing(NamedTuple):
    """A stored game, in a line."""

    id: int
    game: str
    began: str  # ISO 8601, by a clock that may not have been set
    evening: int
    finished: bool
    headline: Wording  # with the names that its winners have now
    players: tuple[str, ...]  # as they were shown
    uid: str = ""  # unlike the id, it stays the same on another box
    deleted: bool = False
    dated: bool | None = None  # whether the box knew the date; older games do not say
    edits: int = 0  # that can be undone

    @property
    def minute(self) -> str:
        """When it began, as in "2026-03-02 19:30", or nothing if the box did not know."""
        return "" if self.dated is False else self.began[:16].replace("T", " ")

    @property
    def when(self) -> Wording:
        """The date for the screen. An older game's is marked, because its clock may not be set."""
        if not self.minute:
            return ""
        return When(self.minute) if self.dated else Text("{date}?", date=When(self.minute))


class PastGame(NamedTuple):
    """A stored game, with its results."""

    listing: Listing
    summary: Summary
    players_now: Mapping[int, str | None]  # whose records each seat counts for

    def seats_of(self, player: str) -> list[int]:
        return [seat for seat, now in self.players_now.items() if now and is_among(now, [player])]


class Unfinished(NamedTuple):
    """A game that was cut off, with all that is needed to carry it on."""

    listing: Listing
    setup: RatScrewSetup | RatATatSetup
    events: tuple[Event, ...]
    players_now: Mapping[int, str | None]  # by seat, after any renaming; None: removed
    left_out: int = 0  # how many more events its tape has, which cannot be played
    match: Match | None = None

    @classmethod
    def in_play(cls, setup: RatScrewSetup | RatATatSetup, events: Iterable[Event]) -> "Unfinished":
        """The game that the store is saving now, whose listing the table does not know."""
        game = "ratscrew" if isinstance(setup, RatScrewSetup) else "ratatat"
        return cls(Listing(0, game, "", 0, False, "", setup.players), setup, tuple(events), {})


class PlayerRecord(NamedTuple):
    """One player's record at one of the two games."""

    game: str
    player: str
    games: int  # that were finished
    wins: int
    piles: int | None
    races_won: int | None
    wrong_slaps: int | None
    rounds_won: int | None
    best_hand: int | None
    best_reaction: Timed | None
    median_reaction: Timed | None
    closest: Timed | None
    closest_to: str | None


class Records(NamedTuple):
    """Every player's records, and how many games they come from."""

    games: int
    finished: int
    records: tuple[PlayerRecord, ...]  # most wins first


class Person(NamedTuple):
    """Someone who has played, or who had until they were removed or merged into another."""

    name: str
    games: int  # in which they have a seat, with those of anyone merged into them
    removed: bool = False
    merged_into: str | None = None

    @property
    def is_gone(self) -> bool:
        return self.removed or self.merged_into is not None


class Query(Generic[Answer_co]):
    """A question for the store, typed by its answer."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class ListGames(Query[tuple[Listing, ...]]):
    """A query for a page of stored games, the latest first."""

    skip: int
    most: int
    deleted: bool = False  # the deleted games, instead of the others


@dataclass(frozen=True, slots=True)
class ShowGame(Query[PastGame]):
    """A query for one stored game's results."""

    id: int


@dataclass(frozen=True, slots=True)
class FetchTape(Query[Unfinished]):
    """A query for one stored game's tape, to carry it on or to correct it."""

    id: int


@dataclass(frozen=True, slots=True)
class AddUp(Query[Records]):
    """A query for the players' records."""

    evening: bool = False  # only the latest evening's games


@dataclass(frozen=True, slots=True)
class FetchBests(Query[Bests]):
    """A query for the figures that a new game has to beat."""


@dataclass(frozen=True, slots=True)
class FetchRatings(Query[tuple[Rating, ...]]):
    """A query for the players' ratings."""


@dataclass(frozen=True, slots=True)
class FetchRivalries(Query[tuple[Rivalry, ...]]):
    """A query for the head-to-head records."""


@dataclass(frozen=True, slots=True)
class LatestMatch(Query[Match | None]):
    """A query for the match that the last game of one kind belonged to, if any."""

    game: str


@dataclass(frozen=True, slots=True)
class ListPeople(Query[tuple[Person, ...]]):
    """A query for everyone in the history, and for these players too, by name."""

    known: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Reload(Query[Settings]):
    """Word that the history has been changed. Its answer is the settings to go on with."""


@dataclass(frozen=True, slots=True)
class ChangePlayer(Reload):
    """A change to the player of this name. No stored game is touched."""

    name: str


@dataclass(frozen=True, slots=True)
class RenamePlayer(ChangePlayer):
    """A new name for a player, which nobody else has."""

    new: str


@dataclass(frozen=True, slots=True)
class MergePlayer(ChangePlayer):
    """Word that a player's games are another's."""

    into: str


@dataclass(frozen=True, slots=True)
class RemovePlayer(ChangePlayer):
    """Word that a player is to leave the lists and the records."""


@dataclass(frozen=True, slots=True)
class BringBack(ChangePlayer):
    """Word that a player's latest removal or merge is taken back."""


@dataclass(frozen=True, slots=True)
class Edit(Query[PastGame]):
    """A change to a stored game. Its answer is the game as it then is."""

    id: int


@dataclass(frozen=True, slots=True)
class DeleteGame(Edit):
    """A move to the deleted games, which count for nothing, or back from them."""

    deleted: bool = True


@dataclass(frozen=True, slots=True)
class UndoEdit(Edit):
    """A return to what the game was before its last edit."""


@dataclass(frozen=True, slots=True)
class GiveSeat(Edit):
    """Word that a seat counts for another player's records."""

    seat: int
    player: str


@dataclass(frozen=True, slots=True)
class CorrectGame(Edit):
    """One more event for a finished game's tape, and the results that follow from it."""

    after: int  # how many events the tape had when this was worked out
    event: Event
    summary: Summary


class RefusedError(RefereeError):
    """The error for a query that cannot be met. The screen shows `why`, and a command prints it."""

    def __init__(self, why: Text) -> None:
        self.why, sentence = why, english(why)
        super().__init__(sentence[:1].lower() + sentence[1:])


@dataclass(frozen=True, slots=True)
class Found:
    """The store's answer to a query."""

    query: Query[object]
    answer: object


@dataclass(frozen=True, slots=True)
class NotFound:
    """The store's reason for having no answer to a query."""

    query: Query[object]
    why: Wording


@dataclass(frozen=True, slots=True)
class Saved:
    """Word that the first `count` of the `Taped` and `Summarised` outputs are on the disk."""

    count: int


Reply = Found | NotFound | Saved
