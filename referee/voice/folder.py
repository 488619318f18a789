"""Where a voice is kept: its model, and a clip for each text that has been rendered."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Final, Self

from referee.text.installed import language_for
from referee.text.language import ENGLISH, Language
from referee.text.wording import Text

MODEL: Final = "en_US-john-medium"
RATE: Final = 48_000  # a clip is ready for the mixer: signed 16-bit stereo
BYTES_A_SECOND: Final = RATE * 4
_HEADER: Final = 4  # a clip's file begins with the number of bytes that follow
_EDITION: Final = 1  # raise it when clips are made differently, so that old ones are not used
_MOST_BYTES: Final = 300_000_000  # of clips that can be rendered again: 26 minutes of speech


@dataclass(frozen=True)
class VoiceFolder:
    """One voice's folder: `voice` in the data folder, or inside that, a language's code."""

    model: Path
    code: str | None = None  # the language for which its owner installed it

    @classmethod
    def standard(cls, data: Path) -> Self:
        """The English voice, which `referee voice` fetches."""
        return cls(data / "voice" / f"{MODEL}.onnx")

    @classmethod
    def installed(cls, data: Path) -> list[Self]:
        models = sorted((data / "voice").glob("*/*.onnx"))
        return [cls(model, model.parent.name) for model in models]

    @classmethod
    def for_language(cls, data: Path, code: str) -> Self:
        """The voice for a language or, if it has none, the English one."""
        installed = cls.installed(data)
        fitting = (
            *(each for each in installed if each.code == code),
            *(each for each in installed if each.speaks(code)),
            *(each for each in installed if each.speaks(ENGLISH.code)),
        )
        return fitting[0] if fitting else cls.standard(data)

    @property
    def path(self) -> Path:
        return self.model.parent

    @property
    def language(self) -> Language:
        return language_for(self.code) if self.code else ENGLISH

    def speaks(self, code: str) -> bool:
        """Whether that is its language, in whichever country."""
        return (self.code or ENGLISH.code).partition("_")[0] == code.partition("_")[0]

    @property
    def breakage(self) -> Text:
        """That Piper cannot use this voice, and after a semicolon the remedy."""
        if self.code:
            return Text("the voice does not load; install it again with `referee voice --model`")
        return Text("the voice does not load; run `referee voice`")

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
        digest = sha256(f"{self.model.stem} {_EDITION} {text}".encode()).hexdigest()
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

    def prune(self, kept: Iterable[str]) -> None:
        """Delete the oldest clips beyond the limit, except those of these texts."""
        with suppress(OSError):  # it is only tidying, and is soon tried again
            clips = [(clip.stat(), clip) for clip in self.path.glob("*.raw")]
            spared, room = set(map(self.clip, kept)), _MOST_BYTES
            for facts, clip in sorted(clips, key=lambda each: -each[0].st_mtime_ns):
                room -= 0 if clip in spared else facts.st_size
                if room < 0 and clip not in spared:
                    clip.unlink()

    def note_excused(self, names: Iterable[str]) -> bool:
        """Note that these names are known to be unsayable. Returns whether any of that is new."""
        marks = (self.clip(name).with_suffix(".unsaid") for name in names)
        new = [mark for mark in marks if not mark.exists()]
        with suppress(OSError):
            for mark in new:
                mark.touch()
        return bool(new)

    def make(self) -> None:
        """Make the folder, as open as its parent: a box and its owner both write here."""
        if not self.path.is_dir():
            self.path.mkdir(parents=True, exist_ok=True)
            shutil.copymode(self.path.parent, self.path)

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
