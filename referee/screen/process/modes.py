"""The mode in which to drive a TV. Left alone, a Pi 4 drives a 4K one at 4K and 30 Hz."""

import ctypes
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

from referee.runtime.sdl import pygame

Size = tuple[int, int]

_HZ: Final = 60
_PI_3_CHIP: Final = b"brcm,bcm2837"


def largest_size(compatible: Path = Path("/proc/device-tree/compatible")) -> Size:
    """The largest size at which this machine draws quickly enough."""
    with suppress(OSError):
        if _PI_3_CHIP in compatible.read_bytes():
            return 1280, 720
    return 1920, 1080


def choose_size(own: Size, offered: Sequence[Size], largest: Size) -> Size:
    """The screen's own size, unless that is too large and it offers a good smaller one."""

    def fits(size: Size) -> bool:
        return max(size) <= max(largest) and min(size) <= min(largest)

    def merit(size: Size) -> tuple[bool, int]:
        return abs(size[0] * own[1] / (size[1] * own[0]) - 1) < 0.03, size[0] * size[1]

    good = [size for size in offered if fits(size) and 2 * max(size) > max(largest)]
    return own if fits(own) else max(good, key=merit, default=own)


class _Mode(ctypes.Structure):
    """SDL_DisplayMode."""

    _fields_ = (
        ("format", ctypes.c_uint32),
        ("w", ctypes.c_int),
        ("h", ctypes.c_int),
        ("hz", ctypes.c_int),
        ("driver_data", ctypes.c_void_p),
    )


def ask_for_60_hz(size: Size) -> None:
    """Ask SDL for 60 Hz. pygame cannot, so a smaller mode would keep the 4K mode's rate."""
    sdl = ctypes.CDLL(pygame.display.__file__)  # which finds names in the libraries that it uses
    sdl.SDL_GetKeyboardFocus.restype = ctypes.c_void_p
    window = ctypes.c_void_p(sdl.SDL_GetKeyboardFocus())  # KMSDRM's only window always has it
    sdl.SDL_SetWindowDisplayMode(window, ctypes.byref(_Mode(0, *size, _HZ)))
