"""A numbered menu."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import Final

from referee.messages.keys import NO, YES
from referee.messages.views import Badge, Face, Hint, Item, MenuView, View
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text, Wording

_DIGITS: Final = "123456789"
_MOST_WITH_NOTES: Final = 6  # on a page
_BACK: Final = Text("back")


@dataclass(frozen=True, slots=True)
class Choice:
    """One line of a menu, and what choosing it does."""

    label: Wording
    act: Callable[[], object]
    value: Wording = ""
    cards: tuple[Face, ...] = ()
    badge: Badge | None = None
    key: str | None = None  # instead of its place in the list; it is then on every page
    note: Wording = ""


class Menu(Scene):
    """A scene of numbered choices. It calls `choices` afresh, so it shows present values."""

    def __init__(
        self,
        stage: Stage,
        title: Wording,
        choices: Callable[[], Sequence[Choice]] = tuple,
        *text: Wording,
        back: Wording = _BACK,
    ) -> None:
        super().__init__(stage)
        self._title, self._choices, self._text, self._back = title, choices, text, back
        self._page = 0

    def view(self) -> View:
        page, pages = self._this_page()
        items = tuple(Item(k, c.label, c.value, c.cards, c.badge, c.note) for k, c in page.items())
        hints = [Hint(_spanning(list(page)), Text("choose"))] if page else []
        if pages > 1:
            hints.append(Hint(YES, Text("more")))
        if self.stage.scenes[0] is not self:
            hints.append(Hint(NO, self._back))
        counter = f"{self._page % pages + 1}/{pages}" if pages > 1 else ""
        return View(MenuView(self._title, items, self._text, counter), tuple(hints))

    def key(self, key: str) -> None:
        page, pages = self._this_page()
        if key in page:
            page[key].act()
        elif key == YES and pages > 1:
            self._page += 1
        elif key in (YES, NO):
            self.stage.back()

    def _this_page(self) -> tuple[dict[str, Choice], int]:
        choices = self._choices()
        placed = [choice for choice in choices if not choice.key]
        fixed = {choice.key: choice for choice in choices if choice.key}
        free = [digit for digit in _DIGITS if digit not in fixed]
        if any(choice.note for choice in placed):
            free = free[:_MOST_WITH_NOTES]
        pages = ceil(len(placed) / len(free)) if placed else 1
        page = dict(zip(free, placed[self._page % pages * len(free) :], strict=False))
        return page | fixed, pages


def _spanning(keys: list[str]) -> str:
    """The keys, with each run of three or more as a range."""
    spans = []
    for _, run in groupby(enumerate(sorted(keys)), lambda each: ord(each[1]) - each[0]):
        among = [key for _, key in run]
        spans += [f"{among[0]}-{among[-1]}"] if len(among) > 2 else among
    return " ".join(spans)
