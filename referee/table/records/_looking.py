"""Waiting for the store. The keys still work, however long the disk takes."""

from collections.abc import Callable
from typing import Generic, TypeVar, cast

from referee.table._inputs import FromStore, Input
from referee.table._keys import NO
from referee.table._menu import Menu
from referee.table._outputs import Asked
from referee.table._stage import Scene, Stage
from referee.table._views import Hint, MenuView, View
from referee.table.records._replies import Found, NotFound, Query

Answer = TypeVar("Answer")


def look_up(stage: Stage, query: Query[Answer], then: Callable[[Answer], object]) -> None:
    stage.open(_Looking(stage, query, then))
    stage.emit(Asked(query))


class _Looking(Scene, Generic[Answer]):
    def __init__(
        self, stage: Stage, query: Query[Answer], then: Callable[[Answer], object]
    ) -> None:
        super().__init__(stage)
        self._query, self._then = query, then

    def view(self) -> View:
        return View(MenuView("History", text=("Looking…",)), (Hint(NO, "back"),))

    def key(self, key: str) -> None:
        if key == NO:
            self.stage.back()

    def hear(self, heard: Input) -> None:
        match heard:
            case FromStore(_, Found(self._query, answer)):
                self.stage.back()
                self._then(cast(Answer, answer))
            case FromStore(_, NotFound(self._query, why)):
                self.stage.back()
                self.stage.open(Menu(self.stage, "History", tuple, why))
