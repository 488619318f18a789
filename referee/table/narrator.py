"""The narrator, which reads each screen aloud for a player who cannot see it or read it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Final

from referee.messages.keys import AGAIN
from referee.messages.speech import Phrase, ReadOut, Say, Verbosity
from referee.messages.views import Hint, MenuView, View
from referee.table.reading import Reading, key_line, keys_of, reading_of
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text, Wording

_PRESSES_TO_BEGIN: Final = 3  # so that a stray key never sets the box talking
_SPARED_US: Final = 1_500_000  # for this long, a reading does not cut off what a scene has said


class Narrator:
    """Says the whole of a new screen, and after that only what changes on it."""

    def __init__(self, stage: Stage, view: Callable[[], View]) -> None:
        self._stage, self._view = stage, view
        self._screen: tuple[Scene, type] | None = None  # None until a screen has been read
        self._read = Reading(())
        self._notices: tuple[Wording, ...] = ()
        self._again_key: str | None = AGAIN  # the one that the listener knows of
        self._news: list[Say] = []  # what the scenes have said, from the last thing that cut in
        self._spared_us = 0
        self._presses = 0
        self._keyed = self._pressed = self._asked_again = False

    @property
    def again_key(self) -> str | None:
        """The key that says it all again: the first of the scene's that has no other job."""
        taken = keys_of(self._view())
        return next((key for key in self._stage.scenes[-1].again_keys if key not in taken), None)

    def takes(self, key: str) -> bool:
        """Hear a key before the scene does. Returns whether it was for the narrator."""
        stage = self._stage
        if stage.settings.reads_screens:
            self._keyed, self._asked_again = True, key == self.again_key
            return self._asked_again
        in_a_menu = key == AGAIN and isinstance(self._view().scene, MenuView)
        self._presses = self._presses + 1 if in_a_menu else 0
        if self._presses == _PRESSES_TO_BEGIN:
            self._presses = 0
            stage.remember(verbosity=Verbosity.SCREENS, muted=False)
        return False

    def pressed(self) -> None:
        """Note a slap or a typed letter, whose effect on the screen is to be told at once."""
        self._pressed = True

    def hear(self, outputs: Iterable[object]) -> None:
        """Note what the scenes have said for themselves."""
        for output in outputs:
            if isinstance(output, Say) and output.wording:
                self._news = [*(self._news if output.waits else ()), output]
                self._spared_us = self._stage.now_us + _SPARED_US

    def follow(self) -> None:
        """Say whatever is new on the screen."""
        if not self._stage.settings.reads_screens:
            self._screen, self._notices, self._again_key, self._news = None, (), AGAIN, []
        elif self._asked_again:
            self._say_again()
        else:
            self._say_what_is_new()
        self._keyed = self._pressed = self._asked_again = False

    def _say_what_is_new(self) -> None:
        view, top = self._view(), self._stage.scenes[-1]
        reading, screen = reading_of(view), (top, type(view.scene))
        spared, is_new = self._stage.now_us < self._spared_us, screen != self._screen
        if is_new:
            lines = [*reading.main, reading.keyed, *reading.keys, self._new_again_key(view)]
            self._news = self._news if spared else []
        else:
            lines = [] if top.commentated else self._changes(reading)
        waits = spared or not (is_new or self._keyed or (self._pressed and any(lines)))
        if self._screen is None:  # this is rendered ahead, so it covers the engine's start
            self._stage.emit(Say(Phrase.READING()))
            waits = True
        self._say([*(each for each in view.notices if each not in self._notices), *lines], waits)
        self._screen, self._notices = screen, view.notices
        self._read = Reading(()) if top.commentated else reading

    def _changes(self, reading: Reading) -> list[Wording]:
        read = *self._read.main, *self._read.keys
        lines = [line for line in (*reading.main, *reading.keys) if line not in read]
        if (keyed := reading.keyed) == self._read.keyed:
            return lines
        return [keyed[-1:], keyed if keyed[1:] else "", *lines]  # a lone letter is soonest ready

    def _new_again_key(self, view: View) -> Wording:
        before, self._again_key = self._again_key, (key := self.again_key)
        if key is None or key in (before, AGAIN):
            return ""
        return key_line(Hint(key, Text("say it again")), view.device)

    def _say_again(self) -> None:
        stage, view = self._stage, self._view()
        if self._news:  # unannounced, a name or a card would pass for a new one
            stage.emit(Say(Phrase.AGAIN()))
        for sentence in self._news:
            stage.emit(replace(sentence, waits=True))
        reading = reading_of(view)
        lines = *reading.main, reading.keyed, *reading.details, *reading.keys, *view.notices
        self._say(lines, waits=bool(self._news))

    def _say(self, lines: Iterable[Wording], waits: bool) -> None:
        if said := tuple(filter(None, lines)):
            self._stage.emit(ReadOut(said, waits))
