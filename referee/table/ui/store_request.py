"""A request to the store, and the scene that waits for it. Its keys work, however slow the disk."""

from collections.abc import Callable
from typing import Generic, TypeVar, cast

from referee.messages.inputs import FromStore, Input
from referee.messages.keys import NO
from referee.messages.outputs import StoreQuery
from referee.messages.queries import Found, NotFound, Query
from referee.messages.views import Hint, MenuView, View
from referee.table.ui.menu import Menu
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text

Answer = TypeVar("Answer")


def look_up(stage: Stage, query: Query[Answer], then: Callable[[Answer], object]) -> None:
    stage.open(_Waiting(stage, query, then))
    stage.emit(StoreQuery(query))


class _Waiting(Scene, Generic[Answer]):
    """The scene that is shown until the store answers a query."""

    def __init__(
        self, stage: Stage, query: Query[Answer], then: Callable[[Answer], object]
    ) -> None:
        super().__init__(stage)
        self._query, self._then = query, then

    def view(self) -> View:
        return View(MenuView(Text("History"), text=(Text("Looking…"),)), (Hint(NO, Text("back")),))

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
                self.stage.open(Menu(self.stage, Text("History"), tuple, why))
