"""Finds the cameras that are plugged in, from what the kernel and udev list. None is opened."""

import contextlib
from collections import defaultdict
from pathlib import Path
from typing import Final

from referee.messages.cameras import CamerasFound, FoundCamera
from referee.runtime.source import Mailbox
from referee.runtime.watched_thread import WatchedThread
from referee.text.wording import Text

ROOT: Final = Path("/")

_LOOK_S: Final = 2
# The ribbon's receivers on a Pi 3 or 4, and on a Pi 5. They appear only once a sensor has answered.
_PI_RECEIVERS: Final = ("unicam", "rp1-cfe")
_PI_CAMERA: Final = FoundCamera("pi", Text("The Pi's camera"))


def plugged_in(root: Path) -> tuple[FoundCamera, ...]:
    """The Pi's own camera, and then the USB ones. Codecs and metadata are no cameras."""
    has_its_own = False
    usb_nodes: dict[str, list[str]] = defaultdict(list)  # by the camera's name
    for node in sorted(root.glob("sys/class/video4linux/video*")):
        with contextlib.suppress(OSError):  # it has just been unplugged
            has_its_own |= _read(node / "name").startswith(_PI_RECEIVERS)
            if (node / "device/subsystem").resolve().name == "usb" and _read(node / "index") == "0":
                usb_nodes[_usb_name(node)].append(node.name)
    cameras = [_PI_CAMERA] if has_its_own else []
    by_id, by_socket = _links(root / "dev/v4l/by-id"), _links(root / "dev/v4l/by-path")
    for name, nodes in sorted(usb_nodes.items()):
        # Twins with no serial number share one link by id, which either may get at the next boot.
        links = by_id if all(node in by_id for node in nodes) or len(nodes) == 1 else by_socket
        for number, link in enumerate(sorted(links[node] for node in nodes if node in links), 1):
            cameras.append(FoundCamera(link, name if len(nodes) == 1 else f"{name} ({number})"))
    return tuple(cameras)


def _read(path: Path) -> str:
    return path.read_text(errors="replace").strip()


def _usb_name(node: Path) -> str:
    """The maker's name for it. The driver's is cut short, and often says it twice."""
    product = node / "device/../product"
    return _read(product if product.exists() else node / "name")


def _links(folder: Path) -> dict[str, str]:
    """A lasting name for each node, such as `video0`, that udev has linked from this folder."""
    return {link.resolve().name: str(link) for link in sorted(folder.glob("*"), reverse=True)}


class CameraFinder(Mailbox):
    """A source that lists the cameras whenever one is plugged in or pulled out."""

    def __init__(self) -> None:
        super().__init__()
        self._cameras: tuple[FoundCamera, ...] = ()
        self._thread = WatchedThread("camera", self._watch, self)
        self._thread.start()

    def close(self) -> None:
        self._thread.stop()
        super().close()

    def _watch(self) -> None:
        while not self._thread.stopping.is_set():
            if (cameras := plugged_in(ROOT)) != self._cameras:
                self._cameras = cameras
                self.put_now(lambda us: [CamerasFound(us, self._cameras)])
            self._thread.stopping.wait(_LOOK_S)
