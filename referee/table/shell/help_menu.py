"""The choice of which game's help to read."""

from functools import partial
from typing import Final

from referee.messages.views import Face
from referee.table.ratatat.help import ratatat_help
from referee.table.ratscrew.help import ratscrew_help
from referee.table.shared.help import HelpBook, cards
from referee.table.shared.titles import TITLES
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.text.wording import Text

EMBLEMS: Final[dict[str, tuple[Face, ...]]] = {"ratscrew": cards("7H KS 7C"), "ratatat": (0, 3, 9)}


def open_help(stage: Stage) -> None:
    settings = stage.settings
    ratscrew = settings.ratscrew.for_source(settings.source or stage.capabilities.usual_source)
    books = {"ratscrew": ratscrew_help(ratscrew), "ratatat": ratatat_help(settings.ratatat)}

    def read(game: str) -> None:
        stage.open(HelpBook(stage, books[game]))

    choices = [Choice(TITLES[game], partial(read, game), cards=EMBLEMS[game]) for game in books]
    stage.open(Menu(stage, Text("How to play"), lambda: choices))
