"""Rat Screw's house rules, their presets, and the sources that cards can come from."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Final

from referee.fields import Fields, Read, flag, list_of, number, one_of, optional, whole
from referee.rules.players import MOST_SEATS
from referee.rules.ratscrew.patterns import PATTERNS

MOST_HANDICAP_MS: Final = 5000


class CardSource(StrEnum):
    """The way in which the box learns which cards are played.

    Ask a source what it can do, by these properties, and never which member it is:

                       ask   caller  reader  camera  box
        follows_play          yes     yes     yes    yes
        sees_real_cards       yes     yes     yes
        timed                         yes     yes    yes
        is_keyed              yes
        reads_tags                    yes
        has_pictures                          yes
        deals                                        yes
    """

    ASK = "ask"
    CALLER = "caller"
    READER = "reader"
    CAMERA = "camera"
    BOX = "box"

    @property
    def follows_play(self) -> bool:
        """Whether the box learns of every card, and so knows the turn and keeps the counts."""
        return self is not CardSource.ASK

    @property
    def sees_real_cards(self) -> bool:
        """Whether the box is told of each real card as it is played."""
        return self.follows_play and not self.deals

    @property
    def timed(self) -> bool:
        """Whether the box knows when each card landed."""
        return self.follows_play and not self.is_keyed

    @property
    def is_keyed(self) -> bool:
        """Whether a person keys each card, a little behind the play."""
        return self is CardSource.CALLER

    @property
    def reads_tags(self) -> bool:
        """Whether each card is known by its tag."""
        return self is CardSource.READER

    @property
    def has_pictures(self) -> bool:
        """Whether the cards come from the camera, which can also show the pile."""
        return self is CardSource.CAMERA

    @property
    def deals(self) -> bool:
        """Whether the box holds the cards itself, and turns them on the screen."""
        return self is CardSource.BOX

    @property
    def resolution_us(self) -> int:
        """How well a timed source knows when a card showed. A reader sees it on its way."""
        return {CardSource.BOX: 1, CardSource.CAMERA: 33_333}.get(self, 100_000)

    @property
    def blind_to(self) -> tuple[str, ...]:
        """The patterns that it cannot support: keys have no suits, and the camera no jokers."""
        if self.has_pictures:
            return "flush", "joker"
        return () if self.timed else ("flush",)


@dataclass(frozen=True, slots=True)
class RatScrewRules:
    """Rat Screw's house rules."""

    patterns: tuple[str, ...] = ("double", "sandwich", "top-bottom")
    short_challenge: str = "fails"
    lone_player: str = "flips"
    penalty_cards: int = 1
    penalty_face_up: bool = True
    covered_grace_ms: int = 0
    strikes: int = 1
    minutes: float | None = None
    decks: int = 1
    dead_heat_us: int = 100
    handicap_ms: tuple[int, ...] = ()  # by seat; seats beyond its end have none
    undisputed: str = "good"  # what becomes of a slap in `ask` that nobody answers
    one_penalty_a_card: bool = False

    def handicap_for(self, seat: int) -> int:
        return self.handicap_ms[seat - 1] if seat <= len(self.handicap_ms) else 0

    def dead_heat_for(self, resolution_us: int) -> int:
        """The widest gap that is a dead heat: never finer than the inputs can measure."""
        return max(self.dead_heat_us, resolution_us if resolution_us > 1 else 0)

    def for_source(self, source: CardSource) -> "RatScrewRules":
        """These rules, without the patterns that the source cannot support."""
        return replace(self, patterns=tuple(p for p in self.patterns if p not in source.blind_to))


PRESETS: Final = {
    "standard": RatScrewRules(),
    "party": RatScrewRules(patterns=tuple(PATTERNS), minutes=15),
    "kids": RatScrewRules(
        patterns=("double",), covered_grace_ms=250, strikes=3, minutes=10, one_penalty_a_card=True
    ),
}
# What a tape means by leaving these rules out, whatever its preset: it is older than they are.
_UNLESS_TAPED: Final = {"undisputed": "lapses", "one_penalty_a_card": False}


def _patterns(value: object) -> tuple[str, ...]:
    chosen = list_of(one_of(PATTERNS))(value)
    return tuple(name for name in PATTERNS if name in chosen)


SETTINGS: Final[dict[str, Read[Any]]] = {
    "patterns": _patterns,
    "short_challenge": one_of(("fails", "passes")),
    "lone_player": one_of(("flips", "collects")),
    "penalty_cards": whole(0, 52),
    "penalty_face_up": flag,
    "covered_grace_ms": whole(0, 5000),
    "strikes": whole(1, 99),
    "minutes": optional(number(0.001, 1440)),
    "decks": whole(1, 4),
    "dead_heat_us": whole(0, 1_000_000),
    "handicap_ms": list_of(whole(0, MOST_HANDICAP_MS), most=MOST_SEATS),
    "undisputed": one_of(("good", "lapses")),
    "one_penalty_a_card": flag,
}


def rules_from(fields: Fields) -> RatScrewRules:
    """House rules by name, on top of a `preset`."""
    preset = PRESETS[fields.get("preset", one_of(PRESETS), "standard")]
    rules = {name: fields.get(name, read, getattr(preset, name)) for name, read in SETTINGS.items()}
    fields.refuse_others()
    return RatScrewRules(**rules)


def taped_rules_from(values: object) -> RatScrewRules:
    """House rules as a tape means them."""
    fields = Fields(values)
    left_out: dict[str, Any] = {n: old for n, old in _UNLESS_TAPED.items() if n not in fields}
    return replace(rules_from(fields), **left_out)


def remembered_rules_from(values: object) -> RatScrewRules:
    """House rules as the box remembers them. A family that chose Kids still has Kids."""
    fields, kids = Fields(values), PRESETS["kids"]
    rules = rules_from(fields)
    as_kids = replace(rules, one_penalty_a_card=True)
    was_kids = as_kids == replace(
        kids, dead_heat_us=rules.dead_heat_us, handicap_ms=rules.handicap_ms
    )
    return as_kids if was_kids and "one_penalty_a_card" not in fields else rules
