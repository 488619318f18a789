"""A clip of what the camera saw, and beside it the time of each frame."""

import contextlib
import itertools
from pathlib import Path

import cv2

from referee.errors import RefereeError
from referee.text.wording import Text
from referee.vision.capture.frames import RATE, Frame


class Recorder:
    """Writes Motion JPEG, which stays readable if the power goes. Never overwrites a clip."""

    def __init__(self, path: Path, first: Frame) -> None:
        names = (path.stem + (f"-{count}" if count > 1 else "") for count in itertools.count(1))
        paths = (path.parent / f"{name}.avi" for name in names)
        self._size = first.picture.shape[1], first.picture.shape[0]
        self._start_us, self._count = first.us, 0
        try:
            self._path = next(
                p for p in paths if not (p.exists() or p.with_suffix(".csv").exists())
            )
            path.parent.mkdir(parents=True, exist_ok=True)
            self._times = self._path.with_suffix(".csv").open("x", buffering=1, encoding="ascii")
            self._times.write("frame,us\n")
        except OSError as error:
            raise RefereeError(
                Text("{path}: {cause}; record to another folder", path=path, cause=error.strerror)
            ) from error
        codec = cv2.VideoWriter.fourcc(*"MJPG")
        self._clip = cv2.VideoWriter(str(self._path.absolute()), codec, RATE, self._size)
        if not self._clip.isOpened():
            self.close()
            raise RefereeError(
                Text("{path} cannot be written; record to another folder", path=self._path)
            )

    def add(self, frame: Frame, origin_us: int) -> None:
        # Frames are repeated over a gap, up to a second of it, so that the clip plays at speed.
        due = round((frame.us - self._start_us) * RATE / 1e6) + 1 - self._count
        self._start_us += max(due - RATE, 0) * 1_000_000 // RATE
        picture = cv2.resize(frame.picture, self._size)
        try:
            for _ in range(min(max(due, 1), RATE)):
                self._clip.write(picture)
                self._times.write(f"{self._count},{frame.us - origin_us}\n")
                self._count += 1
        except OSError as error:
            raise RefereeError(
                Text(
                    "{path}: {cause}; make room on the disk", path=self._path, cause=error.strerror
                )
            ) from error

    def close(self) -> None:
        self._clip.release()
        with contextlib.suppress(OSError):  # `add` has already said that the disk is full
            self._times.close()
