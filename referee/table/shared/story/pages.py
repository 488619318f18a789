"""Pages of awards, records and scoreboards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Final

from referee.batches import batched
from referee.messages.keys import NO, YES
from referee.messages.queries import AddUp, Records
from referee.messages.views import LIST_ROWS, AwardsView, Epilogue, Hint, ListView, View
from referee.table.shared.story.lists import how_many, record_lists
from referee.table.shared.story.scoreboards import scoreboard
from referee.table.ui.menu import Menu
from referee.table.ui.stage import Scene, Stage
from referee.table.ui.store_request import look_up
from referee.text.wording import Text, Wording

_AWARDS: Final = 5


def open_records(stage: Stage, *, evening: bool) -> None:
    heading = Text("The evening") if evening else Text("Records")

    def show(records: Records) -> None:
        lists = *(scoreboard(records) if evening else ()), *record_lists(records, heading)
        # The count is of both games, whichever the page is about.
        in_all = Text("In all: {games}", games=how_many(records))
        open_lists(stage, heading, [replace(v, text=(*v.text, in_all)) for v in lists])

    look_up(stage, AddUp(evening), show)


def open_lists(stage: Stage, heading: Wording, lists: Iterable[ListView]) -> None:
    pages = [
        replace(whole, rows=rows) for whole in lists for rows in batched(whole.rows, LIST_ROWS)
    ]
    nothing = Text("Nothing yet. Name the seats before a game, because guests hold no records.")
    stage.open(_Pages(stage, pages) if pages else Menu(stage, heading, tuple, nothing))


def open_awards(stage: Stage, told: Epilogue) -> None:
    pages = [AwardsView(replace(told, awards=awards)) for awards in batched(told.awards, _AWARDS)]
    nothing = Text("Nobody earned one in this game.")
    stage.open(_Pages(stage, pages) if pages else Menu(stage, Text("Awards"), tuple, nothing))


class _Pages(Scene):
    """The scene that turns pages."""

    def __init__(self, stage: Stage, pages: Sequence[ListView | AwardsView]) -> None:
        super().__init__(stage)
        self._pages, self._at = pages, 0

    def view(self) -> View:
        page, back = self._pages[self._at], Hint(NO, Text("back"))
        if len(self._pages) == 1:
            return View(page, (back,))
        page = replace(page, page=f"{self._at + 1}/{len(self._pages)}")
        return View(page, (Hint(YES, Text("more")), back))

    def key(self, key: str) -> None:
        if key == YES:
            self._at = (self._at + 1) % len(self._pages)
        elif key == NO:
            self.stage.back()
