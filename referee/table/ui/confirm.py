"""Questions that say what is about to change, and wait for a yes."""

from collections.abc import Callable, Mapping
from typing import Final, NamedTuple

from referee.messages.keys import NO, YES
from referee.messages.views import Hint, MenuView, View
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text, Wording

REDO: Final = "A"


class Proposal(NamedTuple):
    """A change to the record: its words, and the call that makes it."""

    what: Wording
    act: Callable[[], object]


class _Confirming(Scene):
    """A question that only its own keys answer. It closes, and then makes the change."""

    def __init__(self, stage: Stage, scene: MenuView, answers: Mapping[str, Proposal]) -> None:
        super().__init__(stage)
        self._scene, self._answers = scene, answers

    def view(self) -> View:
        hints = (Hint(key, answer.what) for key, answer in self._answers.items())
        return View(self._scene, (*hints, Hint(NO, Text("back"))))

    def key(self, key: str) -> None:
        if key in self._answers:
            self.stage.back()
            self._answers[key].act()
        elif key == NO:
            self.stage.back()


def offer(stage: Stage, title: Wording, *text: Wording, answers: Mapping[str, Proposal]) -> None:
    """Offer several changes, each on its own key."""
    stage.open(_Confirming(stage, MenuView(title, text=text), answers))


class _Undoing(_Confirming):
    """The question about an undo. One key too many opens it, so play goes on through it."""

    def key(self, key: str) -> None:
        super().key(key)
        if key not in (YES, NO, REDO):
            self.stage.back()
            self.stage.scenes[-1].key(key)


def confirm(
    stage: Stage, title: Wording, *text: Wording, yes: Wording, act: Callable[[], object]
) -> None:
    offer(stage, title, *text, answers={YES: Proposal(yes, act)})


def ask_to_undo(stage: Stage, undo: Proposal | None, redo: Proposal | None) -> None:
    """Say what would be undone, and offer to put back what was undone last."""
    answers, text = {}, []
    if undo:
        answers[YES] = Proposal(Text("undo it"), undo.act)
        text.append(undo.what)
    if redo:
        answers[REDO] = Proposal(Text("redo"), redo.act)
        text.append(Text("Or redo what was undone: {what}", what=redo.what) if undo else redo.what)
    if answers:
        title = Text("Undo this?") if undo else Text("Redo this?")
        stage.open(_Undoing(stage, MenuView(title, text=tuple(text)), answers))
    else:
        stage.notify(Text("There is nothing to undo"))
