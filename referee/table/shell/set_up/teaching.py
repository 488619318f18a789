"""Showing the camera a deck's jokers and odd courts, so that it knows them from then on."""

from collections import Counter
from typing import Final

from referee.messages.inputs import Input, Previewed
from referee.messages.keys import NO, YES
from referee.messages.outputs import TeachCard
from referee.messages.settings import Bounds
from referee.messages.views import CameraView, Hint, View
from referee.rules.card_words import rank_index
from referee.table.ui.confirm import confirm
from referee.table.ui.entry import card_for
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text, joined, listed

_HINTS: Final = (
    Hint("1", Text("joker")),
    Hint("A", Text("ace")),
    Hint("B C D", Text("J Q K")),
    Hint(NO, Text("forget all")),
    Hint(YES, Text("done")),
)
_TAUGHT_KEYS: Final = frozenset("1ABCD")
_HOW: Final = Text("Lay one card alone inside the frame, and key what it is.")


class Teaching(Scene):
    """The scene in which the card under the camera is given its rank. It opens over `Aiming`."""

    def __init__(self, stage: Stage, seen: Previewed, area: Bounds) -> None:
        super().__init__(stage)
        self._seen, self._area = seen, area

    def view(self) -> View:
        seen = self._seen
        counts = Counter(map(rank_index, seen.taught)).items()
        names = [name if count == 1 else joined(" ×", (name, str(count))) for name, count in counts]
        taught = (
            Text("Taught: {cards}", cards=listed(names))
            if names
            else Text("No card has been taught.")
        )
        scene = CameraView(seen.us, self._area, seen.marks, seen.refusals, teaching=(_HOW, taught))
        return View(scene, _HINTS)

    def hear(self, heard: Input) -> None:
        if isinstance(heard, Previewed):
            self._seen = heard

    def key(self, key: str) -> None:
        stage = self.stage
        if key == NO and self._seen.taught:
            forget = TeachCard(None)
            confirm(
                stage,
                Text("Forget every taught card?"),
                yes=Text("forget"),
                act=lambda: stage.emit(forget),
            )
        elif key in (YES, NO):
            stage.back()
        elif key in _TAUGHT_KEYS and (card := card_for(key, jokers=True)):
            stage.emit(TeachCard(card.rank))
