"""Finds the sticks that are plugged in, without touching any of them.

systemd/referee.udev gives each stick an automount point, named after its volume's serial number.
systemd mounts the stick when a path inside it is used, and unmounts it when it has been idle.
So an unmounted stick is safe to pull, and a stick that nobody asks for is never mounted.
"""

import os
import re
from pathlib import Path
from typing import Final, NamedTuple

from referee.messages.stick import Stick

MOUNTS: Final = Path("/proc/self/mounts")
DISKS: Final = Path("/dev/disk")
_MOUNT: Final = re.compile(rb" (/run/media/referee/[\w-]+) (\w+) ")


class Plugged(NamedTuple):
    """The sticks, and whether any of them is mounted."""

    sticks: tuple[Stick, ...] = ()
    mounted: bool = False


def find_sticks(folder: Path | None) -> Plugged:
    """`folder` stands in for a stick for as long as it exists."""
    found = _MOUNT.findall(MOUNTS.read_bytes()) if MOUNTS.exists() else []
    paths = sorted({path.decode() for path, kind in found if kind == b"autofs"})
    sticks = [Stick(path, _label(Path(path).name)) for path in paths]
    if folder and os.access(folder, os.X_OK) and folder.is_dir():
        sticks.append(Stick(str(folder), folder.name, is_folder=True))
    return Plugged(tuple(sticks), any(kind != b"autofs" for _, kind in found))


def _label(serial: str) -> str:
    """The name that a computer shows for the volume, or else its serial number."""
    device = (DISKS / "by-uuid" / serial).resolve()
    for link in DISKS.glob("by-label/*"):
        if link.resolve() == device:
            escaped = os.fsencode(link.name)
            label = re.sub(rb"\\x(\w\w)", lambda code: bytes.fromhex(code[1].decode()), escaped)
            return label.decode(errors="replace")
    return serial
