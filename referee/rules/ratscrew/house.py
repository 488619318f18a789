"""Rat Screw's house rules and their presets."""

from dataclasses import dataclass, replace
from typing import Final

from referee.declarations import (
    Keyed,
    Picked,
    former_values,
    read_over,
    setting,
)
from referee.fields import Fields, list_of, number, one_of, optional, whole
from referee.rules.players import MOST_SEATS
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.patterns import PATTERNS
from referee.text.wording import Term, Text

MOST_HANDICAP_MS: Final = 5000


def _patterns(value: object) -> tuple[str, ...]:
    chosen = list_of(one_of(PATTERNS))(value)
    return tuple(name for name in PATTERNS if name in chosen)


@dataclass(frozen=True, slots=True, kw_only=True)
class RatScrewRules:
    """Rat Screw's house rules, in the order of their menu."""

    patterns: tuple[str, ...] = setting(("double", "sandwich", "top-bottom"), _patterns)
    minutes: float | None = setting(
        None,
        optional(number(0.001, 1440)),
        Keyed(
            Text("Time limit"),
            Text("Minutes, or 0 for none"),
            range(1441),
            Text("{number} min"),
            off=Term("time limit", "none"),
            note=Text("When time is up, most cards wins"),
        ),
    )
    penalty_cards: int = setting(
        1,
        menu=Keyed(
            Text("Penalty cards"),
            Text("Cards paid for a wrong slap"),
            range(53),
            note=Text("A wrong slapper puts this many under the pile"),
        ),
    )
    penalty_face_up: bool = setting(
        True,
        menu=Picked(
            Text("A penalty card lies"),
            {True: Text("face up"), False: Text("face down")},
            {
                True: Text("It counts as the bottom card for top-bottom"),
                False: Text("It does not count for top-bottom"),
            },
        ),
    )
    one_penalty_a_card: bool = setting(
        False,
        menu=Picked(
            Text("Wrong slaps on one card"),
            {False: Text("each pays"), True: Text("pay once")},
            {
                False: Text("A player who slaps the same card again pays again"),
                True: Text("A player who slaps the same card again pays nothing"),
            },
        ),
        formerly=False,
    )
    strikes: int = setting(
        1,
        menu=Keyed(
            Text("Strikes"),
            Text("Wrong slaps with no cards that put a player out"),
            range(1, 100),
            note=Text("With no cards left, this many wrong slaps put you out"),
        ),
    )
    covered_grace_ms: int = setting(
        0,
        menu=Keyed(
            Text("Grace"),
            Text("Milliseconds in which a slap on a covered pattern is free"),
            range(5001),
            Text("{number} ms"),
            note=Text("A slap is free this long after its pattern was covered"),
        ),
    )
    short_challenge: str = setting(
        "fails",
        menu=Picked(
            Text("Running out in a challenge"),
            {"fails": Text("fails"), "passes": Text("passes")},
            {
                "fails": Text("The challenger takes the pile"),
                "passes": Text("The next player flips what is still owed"),
            },
        ),
    )
    lone_player: str = setting(
        "flips",
        menu=Picked(
            Text("A lone player"),
            {"flips": Text("flips on"), "collects": Text("collects")},
            {
                "flips": Text("The only one with cards keeps flipping"),
                "collects": Text("The only one with cards takes the pile"),
            },
        ),
    )
    # Only old tapes go by this: whether a slap in `ask` that nobody answered was good.
    undisputed: str = setting("good", one_of(("good", "lapses")), formerly="lapses")
    decks: int = setting(
        1,
        menu=Keyed(
            Text("Decks"),
            Text("How many decks?"),
            range(1, 5),
            note=Text("How many are shuffled together"),
        ),
    )
    dead_heat_us: int = setting(
        100,
        menu=Keyed(
            Text("Dead heat"),
            Text("Slaps within this many microseconds are level"),
            range(1_000_001),
            Text("{number} µs"),
            note=Text("Slaps this close tie, and fewest cards wins"),
        ),
    )
    # By seat; seats beyond its end have none. Below 0 it is a head start.
    handicap_ms: tuple[int, ...] = setting(
        (), list_of(whole(-MOST_HANDICAP_MS, MOST_HANDICAP_MS), most=MOST_SEATS)
    )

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


def rules_from(fields: Fields) -> RatScrewRules:
    """House rules by name, on top of a `preset`."""
    return read_over(PRESETS[fields.get("preset", one_of(PRESETS), "standard")], fields)


def taped_rules_from(values: object) -> RatScrewRules:
    """House rules as a tape means them. A rule that it leaves out is older than its preset."""
    fields = Fields(values)
    left_out = {n: old for n, old in former_values(RatScrewRules).items() if n not in fields}
    return replace(rules_from(fields), **left_out)


def remembered_rules_from(values: object) -> RatScrewRules:
    """House rules as the box remembers them. A family that chose Kids still has Kids."""
    fields, kids = Fields(values), PRESETS["kids"]
    rules = replace(rules_from(fields), undisputed="good")
    as_kids = replace(rules, one_penalty_a_card=True)
    was_kids = as_kids == replace(
        kids, dead_heat_us=rules.dead_heat_us, handicap_ms=rules.handicap_ms
    )
    return as_kids if was_kids and "one_penalty_a_card" not in fields else rules
