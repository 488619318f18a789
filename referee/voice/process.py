"""The process that renders clips. It runs Piper, which is GPL, as a program of its own.

It is sent texts, and answers each with whether there is now a clip, or with why nothing works:
a `Text` for the players, or as a string, the last words of a Piper that would not start.
"""

import os
import subprocess
import sys
import wave
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from referee.errors import RefereeError
from referee.runtime.child_process import die_with_parent, line_to_the_box
from referee.text.wording import Text
from referee.voice.folder import VoiceFolder

_PROBE: Final = "Ready."  # said first, which tells a broken engine from a text that breaks it
_LOWEST: Final = 19


class Piper:
    """Piper's command line, which writes a WAV file for each line that it reads."""

    def __init__(self, model: Path) -> None:
        self._wavs = TemporaryDirectory(prefix="referee-voice-")
        command = "-m", "piper", "--model", str(model), "--output-dir", self._wavs.name
        self._program = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", *command],
            env=os.environ | {"ORT_DISABLE_TELEMETRY": "1"},  # or ONNX Runtime reports its use
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            preexec_fn=die_with_parent,
        )
        self._last_words = "it said nothing"
        if self.say(_PROBE) is None:
            self.close()
            raise RefereeError(self._last_words)

    def say(self, text: str) -> tuple[bytes, int] | None:
        """Mono 16-bit samples and their rate, or None if the program has died."""
        assert self._program.stdin is not None
        assert self._program.stderr is not None
        with suppress(BrokenPipeError):  # its last words are still there to read
            print(text, file=self._program.stdin, flush=True)
        for line in self._program.stderr:
            if "Wrote " in line:
                (path,) = Path(self._wavs.name).iterdir()
                with wave.open(str(path)) as wav:
                    heard = wav.readframes(wav.getnframes()), wav.getframerate()
                path.unlink()
                return heard
            self._last_words = line.strip() or self._last_words
        return None

    def close(self) -> None:
        self._program.kill()
        self._program.wait()
        self._wavs.cleanup()


def main() -> None:
    line, folder = line_to_the_box(), VoiceFolder(Path(sys.argv[2]))
    os.nice(_LOWEST)
    if sys.platform == "linux":  # anything else that wakes then takes the core at once
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    from referee.voice.clips import clip_from  # numpy is slow to load, so the priority falls first

    def serve(piper: Piper) -> None:
        while heard := piper.say(text := line.recv()):
            if clip := clip_from(*heard, letters=len(text)):
                folder.keep_clip(text, clip)
            line.send(bool(clip))
        line.send(False)

    with suppress(EOFError, ConnectionError):
        try:
            while True:
                with closing(Piper(folder.model)) as piper:
                    serve(piper)
        except RefereeError as error:
            line.send(error.wording)
        except OSError as error:
            line.send(
                Text(
                    "{path} cannot be written ({cause}); check its room and owner",
                    path=str(folder.path),
                    cause=error.strerror,
                )
            )
        while True:  # to leave a text unread would reset the line, and lose that answer
            line.recv()


if __name__ == "__main__":
    main()
