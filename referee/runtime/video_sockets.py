"""The machine's video sockets, as the kernel last saw them. Far cheaper than asking SDL."""

import contextlib
from pathlib import Path
from typing import Final

SOCKETS: Final = Path("/sys/class/drm")


def screen_sockets(folder: Path = SOCKETS) -> dict[str, bool]:
    """Each video socket, such as `card1-HDMI-A-1`, and whether a screen answers on it."""
    sockets = {}
    for status in sorted(folder.glob("card*-*/status")):
        with contextlib.suppress(OSError):  # it has just been unplugged
            sockets[status.parent.name] = status.read_text().strip() == "connected"
    return {name: found for name, found in sockets.items() if "Writeback" not in name}
