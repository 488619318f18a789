"""What the box and the camera's process tell each other. Needs nothing from the extra."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from referee.errors import RefereeError
from referee.messages.inputs import (
    CardMaybeMissed,
    CardNamed,
    CardSeen,
    CardTucked,
    PenaltyLaid,
    PileGone,
)
from referee.rules.cards import Card, Rank
from referee.text.wording import Text, Wording

NO_EXTRA = Text("the camera needs OpenCV and ONNX Runtime; run: pip install '.[camera]'")

Told = CardSeen | CardNamed | CardTucked | PenaltyLaid | CardMaybeMissed | PileGone


@dataclass(frozen=True, slots=True)
class Area:
    """The part of the frame that holds the pile, in fractions of its width and height."""

    left: float = 0
    top: float = 0
    right: float = 1
    bottom: float = 1

    def __post_init__(self) -> None:
        for low, high in (self.left, self.right), (self.top, self.bottom):
            if not (low >= 0 and high <= 1 and round(high - low, 6) >= 0.1):
                raise RefereeError(
                    f"camera area {self.left}, {self.top}, {self.right}, {self.bottom} does not "
                    "fit; give left, top, right and bottom from 0 to 1, at least 0.1 apart"
                )


class Picture(NamedTuple):
    us: int  # when it was taken
    width: int
    height: int
    jpeg: bytes


class Mark(NamedTuple):
    """A corner index that was read, at fractions of the picture's width and height."""

    x: float
    y: float
    card: Card
    sure: bool


class Preview(NamedTuple):
    """What set-up shows: the picture, and what was read in it."""

    picture: Picture  # the whole frame, whatever the area
    marks: tuple[Mark, ...]
    warnings: tuple[Wording, ...]
    pace: tuple[Wording, ...] = ()
    taught: tuple[Rank, ...] = ()
    refusals: tuple[Wording, ...] = ()
    mat: bool = False


class Recording(NamedTuple):
    path: Path
    origin_us: int


class DeckSetup(NamedTuple):
    """What the box knows about the deck."""

    language: str = "auto"
    folder: Path | None = None  # of the taught cards

    @classmethod
    def of(cls, language: str, data_folder: Path) -> "DeckSetup":
        return cls(language, data_folder / "taught-cards")


ANY_DECK = DeckSetup()


class Lesson(NamedTuple):
    """A request to learn the card in view. A rank of None forgets every taught card."""

    number: int  # tells it from an earlier one
    rank: Rank | None


class CameraRequest(NamedTuple):
    """All that the box wants, sent whole at each change, so that a new process can take over."""

    area: Area = Area()
    previewing: bool = False
    recording: Recording | None = None
    won_us: int | None = None
    penalty_us: int | None = None  # when a slap last cost somebody a card
    deck: DeckSetup = ANY_DECK
    lesson: Lesson | None = None
    slap_expected_us: int | None = None  # when the last card landed that called for a slap


class CameraReport(NamedTuple):
    """Sent for each frame, and once a second while there are none."""

    problem: Wording | None = None
    cards: tuple[Told, ...] = ()
    through_us: int | None = None
    picture: Picture | None = None  # of the area, if it has changed
    preview: Preview | None = None
    recorder_problem: Wording | None = None


def is_file(source: str) -> bool:
    """Whether a source names a picture or a video, and not `pi`, a number or a device."""
    device = source.startswith(("/dev/video", "/dev/v4l/")) or Path(source).is_char_device()
    return not (device or source.isdecimal() or source.lower() == "pi")


def quieten() -> None:
    """Before OpenCV is imported: keep its chatter off the terminal, and NumPy to one core."""
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
