"""Carries the table's wishes to the camera, and its pictures back, while the camera runs."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from referee._errors import RefereeError
from referee.devices._camera import STARTING, Camera
from referee.devices._source import Report
from referee.store._tape_file import TapeFile
from referee.table._inputs import Input, Previewed, Status
from referee.table._outputs import Aim, Began, Film, KeepFrame, Output, PileTaken, Taped
from referee.vision._messages import Area, Picture


class CameraLink:
    """A source once opened. `take` and `jpeg_at` may be called from other threads, at any time."""

    def __init__(self, source: str, clips: Path) -> None:
        self._source, self._clips = source, clips
        self._camera: Camera | None = None
        self._aim = Aim()
        self._previewed: Picture | None = None
        self._began: Began | None = None
        self._clip: Path | None = None
        self._tape: TapeFile | None = None
        self._problems: list[Input] = []

    def open(self) -> Self:
        self._camera = Camera(self._source)
        self._follow(self._aim)
        return self

    def fileno(self) -> int:
        assert self._camera
        return self._camera.fileno()

    def collect(self, now_us: int) -> Report:
        assert self._camera
        heard, through_us = self._camera.collect(now_us)
        inputs, self._problems = self._problems, []
        for each in heard:
            inputs += _starting_apart(each) if isinstance(each, Status) else [each]
        preview = self._camera.preview()
        if preview and preview.picture is not self._previewed:
            self._previewed = preview.picture
            marks = tuple((mark.x, mark.y, str(mark.card), mark.sure) for mark in preview.marks)
            inputs.append(Previewed(preview.picture.us, marks, preview.warnings))
        return Report(inputs, through_us)

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera:
            camera.close()

    def jpeg_at(self, us: int) -> bytes | None:
        camera = self._camera
        picture = camera and (self._previewed if self._aim.previewing else camera.frame_at(us))
        return picture.jpeg if picture else None

    def take(self, output: Output) -> None:
        camera = self._camera
        match output:
            case Aim():
                self._follow(output)
            case Began():
                self._began = output
                if camera:
                    camera.forget_frames()
            case PileTaken(us) if camera:
                camera.pile_won(us)
            case KeepFrame(us) if camera:
                camera.keep_frame(us)
            case Film(None):
                self._stop_filming()
            case Film(int(origin_us)) if camera:
                self._film(camera, origin_us)
            case Taped() if self._tape:
                self._tape.take(output)

    def _follow(self, aim: Aim) -> None:
        self._aim = aim
        if camera := self._camera:
            camera.set_area(Area(*aim.area))
            camera.set_previewing(aim.previewing)

    def _film(self, camera: Camera, origin_us: int) -> None:
        """A clip, the game time of each of its frames, and the game's tape, under one name."""
        if self._clip is None and self._began:
            clip = self._clips / time.strftime("%Y%m%d-%H%M%S.avi")
            try:
                with suppress(OSError):  # making the tape says what is wrong
                    self._clips.mkdir(parents=True, exist_ok=True)
                self._tape = TapeFile(clip.with_suffix(".jsonl"))
            except RefereeError as error:
                self._problems.append(Status("recorder", str(error)))
                return
            self._tape.take(self._began)
            self._clip = clip
        if self._clip:
            camera.start_recording(self._clip, origin_us)

    def _stop_filming(self) -> None:
        if camera := self._camera:
            camera.stop_recording()
        if self._tape:
            self._tape.close()
        self._began = self._clip = self._tape = None


def _starting_apart(status: Status) -> list[Input]:
    """A camera that is only starting is worth a notice, but not giving up the counts for."""
    if status.device != "camera":
        return [status]
    if status.problem == STARTING:
        return [Status("camera's start", status.problem)]
    return [Status("camera's start", None), status]
