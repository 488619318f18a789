"""What the box keeps from one game to the next."""

from collections.abc import Mapping
from dataclasses import dataclass

from referee.declarations import (
    Picked,
    setting,
)
from referee.fields import Fields, list_of, number, one_of, optional, refuse, text, whole
from referee.messages.speech import Verbosity
from referee.rules.cards import Card, parse_card
from referee.rules.players import MOST_SEATS, is_among, read_name
from referee.rules.ratatat.setup import RatATatRules, ratatat_rules_from
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import MOST_HANDICAP_MS, RatScrewRules, remembered_rules_from
from referee.rules.ratscrew.skill import LEVELS
from referee.text.wording import Term, Text

LONGEST_NAME = 20
LOUDEST = 5
ON_OR_OFF = {True: Text("on"), False: Text("off")}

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
    week: str  # as `Today.week` gives it
    pattern: str
    ms: int
    was: tuple[str, ...] = ()  # the player's earlier names, so that a merge can be taken back


def _sitter(value: object) -> Sitter:
    given = Fields(value)
    return Sitter(
        given.need("button", whole(1, MOST_SEATS)),
        given.need("name", read_name),
        given.get("computer", optional(one_of(LEVELS)), None),
    )


def _drill_time(value: object) -> DrillTime:
    given = Fields(value)
    return DrillTime(
        given.need("player", read_name),
        given.need("week", text),
        given.need("pattern", text),
        given.need("ms", whole(0, 10**6)),
        given.get("was", list_of(read_name), ()),
    )


def _deck(value: object) -> dict[str, Card]:
    if not isinstance(value, dict):
        refuse(value, "each tag's card")
    return {tag: parse_card(str(card)) for tag, card in value.items()}


def _handicaps(value: object) -> dict[str, int]:
    if not isinstance(value, dict):
        refuse(value, "each player's handicap")
    return {
        read_name(name): whole(-MOST_HANDICAP_MS, MOST_HANDICAP_MS)(ms)
        for name, ms in value.items()
    }


def _pronunciations(value: object) -> dict[str, str]:
    if not isinstance(value, dict):
        refuse(value, "each name's pronunciation")
    return {read_name(name): read_name(spelt) for name, spelt in value.items()}


def _bounds(value: object) -> Bounds:
    left, top, right, bottom = list_of(number(0, 1), 4, 4)(value)
    return left, top, right, bottom


def _ratatat_rules(value: object) -> RatATatRules:
    return ratatat_rules_from(Fields(value))


@dataclass(frozen=True, slots=True)
class Settings:
    """The players, seating, rules and preferences that the box keeps between games.

    Each field is stored under its name, which is therefore fixed for good.
    """

    players: tuple[str, ...] = setting((), list_of(read_name))  # in the order in which they came
    handicaps: Mapping[str, int] = setting({}, _handicaps)  # by name; below 0 is a head start
    seating: tuple[Sitter, ...] = setting((), list_of(_sitter))  # in button order: clockwise
    ratscrew: RatScrewRules = setting(RatScrewRules(), remembered_rules_from)
    source: CardSource | None = setting(None, optional(one_of(CardSource)))  # None: what suits
    # The dealer's mean time between cards. With None, a key turns each.
    beat_ms: int | None = setting(None, optional(whole(1, 10**6)))
    teaching: bool = setting(False, menu=Picked(Text("Teaching: show each pattern"), ON_OR_OFF))
    drills: tuple[DrillTime, ...] = setting((), list_of(_drill_time))  # oldest first
    deck: Mapping[str, Card] = setting({}, _deck)  # enrolled cards, by tag
    ratatat: RatATatRules = setting(RatATatRules(), _ratatat_rules)
    by_totals: bool = setting(
        False,
        menu=Picked(
            Text("Key each hand as"),
            {False: Text("four cards"), True: Text("totals")},
            {False: Text("The box adds them up"), True: Text("You add up each hand yourselves")},
        ),
    )
    best_of: int = setting(1, whole(1, 99))  # the length of a match, at either game
    language: str | None = setting(None, optional(text))  # None: the system's
    volume: int = setting(3, whole(1, LOUDEST))
    muted: bool = setting(False, menu=Picked(Text("Mute"), ON_OR_OFF))
    verbosity: Verbosity = setting(
        Verbosity.FULL,
        menu=Picked(
            Text("Speech"),
            {
                Verbosity.FULL: Term("speech", "full"),
                Verbosity.NAMES: Text("names only"),
                Verbosity.OFF: Text("off"),
                Verbosity.SCREENS: Text("read every screen"),
            },
        ),
    )
    calls_cards: bool = setting(False, menu=Picked(Text("Call each card aloud"), ON_OR_OFF))
    pronunciations: Mapping[str, str] = setting({}, _pronunciations)  # spelt as they sound, by name
    camera: str | None = setting(None, optional(text))  # its source; None is no camera
    cameras_met: tuple[str, ...] = setting((), list_of(text))  # plugged in when it was chosen
    camera_area: Bounds = setting(WHOLE_PICTURE, _bounds)

    @property
    def reads_screens(self) -> bool:
        return self.verbosity is Verbosity.SCREENS and not self.muted

    def handicap_ms(self, name: str, button: int) -> int:
        """A player's own handicap or, if they have none, what the house rules give the button."""
        own = (ms for known, ms in self.handicaps.items() if is_among(name, [known]))
        return next(own, self.ratscrew.handicap_for(button))

    def pronunciation(self, name: str) -> str:
        """The name as the voice is to read it."""
        own = (spelt for known, spelt in self.pronunciations.items() if is_among(name, [known]))
        return next(own, name)
