"""Rat-a-Tat Cat's house rules, on screen, before a game or in the middle of one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from referee.rules.ratatat.setup import RatATatRules
from referee.table.ratatat.words import length
from referee.table.ui.entry import NumberEntry
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.setting_choices import option_choice, setting_choices
from referee.table.ui.stage import Stage
from referee.text.wording import Text

_Agree = Callable[[RatATatRules], object]


def rule_choices(stage: Stage, rules: RatATatRules, agree: _Agree) -> list[Choice]:
    def change(**changes: Any) -> None:
        agree(replace(rules, **changes))

    return [
        Choice(
            Text("Length"),
            partial(_choose_length, stage, rules, agree),
            length(rules),
            note=Text("When the game ends"),
        ),
        option_choice(stage, "by_totals"),
        *setting_choices(stage, rules, change),
    ]


def _choose_length(stage: Stage, rules: RatATatRules, agree: _Agree) -> None:
    def chosen(ending: str | None = None, value: int = 0) -> None:
        endings: dict[str, Any] = {"rounds": None, "minutes": None, "limit": None}
        if ending:
            endings[ending] = value
        stage.back()
        agree(replace(rules, **endings))

    out_at = Text("Out at what total? 100 is usual")
    choices = [
        Choice(Text("One deal each"), chosen, note=Text("As many rounds as there are players")),
        _number(
            stage,
            Text("Rounds"),
            Text("The lowest total after that many rounds wins"),
            Text("How many rounds in all?"),
            range(1, 100),
            partial(chosen, "rounds"),
        ),
        _number(
            stage,
            Text("Minutes"),
            Text("When time is up, the round in play is the last"),
            Text("How many minutes in all?"),
            range(1, 1000),
            partial(chosen, "minutes"),
        ),
        _number(
            stage,
            Text("A limit"),
            Text("Whoever reaches it is out, and the last one in wins"),
            out_at,
            range(1, 1000),
            partial(chosen, "limit"),
        ),
    ]
    stage.open(Menu(stage, Text("How long a game?"), lambda: choices))


def _number(
    stage: Stage,
    label: Text,
    note: Text,
    prompt: Text,
    allowed: range,
    done: Callable[[int], None],
) -> Choice:
    return Choice(
        label, lambda: stage.open(NumberEntry(stage, label, prompt, allowed, done)), note=note
    )
