"""Where the voice is kept: its model, and a clip for each text that has been rendered."""

import os
import shutil
from collections.abc import Iterable
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from referee.text.wording import Text

MODEL: Final = "en_US-ljspeech-medium"
RATE: Final = 48_000  # a clip is ready for the mixer: signed 16-bit stereo
BYTES_A_SECOND: Final = RATE * 4
_HEADER: Final = 4  # a clip's file begins with the number of bytes that follow
_EDITION: Final = 1  # raise it when clips are made differently, so that old ones are not used


class VoiceFolder:
    """The `voice` folder inside the data folder."""

    def __init__(self, data: Path) -> None:
        self.data, self.path = data, data / "voice"
        self.model = self.path / f"{MODEL}.onnx"

    @property
    def lack(self) -> Text | None:
        """Why nothing can be rendered, and after a semicolon the remedy."""
        if lack := engine_lack():
            return lack
        if not self.model.is_file():
            return Text("the voice has not been fetched; run `referee voice`")
        return None

    def clip(self, text: str) -> Path:
        """A text is never part of a path, since it may be anybody's name."""
        digest = sha256(f"{MODEL} {_EDITION} {text}".encode()).hexdigest()
        return self.path / f"{digest[:20]}.raw"

    def unrendered(self, texts: Iterable[str]) -> list[str]:
        return [text for text in texts if not self.has_clip(text)]

    def has_clip(self, text: str) -> bool:
        """Whether its clip is there and whole. A failing card or a broken copy may cut it short."""
        try:
            with self.clip(text).open("rb", buffering=0) as file:
                return 0 < int.from_bytes(file.read(_HEADER)) == file.seek(0, os.SEEK_END) - _HEADER
        except OSError:
            return False

    def samples(self, text: str) -> bytes:
        """The whole of its clip, or nothing."""
        return self.clip(text).read_bytes()[_HEADER:] if self.has_clip(text) else b""

    def keep_clip(self, text: str, samples: bytes) -> None:
        self.keep(self.clip(text), [len(samples).to_bytes(_HEADER), samples])

    def make(self) -> None:
        """Make the folder, as open as the data folder: a box and its owner both write here."""
        if not self.path.is_dir():
            self.path.mkdir(parents=True, exist_ok=True)
            shutil.copymode(self.data, self.path)

    def keep(self, path: Path, blocks: Iterable[bytes]) -> None:
        """Write a file whole or not at all, even through a power cut."""
        part = path.with_name(f"{path.name}.{os.getpid()}.part")
        try:
            with part.open("wb") as file:
                file.writelines(blocks)
                file.flush()
                os.fsync(file.fileno())
            part.replace(path)
        finally:
            part.unlink(missing_ok=True)


def engine_lack() -> Text | None:
    missing = find_spec("piper") is None
    return (
        Text("Piper is not installed; install referee with its `voice` extra") if missing else None
    )
