"""Frames, each with the time at which it was taken, from a camera or a file."""

import contextlib
import itertools
import math
import time
from collections.abc import Callable, Generator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from referee.errors import RefereeError
from referee.text.wording import Text
from referee.vision.capture.lenses import Webcam, pi_controls, widest_mode
from referee.vision.messages import is_file
from referee.vision.recognition.model import scaled
from referee.vision.recognition.pixels import Image

RATE = 30
_SIZE = 800, 600
_LARGEST = 960  # more pixels read no better, and a slow machine keeps two seconds of frames
_BEHIND_US = 5_000_000
_PAGED = ".tif", ".tiff"  # the further pictures in such a file are pages, and not an animation
_REPEAT_US, _MOST_REPEATS = 100_000, 15


class Frame(NamedTuple):
    us: int
    picture: Image


Frames = Generator[Frame, None, None]


def _now_us() -> int:
    return time.monotonic_ns() // 1000


def _taken_at(stamp_us: float) -> int:
    """The driver's stamp if it is on the monotonic clock, as most are, or else a frame ago."""
    now = _now_us()
    return round(stamp_us) if 0 <= now - stamp_us < 2_000_000 else now - 1_000_000 // RATE


def _fitted(picture: Image) -> Image:
    return scaled(picture, _LARGEST) if max(picture.shape[:2]) > _LARGEST else picture


def _check_readable(path: Path) -> None:
    try:
        if path.exists() and not path.is_file():
            raise RefereeError(
                Text("{path} is not a file; give a picture, a video or a camera", path=path)
            )
        path.open("rb").close()
    except OSError as error:
        raise RefereeError(
            Text(
                "{path}: {cause}; give a picture, a video or a camera",
                path=path,
                cause=error.strerror,
            )
        ) from error


def picture_in(path: Path) -> Image | None:
    """The file's picture, or None if it may be a video or an animation."""
    _check_readable(path)
    if not cv2.haveImageReader(str(path)):
        return None
    with contextlib.suppress(cv2.error):
        if cv2.imcount(str(path)) > 1 and path.suffix.lower() not in _PAGED:
            return None
        picture = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
        if picture is not None:
            return picture
    raise RefereeError(
        Text("{path}: the picture is damaged or too large; save it again as JPEG or PNG", path=path)
    )


def video(path: Path) -> Frames:
    """The frames of a video with their times in it, as fast as they are asked for."""
    frames = _decoded(path)
    animation = path.suffix.lower() == ".gif" or cv2.haveImageReader(str(path))
    return _with_repeats(frames) if animation else frames


def _with_repeats(frames: Frames) -> Frames:
    """An animation stores a still picture once. A card is read only if it is seen to lie still."""
    last = None
    for frame in frames:
        if last:
            times = range(frame.us - _REPEAT_US, last.us + _REPEAT_US // 2, -_REPEAT_US)
            yield from (Frame(us, last.picture) for us in reversed(times[:_MOST_REPEATS]))
        yield (last := frame)


def _decoded(path: Path) -> Frames:
    capture = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG)
    try:
        rate = capture.get(cv2.CAP_PROP_FPS)
        step, us = round(1e6 / (rate if 1 <= rate <= 1000 else RATE)), None
        # FFmpeg takes a text file for a film of a terminal.
        text = capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi")
        while not text and (read := capture.read())[0]:
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) * 1000
            stamp = round(stamp) if math.isfinite(stamp) else 0
            us = max(stamp, 0) if us is None else stamp if stamp > us else us + step
            yield Frame(us, _fitted(read[1]))
        if us is None:
            raise RefereeError(
                Text("{path} is no picture or video that can be read; try JPEG or MP4", path=path)
            )
    finally:
        capture.release()


def _played(path: Path) -> Frames:
    """A file, as if a camera were seeing it now."""
    picture, start = picture_in(path), None
    if picture is None:
        frames = video(path)
    else:
        still = _fitted(picture)
        frames = (Frame(count * 1_000_000 // RATE, still) for count in itertools.count())
    for us, picture in frames:
        start = _now_us() - us if start is None else start
        early = start + us - _now_us()
        if early > -_BEHIND_US:  # or else even decoding cannot keep up
            time.sleep(max(early, 0) / 1e6)
            yield Frame(start + us, picture)


def _usb(device: Path, aimed: Callable[[], bool]) -> Frames:
    if not device.exists():
        raise RefereeError(
            Text("no camera at {device}; plug one in, or name another", device=device)
        )
    capture = cv2.VideoCapture(str(device), cv2.CAP_V4L2)
    try:
        if not capture.isOpened():
            raise RefereeError(
                Text(
                    "{device} will not open as a camera; close what else uses it, "
                    "and check that you are in the group 'video'",
                    device=device,
                )
            )
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, _SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _SIZE[1])
        capture.set(cv2.CAP_PROP_FPS, RATE)
        with device.open("rb", buffering=0) as controls:
            webcam = Webcam(controls.fileno())
            try:
                while (read := capture.read())[0]:
                    us = _taken_at(capture.get(cv2.CAP_PROP_POS_MSEC) * 1000)
                    webcam.follow(read[1], aimed=aimed())
                    yield Frame(us, _fitted(read[1]))
            finally:
                webcam.unlock()  # a webcam keeps its settings for the next program
    except OSError:  # it was unplugged as it was opened
        pass
    finally:
        capture.release()
    raise RefereeError(Text("the camera at {device} has stopped; check its cable", device=device))


def _pi(aimed: Callable[[], bool]) -> Frames:
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:  # ValueError: built for another NumPy
        raise RefereeError(
            Text(
                "the Pi's camera needs picamera2; run: sudo apt install python3-picamera2, "
                "and use an environment made with --system-site-packages"
            )
        ) from error
    try:
        with contextlib.closing(Picamera2()) as camera:
            # "RGB888" is blue first in memory. Exposure mode 1 prefers short exposures.
            main, controls = (
                {"size": _SIZE, "format": "RGB888"},
                {"FrameRate": RATE, "AeExposureMode": 1},
            )
            controls |= pi_controls(camera.camera_controls, None)
            sensor, locked = widest_mode(camera.sensor_modes, RATE), False
            camera.configure(
                camera.create_video_configuration(main, sensor=sensor, controls=controls)
            )
            camera.start()
            while True:
                (picture,), facts = camera.capture_arrays(["main"])
                if aimed() != locked:
                    locked = not locked
                    camera.set_controls(
                        pi_controls(camera.camera_controls, facts if locked else None)
                    )
                yield Frame(_taken_at(facts["SensorTimestamp"] / 1000), picture)
    except (IndexError, RuntimeError, OSError) as error:
        raise RefereeError(
            Text("the Pi's camera does not answer; check its ribbon, then try rpicam-hello")
        ) from error


def live(source: str, aimed: Callable[[], bool] = lambda: False) -> Frames:
    """Frames as they happen, on the monotonic clock. Only a video ends without an error.

    A camera's focus, exposure and white balance are locked while it is `aimed`.
    """
    if is_file(source):
        return _played(Path(source))
    if source.lower() == "pi":
        return _pi(aimed)
    return _usb(Path(f"/dev/video{source}" if source.isdecimal() else source), aimed)
