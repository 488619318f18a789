"""Live cameras, with stand-ins for their drivers."""

import errno
import fcntl
import struct
import sys
import time
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from referee.errors import RefereeError
from referee.vision.capture.frames import live
from referee.vision.capture.lenses import DYNAMIC_RATE, EXPOSURE, FOCUS

PICTURE = np.zeros((60, 80, 3), np.uint8)


@pytest.fixture
def now_us(monkeypatch):
    """The monotonic clock, stopped."""
    now_ns = time.monotonic_ns()
    monkeypatch.setattr(time, "monotonic_ns", lambda: now_ns)
    return now_ns // 1000


def test_a_usb_frame_has_its_drivers_time_unless_that_is_on_another_clock(monkeypatch, now_us):
    taken_ms = now_us // 1000 - 80
    capture = Mock()
    capture.read.side_effect = [(True, PICTURE), (True, PICTURE), (False, None)]
    capture.get.side_effect = [taken_ms, time.time() * 1000]
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: capture)
    frames = live("/dev/null")
    assert next(frames).us == taken_ms * 1000
    assert taken_ms * 1000 < next(frames).us < now_us
    with pytest.raises(RefereeError, match="check its cable"):
        next(frames)
    capture.release.assert_called_once()


MODULE_3 = [
    {"size": (1536, 864), "fps": 120.1, "bit_depth": 10, "crop_limits": (768, 432, 3072, 1728)},
    {"size": (2304, 1296), "fps": 56.0, "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
    {"size": (4608, 2592), "fps": 14.3, "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
]
FIXED_FOCUS = "AeEnable", "AwbEnable", "ExposureTime", "AnalogueGain", "ColourGains"


def pi_camera(monkeypatch, frames, controls=(*FIXED_FOCUS, "AfMode", "LensPosition")):
    camera = Mock(sensor_modes=MODULE_3, camera_controls=dict.fromkeys(controls))
    camera.capture_arrays.side_effect = [*(([PICTURE], facts) for facts in frames), OSError]
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=lambda: camera))
    return camera


def test_a_pi_frame_has_the_sensors_time(monkeypatch, now_us):
    taken_us = now_us - 40_000
    camera = pi_camera(monkeypatch, [{"SensorTimestamp": taken_us * 1000}])
    frames = live("PI")
    assert next(frames).us == taken_us
    with pytest.raises(RefereeError, match="check its ribbon"):
        next(frames)
    camera.close.assert_called_once()


def test_a_pi_camera_is_uncropped_focuses_itself_and_is_locked_while_aimed(monkeypatch):
    held = {"ExposureTime": 9000, "AnalogueGain": 2, "ColourGains": (2, 1.5), "LensPosition": 3.6}
    camera, aimed = pi_camera(monkeypatch, [{"SensorTimestamp": 0, **held}] * 4), [0, 1, 1, 0]
    frames = live("pi", lambda: bool(aimed.pop(0)))
    for _ in range(4):
        next(frames)
    asked = camera.create_video_configuration.call_args.kwargs
    assert (asked["sensor"]["output_size"], asked["controls"]["AfMode"]) == ((2304, 1296), 2)
    locked, freed = (call.args[0] for call in camera.set_controls.call_args_list)
    assert locked == {"AeEnable": False, "AwbEnable": False, "AfMode": 0, **held}
    assert (freed["AeEnable"], freed["AwbEnable"], freed["AfMode"]) == (True, True, 2)


def test_a_pi_camera_with_fixed_focus_is_not_asked_to_focus(monkeypatch):
    camera = pi_camera(monkeypatch, [{"SensorTimestamp": 0}], FIXED_FOCUS)
    next(live("pi", lambda: True))
    assert "AfMode" not in camera.create_video_configuration.call_args.kwargs["controls"]
    camera.set_controls.assert_called_once_with({"AeEnable": False, "AwbEnable": False})


@pytest.fixture
def webcam(monkeypatch):
    """The controls of a webcam with no white balance, behind the kernel's two calls."""
    controls = {DYNAMIC_RATE: 1, FOCUS.switch: 1, FOCUS.setting: 40}
    controls |= {EXPOSURE.switch: 3, EXPOSURE.setting: 156}

    def ioctl(_, request, message):
        control, value = struct.unpack("Ii", message)
        if control not in controls:
            raise OSError(errno.EINVAL, "no such control")
        controls[control] = {0xC008561B: controls[control], 0xC008561C: value}[request]
        return struct.pack("Ii", control, controls[control])

    monkeypatch.setattr(fcntl, "ioctl", ioctl)
    return controls


def filmed(monkeypatch, levels, aimed):
    capture = Mock(get=lambda _: 0)
    capture.read.side_effect = [(True, PICTURE + level) for level in levels]
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: capture)
    return live("/dev/null", aimed)


def test_a_webcam_holds_its_rate_is_locked_once_aimed_and_is_left_free(monkeypatch, webcam):
    aimed, switches = [False, True], (DYNAMIC_RATE, FOCUS.switch, EXPOSURE.switch)
    frames = filmed(monkeypatch, [100, 100], lambda: aimed.pop(0))
    next(frames)
    assert [webcam[switch] for switch in switches] == [0, 1, 3]
    next(frames)
    assert [webcam[switch] for switch in switches] == [0, 0, 1]
    frames.close()
    assert [webcam[switch] for switch in switches] == [0, 1, 3]


@pytest.mark.parametrize(("level", "exposure"), [(105, EXPOSURE.off), (40, EXPOSURE.on)])
def test_a_lock_that_makes_the_picture_jump_is_undone(monkeypatch, webcam, level, exposure):
    frames = filmed(monkeypatch, [100] + [level] * 12, lambda: True)
    for _ in range(13):
        next(frames)
    assert (webcam[EXPOSURE.switch], webcam[FOCUS.switch]) == (exposure, FOCUS.off)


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
