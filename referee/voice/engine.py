"""The box's end of the process that renders clips."""

from typing import Final

from referee.errors import RefereeError
from referee.runtime.child_process import ChildProcess
from referee.text.wording import Text
from referee.voice.folder import VoiceFolder

_PATIENCE_S: Final = 120  # for one clip, on a Pi that has other work


class BrokenVoiceError(RefereeError):
    """Piper cannot use the voice. Its own `last_words` are for the log alone."""

    def __init__(self, folder: VoiceFolder, last_words: str) -> None:
        super().__init__(folder.breakage)
        self.last_words = last_words


class Engine:
    """A running speech engine. It holds hundreds of megabytes, so close it when it is idle."""

    def __init__(self, folder: VoiceFolder) -> None:
        if lack := folder.lack:
            raise RefereeError(lack)
        self._folder = folder
        self._child = ChildProcess("referee.voice.process", str(folder.model))
        self._child.be_patient(_PATIENCE_S)

    def render(self, text: str) -> bool:
        """Keep a clip of the text. Returns False if it cannot be said; raises if nothing can."""
        try:
            self._child.send(text)
            reply: bool | Text | str = self._child.receive()
        except (OSError, EOFError):
            reply = Text("the speech engine stopped answering; run `referee voice`")
        if isinstance(reply, str):
            raise BrokenVoiceError(self._folder, reply)
        if not isinstance(reply, bool):
            raise RefereeError(reply)
        return reply

    def interrupt(self) -> None:
        """Make `render` raise, from any thread."""
        self._child.hang_up()

    def close(self) -> None:
        self._child.close()
