"""The box's version, and what `referee check` finds, for a box with no keyboard."""

from functools import partial
from typing import Final

from referee import __version__
from referee.messages.check import Finding, Verdict
from referee.messages.inputs import Checked, Input
from referee.messages.outputs import RunCheck
from referee.messages.views import View
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.text.wording import Plural, Term, Text, Wording

_TOPICS: Final = {
    "config": Text("Configuration"),
    "pins": Text("Pins"),
    "boot": Text("Boot files"),
    "screen": Text("Screen"),
    "keys": Text("Keys"),
    "sound": Text("Sound"),
    "voice": Text("Voice"),
    "reader": Text("Card reader"),
    "camera": Text("Camera"),
    "data": Text("Stored games"),
    "power": Text("Power supply"),
}
_THE_CHECK: Final = Text("The check")
_VERDICTS: Final = {
    Verdict.FAULT: Term("what a check found", "fault"),
    Verdict.NOTE: Term("what a check found", "note"),
}


class About(Menu):
    """The scene that runs the check, and lists its faults and then its notes."""

    def __init__(self, stage: Stage) -> None:
        self._found: list[tuple[str, Finding]] | None = None
        super().__init__(stage, Text("Version {number}", number=__version__), self._findings)
        stage.emit(RunCheck())

    def view(self) -> View:
        self._text = (self._result(),)
        return super().view()

    def hear(self, heard: Input) -> None:
        if isinstance(heard, Checked):
            self._found = [
                (topic, finding)
                for verdict in _VERDICTS
                for topic, finding in heard.findings
                if finding.verdict is verdict
            ]

    def _result(self) -> Wording:
        if self._found is None:
            return Text("Checking the box…")
        if faults := sum(finding.verdict is Verdict.FAULT for _, finding in self._found):
            return Plural(
                "The check found {count} fault.", "The check found {count} faults.", faults
            )
        return Text("The check found no fault.")

    def _findings(self) -> list[Choice]:
        choices = []
        for topic, finding in self._found or ():
            title = _TOPICS.get(topic, _THE_CHECK)
            show = partial(self._show, title, finding)
            choices.append(Choice(title, show, _VERDICTS[finding.verdict]))
        return choices

    def _show(self, title: Wording, finding: Finding) -> None:
        text = [finding.says]
        if finding.advice:
            text.append(Text("Remedy: {advice}", advice=finding.advice))
        self.stage.open(Menu(self.stage, title, tuple, *text))
