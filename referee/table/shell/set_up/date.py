"""Keying the date, and asking about the evening when the box has been off without one."""

from collections.abc import Callable
from functools import partial
from typing import Final

from referee.messages.keys import NO, YES
from referee.messages.outputs import EveningSettled, SetDate
from referee.messages.views import EntryView, Hint, View
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Term, Text, When, Wording

_FORM: Final = "20__-__-__ __:__"
_PROMPTS: Final = (
    Text("Which year?"),
    Text("Which month, from 01 to 12?"),
    Text("Which day, from 01 to 31?"),
    Text("Which hour, from 00 to 23?"),
    Text("Which minute?"),
)
_DIGITS: Final = 2 * len(_PROMPTS)


def date_choice(stage: Stage) -> Choice:
    shown = When(stage.today.day) if stage.today.day else Term("the date", "not set")
    return Choice(Text("Date"), lambda: stage.open(_DateEntry(stage)), shown)


def settle_the_evening(stage: Stage, then: Callable[[], object]) -> None:
    """Go on to `then`, first asking whether this is a new evening if the box cannot tell."""
    last_play = None if stage.to_save else stage.last_play
    if last_play and stage.today.since.is_same_evening(last_play) is None:
        stage.open(_WhichEvening(stage, then))
    else:
        then()


class _WhichEvening(Menu):
    """The question whether the next game belongs with the last one."""

    def __init__(self, stage: Stage, then: Callable[[], object]) -> None:
        def settle(*, goes_on: bool) -> None:
            stage.last_play = None
            stage.emit(EveningSettled(goes_on))
            stage.back()
            then()

        def choices() -> list[Choice]:
            return [
                Choice(Text("A new evening"), partial(settle, goes_on=False)),
                Choice(Text("The same evening"), partial(settle, goes_on=True)),
                date_choice(stage),
            ]

        why = Text("The box was off, and cannot tell for how long.")
        super().__init__(stage, Text("Is this a new evening?"), choices, why)

    def view(self) -> View:
        view = super().view()
        return View(view.scene, (Hint(YES, Text("a new evening")), *view.hints))

    def key(self, key: str) -> None:
        super().key("1" if key == YES else key)


class _DateEntry(Scene):
    """The scene in which the date and the time are keyed, two digits to each part."""

    _digits = ""
    _error: Wording = ""

    def view(self) -> View:
        hints = [Hint(NO, Text("erase") if self._digits else Text("back"))]
        if len(self._digits) < _DIGITS:
            prompt, first = _PROMPTS[len(self._digits) // 2], Hint("0-9", Text("number"))
        else:
            prompt, first = When(self._keyed), Hint(YES, Text("done"))
        scene = EntryView(Text("Date and time"), prompt, self._keyed.split("_")[0], self._error)
        return View(scene, (first, *hints))

    def key(self, key: str) -> None:
        digits, self._error = self._digits, ""
        if key.isdigit() and len(digits) < _DIGITS:
            self._add(key)
        elif key == NO and digits:
            self._digits = digits[:-1]
        elif key == NO:
            self.stage.back()
        elif key == YES and len(digits) == _DIGITS:
            self.stage.emit(SetDate(self._keyed))
            self.stage.back()
            self.stage.notify(Text("The box knows the date until it is switched off"))

    @property
    def _keyed(self) -> str:
        return _FORM.replace("_", "{}").format(*self._digits.ljust(_DIGITS, "_"))

    def _add(self, digit: str) -> None:
        """Take the digit, unless it ends a part with a number that cannot be."""
        digits = self._digits + digit
        *earlier, last = (int(digits[at : at + 2]) for at in range(0, len(digits), 2))
        if len(digits) % 2 or last in (allowed := _allowed(earlier)):
            self._digits = digits
        else:
            self._digits = digits[:-2]
            least, most = f"{allowed[0]:02}", allowed[-1]
            self._error = Text("Key a number from {least} to {most}", least=least, most=most)


def _allowed(earlier: list[int]) -> range:
    """What the next part may be, after these."""
    if len(earlier) == 2:
        year, month = earlier
        days = 28 + (year % 4 == 0) if month == 2 else 30 if month in (4, 6, 9, 11) else 31
        return range(1, days + 1)
    return {0: range(100), 1: range(1, 13), 3: range(24), 4: range(60)}[len(earlier)]
