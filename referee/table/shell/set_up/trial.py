"""The trial that ends the camera's set-up: a few cards are laid, and read as they are in play."""

from enum import Enum, auto
from typing import Final

from referee.messages.inputs import Input, Previewed
from referee.messages.keys import NO, YES
from referee.messages.problems import CAMERA_OUT
from referee.messages.views import CameraView, Hint, MenuView, TrialView, View
from referee.table.shell.set_up.trial_findings import TRIAL_CARDS, Findings
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Plural, Text

_AGAIN: Final = "1"


class _Step(Enum):
    CLEARING = auto()
    LAYING = auto()
    CHECKING = auto()  # the box cannot know by itself that it read the right cards
    OVER = auto()


_ASKS: Final = {
    _Step.CLEARING: (
        Plural(
            "Take {count} card, and clear the table.",
            "Take {count} cards, and clear the table.",
            TRIAL_CARDS,
        ),
        Text("Have an ace, a jack, a queen and a king among them."),
    ),
    _Step.LAYING: (Text("Lay them face up, one on another, as fast as you play."),),
    _Step.CHECKING: (Text("Pick the pile up. Are these the cards that you laid?"),),
}
_HINTS: Final = {
    _Step.CLEARING: (Hint(YES, Text("begin")), Hint(NO, Text("back"))),
    _Step.LAYING: (Hint(YES, Text("I have laid them all")), Hint(NO, Text("back"))),
    _Step.CHECKING: (Hint(YES, Text("all are right")), Hint(NO, Text("one is wrong"))),
    _Step.OVER: (
        Hint(_AGAIN, Text("try again")),
        Hint(NO, Text("aim the camera")),
        Hint(YES, Text("done")),
    ),
}


class Trial(Scene):
    """The scene that says whether this table, light and deck will do. It opens over `Aiming`."""

    def __init__(self, stage: Stage, seen: Previewed) -> None:
        super().__init__(stage)
        self._seen, self._step, self._findings = seen, _Step.CLEARING, Findings()

    def view(self) -> View:
        step, findings, seen = self._step, self._findings, self._seen
        if step is _Step.OVER:
            verdict, reasons = findings.verdict()
            return View(MenuView(verdict, text=reasons), _HINTS[step])
        trial = TrialView(_ASKS[step], tuple(findings.cards), TRIAL_CARDS)
        area = self.stage.settings.camera_area
        return View(CameraView(seen.us, area, (), (), trial=trial), _HINTS[step])

    def hear(self, heard: Input) -> None:
        if isinstance(heard, Previewed):
            self._seen = heard
        if self._step is _Step.LAYING:
            self._findings.hear(heard)

    def key(self, key: str) -> None:
        stage, step = self.stage, self._step
        if step is _Step.CHECKING and key in (YES, NO):
            self._findings.misread = key == NO
            self._go_on(_Step.OVER, key)
        elif key == NO:
            stage.back()
        elif step is _Step.CLEARING and key == YES:
            self._findings = Findings(outage=stage.problems.get(CAMERA_OUT))
            self._go_on(_Step.LAYING, key)
        elif step is _Step.LAYING and key == YES:
            self._go_on(_Step.OVER if self._findings.faults() else _Step.CHECKING, key)
        elif step is _Step.OVER and key == _AGAIN:
            self._step, self._findings = _Step.CLEARING, Findings()
        elif step is _Step.OVER and key == YES:
            stage.home()

    def _go_on(self, step: _Step, key: str) -> None:
        self._step = step
        self.stage.answered(key)
