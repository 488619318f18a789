"""The History menu, and the pages of records."""

from dataclasses import replace
from functools import partial
from typing import Final

from referee.messages._keys import NO, YES
from referee.messages._queries import AddUp, Records
from referee.messages._views import Hint, ListView, View
from referee.table._menu import Choice, Menu
from referee.table._stage import Scene, Stage
from referee.table.records._games import open_games
from referee.table.records._lists import how_many, record_lists
from referee.table.records._looking import look_up
from referee.table.records._players import Players

_ROWS: Final = 8


def open_history(stage: Stage) -> None:
    def records(heading: str, query: AddUp) -> Choice:
        return Choice(heading, partial(look_up, stage, query, partial(_show, stage, heading)))

    choices = [
        Choice("Past games", partial(open_games, stage)),
        records("The evening", AddUp(evening=True)),
        records("Records", AddUp()),
        Choice("Players", lambda: look_up(stage, AddUp(), lambda r: stage.open(Players(stage, r)))),
        Choice("Deleted games", partial(open_games, stage, deleted=True)),
    ]
    stage.open(Menu(stage, "History", lambda: choices))


def _show(stage: Stage, heading: str, records: Records) -> None:
    pages = [
        replace(whole, rows=whole.rows[at : at + _ROWS], text=(*whole.text, how_many(records)))
        for whole in record_lists(records, heading)
        for at in range(0, len(whole.rows), _ROWS)
    ]
    nothing = "Nothing yet: play a game first."
    stage.open(_Pages(stage, pages) if pages else Menu(stage, heading, tuple, nothing))


class _Pages(Scene):
    """The scene that pages through lists of records."""

    def __init__(self, stage: Stage, pages: list[ListView]) -> None:
        super().__init__(stage)
        self._pages, self._at = pages, 0

    def view(self) -> View:
        page, back = self._pages[self._at], Hint(NO, "back")
        if len(self._pages) == 1:
            return View(page, (back,))
        page = replace(page, page=f"{self._at + 1}/{len(self._pages)}")
        return View(page, (Hint(YES, "more"), back))

    def key(self, key: str) -> None:
        if key == YES:
            self._at = (self._at + 1) % len(self._pages)
        elif key == NO:
            self.stage.back()
