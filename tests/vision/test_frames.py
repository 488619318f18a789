"""Live cameras, with stand-ins for their drivers."""

import sys
import time
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from referee._errors import RefereeError
from referee.vision._frames import live

PICTURE = np.zeros((60, 80, 3), np.uint8)


def test_a_usb_frame_has_its_drivers_time_unless_that_is_on_another_clock(monkeypatch):
    taken_ms = time.monotonic_ns() // 1_000_000 - 80
    capture = Mock()
    capture.read.side_effect = [(True, PICTURE), (True, PICTURE), (False, None)]
    capture.get.side_effect = [taken_ms, time.time() * 1000]
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: capture)
    frames = live("/dev/null")
    assert next(frames).us == taken_ms * 1000
    assert taken_ms * 1000 < next(frames).us < time.monotonic_ns() // 1000
    with pytest.raises(RefereeError, match="check its cable"):
        next(frames)
    capture.release.assert_called_once()


def test_a_pi_frame_has_the_sensors_time(monkeypatch):
    taken_us, camera = time.monotonic_ns() // 1000 - 40_000, Mock()
    camera.capture_arrays.side_effect = [([PICTURE], {"SensorTimestamp": taken_us * 1000}), OSError]
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=lambda: camera))
    frames = live("PI")
    assert next(frames).us == taken_us
    with pytest.raises(RefereeError, match="check its ribbon"):
        next(frames)
    camera.close.assert_called_once()


@pytest.mark.parametrize(
    ("source", "remedy"),
    [
        ("pi", "apt install python3-picamera2"),
        ("987", "no camera at /dev/video987"),
        ("/dev/null", "will not open"),
    ],
)
def test_a_camera_that_is_not_there_says_what_to_do(monkeypatch, source, remedy):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(RefereeError, match=remedy):
        next(live(source))
