"""How the next game of Rat Screw will be played."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Final

from referee.rules._house import PRESETS, CardSource, RatScrewRules
from referee.table._menu import Choice, Menu
from referee.table._stage import Stage

SOURCES: Final = {
    CardSource.ASK: "Real cards, asked about at each slap",
    CardSource.CALLER: "Real cards, each keyed by a caller",
    CardSource.READER: "Tagged cards, over the reader",
    CardSource.CAMERA: "Real cards, under the camera",
    CardSource.BOX: "The box deals",
}
_BEATS_MS: Final = {
    "A key or button": None,
    "Slow": 2200,
    "Steady": 1500,
    "Quick": 1000,
    "Wild": 650,
}


def source_of(stage: Stage) -> CardSource:
    source = stage.memory.source
    return source if source is not None and source in stage.kit.sources else stage.kit.usual_source


def rules_name(rules: RatScrewRules) -> str:
    presets = (name for name, preset in PRESETS.items() if _with_timing_of(rules, preset) == rules)
    return next(presets, "house").title()


def _with_timing_of(rules: RatScrewRules, preset: RatScrewRules) -> RatScrewRules:
    """The dead heat belongs to the box and handicaps to the players, so a preset leaves both."""
    return replace(preset, dead_heat_us=rules.dead_heat_us, handicap_ms=rules.handicap_ms)


def open_options(stage: Stage) -> None:
    def choices() -> list[Choice]:
        memory, source = stage.memory, source_of(stage)
        sources = {SOURCES[each]: each for each in stage.kit.sources}
        presets = {
            name.title(): _with_timing_of(memory.ratscrew, rules) for name, rules in PRESETS.items()
        }
        return [
            _setting(stage, "Cards", "source", sources, SOURCES[source]),
            _setting(stage, "Rules", "ratscrew", presets, rules_name(memory.ratscrew)),
            Choice(
                "Teaching: show each pattern",
                lambda: stage.remember(teaching=not memory.teaching),
                "on" if memory.teaching else "off",
            ),
            *([beat_choice(stage)] if source is CardSource.BOX else []),
        ]

    stage.open(Menu(stage, "Rat Screw options", choices))


def beat_choice(stage: Stage) -> Choice:
    beat_ms = stage.memory.beat_ms
    name = next((name for name, ms in _BEATS_MS.items() if ms == beat_ms), f"{beat_ms} ms")
    return _setting(stage, "Pace of the cards", "beat_ms", _BEATS_MS, name)


def _setting(stage: Stage, label: str, name: str, values: Mapping[str, object], now: str) -> Choice:
    def choose(value: object) -> None:
        stage.remember(**{name: value})
        stage.back()

    choices = [
        Choice(text, partial(choose, value), "now" if text == now else "")
        for text, value in values.items()
    ]
    return Choice(label, lambda: stage.open(Menu(stage, label, lambda: choices)), now)
