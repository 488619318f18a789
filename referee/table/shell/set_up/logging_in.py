"""The owner's way to a login prompt, since the box has the only console."""

from typing import Final

from referee.messages.keys import NO
from referee.messages.outputs import QuitToLogin
from referee.messages.views import Hint, MenuView, View
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text

_WORD: Final = "login"


class LoggingIn(Scene):
    """Stops the box for a typed word, because a keypad alone could not come back from a prompt."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._typed = ""

    def view(self) -> View:
        text = (
            Text("This stops the referee, and asks for the Pi's user name and password."),
            Text("To come back, press Ctrl+Alt+Delete."),
            Text("Plug a keyboard in, and type the word {word}:", word=_WORD),
            f"{self._typed}_",
        )
        return View(MenuView(Text("Log in"), text=text), (Hint(NO, Text("back")),))

    def typed(self, text: str) -> bool:
        if not text.isalpha():
            return False
        tries = self._typed + text.lower(), text.lower()
        self._typed = next(filter(_WORD.startswith, tries), "")
        if self._typed == _WORD:
            self.stage.emit(QuitToLogin())
        return True

    def key(self, key: str) -> None:
        if key == NO:
            self.stage.back()
