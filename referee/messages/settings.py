"""What the box keeps from one game to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.messages.speech import Verbosity
from referee.rules.cards import Card
from referee.rules.players import is_among
from referee.rules.ratatat.setup import RatATatRules
from referee.rules.ratscrew.house import CardSource, RatScrewRules

LONGEST_NAME = 20
LOUDEST = 5

Bounds = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the picture
WHOLE_PICTURE: Bounds = (0, 0, 1, 1)


@dataclass(frozen=True, slots=True)
class Sitter:
    """Whoever sits at one button: a person or a computer."""

    button: int
    name: str
    computer: str | None = None  # its level, if the box plays this seat


@dataclass(frozen=True, slots=True)
class DrillTime:
    """One player's median time at spotting one pattern, in one drill."""

    player: str
    week: str  # the date of its Monday
    pattern: str
    ms: int


@dataclass(frozen=True, slots=True)
class Settings:
    """The players, seating, rules and preferences that the box keeps between games."""

    players: tuple[str, ...] = ()  # known names, in the order in which they came
    handicaps: Mapping[str, int] = field(default_factory=dict)  # milliseconds, by name
    seating: tuple[Sitter, ...] = ()  # in button order, which is clockwise
    ratscrew: RatScrewRules = field(default_factory=RatScrewRules)
    source: CardSource | None = None  # None: whichever suits the box
    beat_ms: int | None = None  # the dealer's mean time between cards; None: a key turns each
    teaching: bool = False
    drills: tuple[DrillTime, ...] = ()  # oldest first
    deck: Mapping[str, Card] = field(default_factory=dict)  # enrolled cards, by tag
    ratatat: RatATatRules = field(default_factory=RatATatRules)
    by_totals: bool = False  # a hand is keyed as its total, and not as four cards
    best_of: int = 1  # the length of a match, at either game
    volume: int = 3  # 1 to LOUDEST
    muted: bool = False
    verbosity: Verbosity = Verbosity.FULL
    pronunciations: Mapping[str, str] = field(default_factory=dict)  # spelt as they sound, by name
    camera_area: Bounds = WHOLE_PICTURE

    def handicap_ms(self, name: str, button: int) -> int:
        """A player's own handicap or, if they have none, what the house rules give the button."""
        own = (ms for known, ms in self.handicaps.items() if is_among(name, [known]))
        return next(own, self.ratscrew.handicap_for(button))

    def pronunciation(self, name: str) -> str:
        """The name as the voice is to read it."""
        own = (spelt for known, spelt in self.pronunciations.items() if is_among(name, [known]))
        return next(own, name)
