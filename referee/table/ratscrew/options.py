"""How the next game of Rat Screw will be played."""

from collections.abc import Mapping
from functools import partial
from typing import Final

from referee.rules.ratscrew.card_source import CardSource
from referee.table.ratscrew.house_rules import open_house_rules, rules_name
from referee.table.ratscrew.reaction_test import open_reaction_test
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.setting_choices import option_choice
from referee.table.ui.stage import Stage

SOURCES: Final = {
    CardSource.ASK: "Real cards: the box says who was first",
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
    source = stage.settings.source
    return (
        source
        if source is not None and source in stage.capabilities.sources
        else stage.capabilities.usual_source
    )


def open_options(stage: Stage) -> None:
    def choices() -> list[Choice]:
        settings, source = stage.settings, source_of(stage)
        sources = {SOURCES[each]: each for each in stage.capabilities.sources}
        house_rules = partial(
            open_house_rules, stage, source.blind_to, lambda: stage.settings.ratscrew
        )
        return [
            _setting(stage, "Cards", "source", sources, SOURCES[source]),
            Choice("House rules", house_rules, rules_name(settings.ratscrew)),
            Choice("Reaction test, for handicaps", lambda: open_reaction_test(stage)),
            option_choice(stage, "teaching"),
            *([beat_choice(stage)] if source.deals else []),
        ]

    stage.open(Menu(stage, "Rat Screw options", choices))


def beat_choice(stage: Stage) -> Choice:
    beat_ms = stage.settings.beat_ms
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
