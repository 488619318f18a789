"""Rat Screw's house rules, on screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Final, NamedTuple

from referee.rules.ratscrew.house import PRESETS, RatScrewRules
from referee.rules.ratscrew.patterns import PATTERNS, picture
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.setting_choices import setting_choices
from referee.table.ui.stage import Stage
from referee.text.wording import Plural, Term, Text, Wording


class _Words(NamedTuple):
    """What a set of rules is called."""

    name: Text
    sentence: Text
    summary: Wording = ""


_PRESET_WORDS: Final = {
    "standard": _Words(
        Term("rules", "Standard"),
        Text("Standard rules."),
        Text("Doubles, sandwiches and top-bottom"),
    ),
    "party": _Words(
        Term("rules", "Party"), Text("Party rules."), Text("Every pattern, for 15 minutes")
    ),
    "kids": _Words(
        Term("rules", "Kids"),
        Text("Kids rules."),
        Text("Only doubles, with gentle penalties, for 10 minutes"),
    ),
}
_OWN_RULES: Final = _Words(Term("rules", "House"), Text("House rules."))


def rules_name(rules: RatScrewRules) -> Text:
    return _words_for(rules).name


def rules_sentence(rules: RatScrewRules) -> Text:
    return _words_for(rules).sentence


def _words_for(rules: RatScrewRules) -> _Words:
    presets = (name for name, preset in PRESETS.items() if _with_timing_of(rules, preset) == rules)
    return next((_PRESET_WORDS[name] for name in presets), _OWN_RULES)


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
                PATTERNS[name].title,
                partial(toggle, name),
                Text("on") if name in on else Text("off"),
                picture(name),
                note=PATTERNS[name].meaning,
            )
            for name in PATTERNS
            if name not in blind_to
        ]

    def choices() -> list[Choice]:
        rules = present()
        presets = [
            Choice(
                _PRESET_WORDS[name].name, partial(choose, preset), note=_PRESET_WORDS[name].summary
            )
            for name, preset in PRESETS.items()
        ]
        in_force = sum(name not in blind_to for name in rules.patterns)
        return [
            Choice(
                Text("Presets"),
                partial(stage.open, Menu(stage, Text("Presets"), lambda: presets)),
                rules_name(rules),
                note=Text("Set all of these at once"),
            ),
            Choice(
                Text("Patterns"),
                partial(stage.open, Menu(stage, Text("Patterns"), patterns)),
                Plural("{count} on", "{count} on", in_force),
                note=Text("What may be slapped"),
            ),
            *setting_choices(stage, rules, change),
        ]

    stage.open(Menu(stage, Text("House rules"), choices))


def _with_timing_of(rules: RatScrewRules, preset: RatScrewRules) -> RatScrewRules:
    """A preset with the present dead heat and handicaps, which belong to the box and players."""
    own = replace(preset, dead_heat_us=rules.dead_heat_us, handicap_ms=rules.handicap_ms)
    return replace(own, undisputed=rules.undisputed)  # it no longer changes play
