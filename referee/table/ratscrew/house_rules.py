"""Rat Screw's house rules, on screen."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Final, NamedTuple

from referee.rules.ratscrew.house import PRESETS, RatScrewRules
from referee.rules.ratscrew.patterns import PATTERNS, picture
from referee.table.ui.entry import NumberEntry
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage


class _Number(NamedTuple):
    """A house rule that is keyed as a number."""

    label: str
    prompt: str
    allowed: range
    unit: str = ""


class _Either(NamedTuple):
    """A house rule that is one of a few named choices."""

    label: str
    meanings: Mapping[object, str]


_SETTINGS: Final[dict[str, _Number | _Either]] = {
    "minutes": _Number("Time limit", "Minutes, or 0 for none", range(1441), " min"),
    "penalty_cards": _Number("Penalty cards", "Cards paid for a wrong slap", range(53)),
    "penalty_face_up": _Either("A penalty card lies", {True: "face up", False: "face down"}),
    "one_penalty_a_card": _Either(
        "Wrong slaps on one card", {False: "each pays", True: "pay once"}
    ),
    "strikes": _Number("Strikes", "Wrong slaps with no cards that put a player out", range(1, 100)),
    "covered_grace_ms": _Number(
        "Grace", "Milliseconds in which a slap on a covered pattern is free", range(5001), " ms"
    ),
    "short_challenge": _Either(
        "Running out in a challenge", {"fails": "fails", "passes": "passes"}
    ),
    "lone_player": _Either("A lone player", {"flips": "flips on", "collects": "collects"}),
    "undisputed": _Either("A slap that nobody answers", {"good": "is good", "lapses": "lapses"}),
    "decks": _Number("Decks", "How many decks?", range(1, 5)),
    "dead_heat_us": _Number(
        "Dead heat", "Slaps within this many microseconds are level", range(1_000_001), " µs"
    ),
}
_PRESET_SUMMARIES: Final = {
    "standard": "three patterns",
    "party": "every pattern, 15 min",
    "kids": "doubles, forgiving, 10 min",
}


def rules_name(rules: RatScrewRules) -> str:
    presets = (name for name, preset in PRESETS.items() if _with_timing_of(rules, preset) == rules)
    return next(presets, "house").title()


def open_house_rules(
    stage: Stage,
    blind_to: tuple[str, ...],
    present: Callable[[], RatScrewRules],
    adopt: Callable[[RatScrewRules], None] = lambda _: None,
) -> None:
    """Open the `present` rules. A change is remembered, and given to a game in play to `adopt`.

    `blind_to` has the patterns that the card source cannot support.
    """

    def change(**changes: Any) -> None:
        adopt(replace(present(), **changes))
        stage.remember(ratscrew=replace(stage.settings.ratscrew, **changes))

    def choose(preset: RatScrewRules) -> None:
        adopt(_with_timing_of(present(), preset))
        stage.remember(ratscrew=_with_timing_of(stage.settings.ratscrew, preset))
        stage.back()

    def toggle(name: str) -> None:
        on = set(present().patterns) ^ {name}
        change(patterns=tuple(each for each in PATTERNS if each in on))

    def patterns() -> list[Choice]:
        on = present().patterns
        return [
            Choice(
                name.capitalize(),
                partial(toggle, name),
                "on" if name in on else "off",
                picture(name),
            )
            for name in PATTERNS
            if name not in blind_to
        ]

    def setting(name: str, kind: _Number | _Either) -> Choice:
        value = getattr(present(), name)
        if isinstance(kind, _Either):
            other = next(each for each in kind.meanings if each != value)
            return Choice(kind.label, partial(change, **{name: other}), kind.meanings[value])

        def keyed(number: int) -> None:
            change(**{name: number or None if name == "minutes" else number})

        entry = NumberEntry(stage, kind.label, kind.prompt, kind.allowed, keyed)
        shown = "none" if value is None else f"{value:.10g}{kind.unit}"
        return Choice(kind.label, partial(stage.open, entry), shown)

    def choices() -> list[Choice]:
        rules = present()
        presets = [
            Choice(name.title(), partial(choose, preset), _PRESET_SUMMARIES[name])
            for name, preset in PRESETS.items()
        ]
        in_force = sum(name not in blind_to for name in rules.patterns)
        return [
            Choice(
                "Presets",
                partial(stage.open, Menu(stage, "Presets", lambda: presets)),
                rules_name(rules),
            ),
            Choice(
                "Patterns", partial(stage.open, Menu(stage, "Patterns", patterns)), f"{in_force} on"
            ),
            *(setting(name, kind) for name, kind in _SETTINGS.items()),
        ]

    stage.open(Menu(stage, "House rules", choices))


def _with_timing_of(rules: RatScrewRules, preset: RatScrewRules) -> RatScrewRules:
    """A preset with the present dead heat and handicaps, which belong to the box and players."""
    return replace(preset, dead_heat_us=rules.dead_heat_us, handicap_ms=rules.handicap_ms)
