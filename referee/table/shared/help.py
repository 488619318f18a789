"""Help, as pages of captioned pictures. Each game supplies its own chapters."""

from typing import Final

from referee.batches import batched
from referee.messages.keys import NO, YES
from referee.messages.views import Face, Figure, HelpView, Hint, View
from referee.rules.cards import card_named
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text, Wording

Chapters = dict[Wording, list[Figure]]
_FIGURES_A_PAGE: Final = 4


def cards(names: str) -> tuple[Face, ...]:
    """The cards that the text names. An x is a card's back."""
    return tuple(map(card_named, names.split()))


class HelpBook(Scene):
    """The scene that shows help, a page at a time."""

    def __init__(self, stage: Stage, chapters: Chapters) -> None:
        super().__init__(stage)
        self._pages = [
            (title, page)
            for title, figures in chapters.items()
            for page in batched(figures, _FIGURES_A_PAGE)
        ]
        self._page = 1

    def view(self) -> View:
        count = len(self._pages)
        onward = Hint(YES, Text("next") if self._page < count else Text("done"))
        scene = HelpView(*self._pages[self._page - 1], f"{self._page}/{count}")
        return View(scene, (onward, Hint(f"1-{count}", Text("page")), Hint(NO, Text("back"))))

    def key(self, key: str) -> None:
        if key == YES and self._page < len(self._pages):
            self._page += 1
        elif key in (YES, NO):
            self.stage.back()
        elif key.isdigit() and 1 <= int(key) <= len(self._pages):
            self._page = int(key)
