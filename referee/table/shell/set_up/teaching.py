"""Showing the camera a deck's jokers and odd courts, so that it knows them from then on."""

from collections import Counter
from typing import Final

from referee.messages.inputs import Input, Previewed
from referee.messages.keys import NO, YES
from referee.messages.outputs import TeachCard
from referee.messages.views import CameraView, Hint, View
from referee.table.ui.confirm import confirm
from referee.table.ui.entry import card_for
from referee.table.ui.stage import Scene, Stage
from referee.text.plain_english import listed

_HINTS: Final = (
    Hint("1", "joker"),
    Hint("A", "ace"),
    Hint("B C D", "J Q K"),
    Hint(NO, "forget all"),
    Hint(YES, "done"),
)
_TAUGHT_KEYS: Final = frozenset("1ABCD")
_HOW: Final = "Lay one card alone inside the frame, and key what it is."


class Teaching(Scene):
    """The scene in which the card under the camera is given its rank. It opens over `Aiming`."""

    def __init__(self, stage: Stage, seen: Previewed) -> None:
        super().__init__(stage)
        self._seen = seen

    def view(self) -> View:
        seen = self._seen
        counts = Counter(seen.taught).items()
        names = [name if count == 1 else f"{name} ×{count}" for name, count in counts]
        taught = f"Taught: {listed(names)}" if names else "No card has been taught."
        area = self.stage.settings.camera_area
        scene = CameraView(seen.us, area, seen.marks, seen.refusals, teaching=(_HOW, taught))
        return View(scene, _HINTS)

    def hear(self, heard: Input) -> None:
        if isinstance(heard, Previewed):
            self._seen = heard

    def key(self, key: str) -> None:
        stage = self.stage
        if key == NO and self._seen.taught:
            forget = TeachCard(None)
            confirm(
                stage, "Forget every taught card?", yes="forget", act=lambda: stage.emit(forget)
            )
        elif key in (YES, NO):
            stage.back()
        elif key in _TAUGHT_KEYS and (card := card_for(key, jokers=True)):
            stage.emit(TeachCard(card.rank))
