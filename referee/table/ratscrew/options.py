"""How the next game of Rat Screw will be played."""

from collections.abc import Mapping
from functools import partial
from typing import Final, TypeVar

from referee.rules.ratscrew.card_source import CardSource
from referee.table.ratscrew.house_rules import open_house_rules, rules_name
from referee.table.ratscrew.reaction_test import open_reaction_test
from referee.table.shared.times import in_ms
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.setting_choices import option_choice
from referee.table.ui.stage import Stage
from referee.text.wording import Term, Text, Wording

SOURCES: Final = {
    CardSource.ASK: Text("Real cards: the box says who was first"),
    CardSource.CALLER: Text("Real cards, each keyed by a caller"),
    CardSource.READER: Text("Tagged cards, over the reader"),
    CardSource.CAMERA: Text("Real cards, under the camera"),
    CardSource.BOX: Text("The box deals"),
}
IN_USE: Final = Term("marks the choice that is in use", "now")
_BEATS_MS: Final = {
    None: Text("A key or button"),
    2200: Term("the pace of the cards", "Slow"),
    1500: Term("the pace of the cards", "Steady"),
    1000: Term("the pace of the cards", "Quick"),
    650: Term("the pace of the cards", "Wild"),
}

T = TypeVar("T")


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
        sources = {each: SOURCES[each] for each in stage.capabilities.sources}
        house_rules = partial(
            open_house_rules, stage, source.blind_to, lambda: stage.settings.ratscrew
        )
        return [
            _setting(stage, Text("Cards"), "source", sources, source, SOURCES[source]),
            Choice(Text("House rules"), house_rules, rules_name(settings.ratscrew)),
            Choice(Text("Reaction test, for head starts"), lambda: open_reaction_test(stage)),
            *([option_choice(stage, "teaching")] if source.follows_play else []),
            *([beat_choice(stage)] if source.deals else []),
        ]

    stage.open(Menu(stage, Text("Rat Screw options"), choices))


def beat_choice(stage: Stage) -> Choice:
    beat_ms = stage.settings.beat_ms
    return _setting(
        stage, Text("Pace of the cards"), "beat_ms", _BEATS_MS, beat_ms, in_ms(beat_ms or 0)
    )


def _setting(
    stage: Stage, label: Text, name: str, offered: Mapping[T, Text], now: T, otherwise: Wording = ""
) -> Choice:
    """A choice among named values. `otherwise` is shown for a present value that has no name."""

    def choose(value: T) -> None:
        stage.remember(**{name: value})
        stage.back()

    choices = [
        Choice(text, partial(choose, value), IN_USE if value == now else "")
        for value, text in offered.items()
    ]
    open_menu = partial(stage.open, Menu(stage, label, lambda: choices))
    return Choice(label, open_menu, offered.get(now, otherwise))
