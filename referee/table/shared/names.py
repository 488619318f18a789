"""Choosing a player: a known name, or a new one spelt as on a telephone."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import pairwise
from typing import Final

from referee.messages.keys import NO, YES, KeyDevice
from referee.messages.settings import LONGEST_NAME
from referee.messages.views import EntryView, Hint, View
from referee.rules.players import is_among, shows, tidy_name
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Term, Text, Wording

# Each letter with its accents, the commonest first. Key C steps through them in any language.
_ACCENTED: Final = (
    "aáàäâãåæąă cçćč dđďð eéèëêęěė gğ iíìïî\u0131 lłľ nñńň oóòöôõøœő rř sßśšşș tþťț uúùüûůű yýÿ "
    "zźżž AÁÀÄÂÃÅÆĄĂ CÇĆČ DĐĎÐ EÉÈËÊĘĚĖ GĞ IÍÌÏÎİ LŁĽ NÑŃŇ OÓÒÖÔÕØŒŐ RŘ SŚŠŞȘ TÞŤȚ UÚÙÜÛŮŰ YÝŸ ZŹŻŽ"
)
_NEXT_ACCENT: Final = dict(pair for row in _ACCENTED.split() for pair in pairwise(row + row[0]))
_SPACE: Final = Term("between words", "space")
_SAME_LETTER_US: Final = 1_000_000


def know(stage: Stage, *names: str) -> None:
    """Add any new names after the known players, who so keep their numbers."""
    known = stage.settings.players
    stage.remember(players=(*known, *(name for name in names if not is_among(name, known))))


class NameEntry(Scene):
    """The scene in which a name is spelt.

    On a keyboard, a name that begins with a letter is kept just as it is typed, digits and all.
    """

    def __init__(
        self, stage: Stage, title: Wording, taken: Collection[str], done: Callable[[str], object]
    ) -> None:
        super().__init__(stage)
        self._title, self._taken, self._done = title, taken, done
        self._name = ""
        self._error: Wording = ""
        self._typing = False
        self._last: tuple[str, int, int] | None = None  # the key, its place in the row, and when

    @property
    def _letters(self) -> Mapping[str, str]:
        return self.stage.key_letters

    def view(self) -> View:
        hints = [Hint(YES, Text("done")), Hint(NO, Text("erase") if self._name else Text("back"))]
        legend = tuple(Hint(key, row.strip() or _SPACE) for key, row in self._letters.items())
        if self._typing and self._name:
            prompt, legend = Text("Type the name"), ()
        else:
            prompt = Text("Press a key until its letter shows")
            if self._name:
                hints[:0] = (
                    Hint("A", Text("next letter")),
                    Hint("B", Text("capital")),
                    Hint("C", Text("accent")),
                )
            elif self.stage.capabilities.keys is KeyDevice.KEYBOARD:
                prompt = Text("Press a key until its letter shows, or just type")
        return View(EntryView(self._title, prompt, self._name, self._error, legend), tuple(hints))

    def typed(self, text: str) -> bool:
        if not self._name:
            self._typing = text not in self._letters
        if text in (YES, NO) or (not self._typing and text.upper() in (*self._letters, *"ABC")):
            return False
        self._last, self._error = None, ""
        self._add(text)
        return True

    def press(self, button: int, us: int) -> None:
        if not self._typing:  # on a keyboard, some letters are slap buttons too
            super().press(button, us)

    def key(self, key: str) -> None:
        last, self._last, self._error = self._last, None, ""
        if key in self._letters:
            self._tap(key, last)
        elif key == "B":
            self._change_last(_in_the_other_case)
        elif key == "C":
            self._change_last(_with_the_next_accent)
        elif key == NO and self._name:
            self._name = self._name[:-1]
        elif key == NO:
            self.stage.back()
        elif key == YES:
            self._finish(" ".join(self._name.split()))

    def _tap(self, key: str, last: tuple[str, int, int] | None) -> None:
        now_us, place, self._typing = self.stage.now_us, 0, False
        row = self._letters[key] + key
        if last and last[0] == key and now_us - last[2] < _SAME_LETTER_US:
            self._name, place = self._name[:-1], (last[1] + 1) % len(row)
        begins_a_word = self._name[-1:] in ("", " ", "-")
        if self._add(_capital(row[place]) if begins_a_word else row[place]):
            self._last = key, place, now_us

    def _change_last(self, change: Callable[[str], str]) -> None:
        self._name = self._name[:-1] + change(self._name[-1:])

    def _add(self, letter: str) -> bool:
        if len(self._name) >= LONGEST_NAME:
            self._error = Text("A name has at most {number} letters", number=LONGEST_NAME)
            return False
        self._name += letter
        return True

    def _finish(self, name: str) -> None:
        if not shows(name):
            self._error = Text("Spell a name first")
        elif is_among(name, self._taken):
            self._error = Text("The name {name} is taken", name=name)
        else:
            self.stage.back()
            self._done(tidy_name(name))


def _capital(letter: str) -> str:
    """The letter as it begins a name. Georgian has no such form, and ß would become two letters."""
    return letter.title() if len(letter.title()) == 1 else letter


def _in_the_other_case(letter: str) -> str:
    return letter.lower() if letter.isupper() else _capital(letter)


def _with_the_next_accent(letter: str) -> str:
    return _NEXT_ACCENT.get(letter, letter)


def choose_name(
    stage: Stage,
    title: Wording,
    taken: Collection[str],
    done: Callable[[str], object],
    *more: Choice,
    swaps: Collection[str] = (),
) -> None:
    """Open a menu of the known players. It closes before `done` is called.

    Everyone is listed, so that each always has the same key. A name that is `taken` is refused,
    unless it is one that `swaps` seats when it is chosen.
    """

    def chosen(name: str) -> None:
        if is_among(name, taken) and not is_among(name, swaps):
            stage.refuse(Text("{name} is already in this game", name=name))
            return
        name = next((known for known in stage.settings.players if is_among(known, [name])), name)
        know(stage, name)
        stage.back()
        done(name)

    def known(name: str) -> Choice:
        state = Text("swap seats") if is_among(name, swaps) else Text("seated")
        return Choice(name, partial(chosen, name), state if is_among(name, taken) else "")

    def spell() -> None:
        stage.open(NameEntry(stage, title, taken, chosen))

    choices = [
        *map(known, stage.settings.players),
        Choice(Text("A new name"), spell, key="A"),
        *more,
    ]
    stage.open(Menu(stage, title, lambda: choices))
