"""Choosing the language, by a way that needs none."""

from functools import partial
from typing import Final

from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.text.wording import LanguageName, Text

_LANGUAGE: Final = Text("Language")
_CODES_SHOWN: Final = 4


def language_choice(stage: Stage) -> Choice:
    """The way to the languages. It has one key everywhere, and shows codes that anyone can read."""
    codes = " ".join(stage.capabilities.languages[:_CODES_SHOWN]).upper()
    return Choice(_LANGUAGE, partial(_open_languages, stage), codes, key="9")


def _open_languages(stage: Stage) -> None:
    def choose(code: str) -> None:
        stage.remember(language=code)
        stage.back()

    choices = [
        Choice(LanguageName(code), partial(choose, code), code.upper())
        for code in stage.capabilities.languages
    ]
    stage.open(Menu(stage, _LANGUAGE, lambda: choices))
