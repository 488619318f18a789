"""A camera's own settings: its frame rate is held, and the rest is locked once it is aimed.

Left alone, a webcam halves its rate in a dim room, and hunts for focus, exposure and white balance
as arms pass. A camera that lacks a setting is used as it is.
"""

import contextlib
import fcntl
import struct
from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple

from referee.vision.recognition.pixels import Image

# From the kernel's videodev2.h and v4l2-controls.h
_GET, _SET = 0xC008561B, 0xC008561C
_CONTROL: Final = struct.Struct("Ii")
DYNAMIC_RATE: Final = 0x9A0903


class Automatic(NamedTuple):
    """A webcam's control that adjusts another, with the values that turn it on and off."""

    switch: int
    on: int
    off: int
    setting: int


FOCUS: Final = Automatic(0x9A090C, 1, 0, 0x9A090A)
EXPOSURE: Final = Automatic(0x9A0901, 3, 1, 0x9A0902)
WHITE_BALANCE: Final = Automatic(0x98090C, 1, 0, 0x98091A)

_TRIAL_FRAMES: Final = 10  # a new setting shows within this many
_JUMP: Final = 1.25  # in brightness or tint: the camera did not lock where it stood
_DIOPTRES: Final = 3.3  # 30 cm


class Webcam:
    """The controls of a USB camera. Only those that were automatic are locked, and unlocked."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._locked: list[Automatic] | None = None
        self._colour: Image | None = None  # of the picture before it was locked
        self._trial = 0
        self._set(DYNAMIC_RATE, 0)

    def follow(self, picture: Image, *, aimed: bool) -> None:
        """Lock or unlock the settings, and check a new lock. Call this with each frame."""
        if not aimed:
            self.unlock()
        elif self._locked is None:
            self._locked = [one for one in (FOCUS, EXPOSURE, WHITE_BALANCE) if self._lock(one)]
            self._colour, self._trial = _colour(picture), _TRIAL_FRAMES
        elif self._trial and self._colour is not None:
            self._trial -= 1
            if not self._trial:
                self._undo_jumps(_colour(picture) / self._colour)

    def unlock(self) -> None:
        for one in self._locked or ():
            self._set(one.switch, one.on)
        self._locked = None

    def _lock(self, one: Automatic) -> bool:
        value = self._get(one.setting)
        if self._get(one.switch) in (None, one.off):
            return False
        self._set(one.switch, one.off)
        if value is not None:
            self._set(one.setting, value)
        return True

    def _undo_jumps(self, change: Image) -> None:
        """Unlock what jumped. Many webcams report a stale value while they are automatic."""
        blue, green, red = change
        for one, ratio in (EXPOSURE, green), (WHITE_BALANCE, blue / red):
            if one in (self._locked or ()) and not 1 / _JUMP < ratio < _JUMP:
                self._set(one.switch, one.on)

    def _get(self, control: int) -> int | None:
        with contextlib.suppress(OSError):
            reply = fcntl.ioctl(self._descriptor, _GET, _CONTROL.pack(control, 0))
            return int(_CONTROL.unpack(reply)[1])
        return None

    def _set(self, control: int, value: int) -> None:
        with contextlib.suppress(OSError):
            fcntl.ioctl(self._descriptor, _SET, _CONTROL.pack(control, value))


def _colour(picture: Image) -> Image:
    colour: Image = picture[::16, ::16].mean((0, 1)) + 1
    return colour


def widest_mode(modes: Sequence[Mapping[str, Any]], rate: int) -> dict[str, Any]:
    """Of a Pi camera's modes that are fast enough, the smallest of those that crop the least."""
    fast = [mode for mode in modes if round(mode["fps"]) >= rate] or modes
    best = max(fast, key=lambda m: (m["crop_limits"][2] * m["crop_limits"][3], -m["size"][0]))
    return {"output_size": best["size"], "bit_depth": best["bit_depth"]}


def pi_controls(known: Mapping[str, Any], locked_at: Mapping[str, Any] | None) -> dict[str, Any]:
    """The controls that hold a Pi camera as it took that frame, or with None leave it free."""
    controls: dict[str, Any]
    if locked_at is None:  # zero gives a setting back to the camera; focus mode 2 is continuous
        controls = {"AeEnable": True, "ExposureTime": 0, "AnalogueGain": 0}
        controls |= {"AwbEnable": True, "AfMode": 2}
    else:
        held = "ExposureTime", "AnalogueGain", "ColourGains", "LensPosition"
        controls = {"AeEnable": False, "AwbEnable": False, "AfMode": 0, "LensPosition": _DIOPTRES}
        controls |= {name: locked_at[name] for name in held if name in locked_at}
    return {name: value for name, value in controls.items() if name in known}
