"""Whether the box runs in a window, which decides who reads its keyboards and pads."""

import os
import sys


def has_no_desktop() -> bool:
    """If so, every key is meant for the box, and it reads them from the kernel itself."""
    if sys.platform != "linux":
        return False
    if driver := os.environ.get("SDL_VIDEODRIVER"):
        return driver.lower() == "kmsdrm"
    return not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
