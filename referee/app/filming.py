"""Records games under the camera: a clip, the game time of each frame, and the game's tape."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from referee.errors import RefereeError
from referee.messages.inputs import Status
from referee.messages.outputs import Film, GameBegan, GameResumed, Taped
from referee.messages.problems import NOT_RECORDING
from referee.store.tape.file import TapeFile
from referee.vision.camera import Camera


class ClipRecorder:
    """The listener that starts and stops the camera's clip, and writes a tape of the same name."""

    name = "recording"
    hears = GameBegan | GameResumed | Taped | Film
    may_block = True

    def __init__(self, camera: Camera, folder: Path, report: Callable[[Status], None]) -> None:
        self._camera, self._folder, self._report = camera, folder, report
        self._unwritten: list[GameBegan | GameResumed | Taped] = []  # the game in play, so far
        self._clip: Path | None = None
        self._tape: TapeFile | None = None

    def take(self, output: GameBegan | GameResumed | Taped | Film) -> None:
        match output:
            case GameBegan() | GameResumed():
                self.close()
                self._unwritten = [output]
            case Taped():
                (self._tape.take if self._tape else self._unwritten.append)(output)
            case Film(None):
                self.close()
            case Film(int(origin_us)):
                try:
                    self._camera.start_recording(self._clip or self._begin(), origin_us)
                except RefereeError as error:
                    self._report(Status(NOT_RECORDING, error.wording))

    def close(self) -> None:
        self._camera.stop_recording()
        if self._tape:
            self._tape.close()
        self._unwritten, self._clip, self._tape = [], None, None

    def _begin(self) -> Path:
        clip = self._folder / time.strftime("%Y%m%d-%H%M%S.avi")
        with suppress(OSError):  # making the tape says what is wrong
            self._folder.mkdir(parents=True, exist_ok=True)
        self._tape = TapeFile(clip.with_suffix(".jsonl"))
        for output in self._unwritten:
            self._tape.take(output)
        self._clip = clip
        return clip
