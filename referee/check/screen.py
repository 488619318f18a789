"""The screen: whether one is there, and whether anything can be drawn on it."""

import subprocess
from collections.abc import Iterator
from typing import Final

from referee.check.finding import Finding, fault, note, ok
from referee.check.machine import Machine
from referee.runtime.video_sockets import screen_sockets

_LIBRARIES: Final = {  # which SDL loads for KMSDRM, by package
    "libdrm2": "libdrm.so.2",
    "libgbm1": "libgbm.so.1",
    "libegl1": "libEGL.so.1",
    "libgles2": "libGLESv2.so.2",
}
_DRIVERS: Final = "libgl1-mesa-dri"
_TEST_PICTURE: Final = "referee.screen.process.trial_picture"
_PATIENCE_S: Final = 120


def check_screen(machine: Machine) -> Iterator[Finding]:
    units = "etc/systemd/system"
    if machine.find(f"{units}/referee.service") and machine.find(f"{units}/display-manager.*"):
        default = (machine.root / units / "default.target").resolve()
        if default.name != "multi-user.target":
            yield fault(
                "a desktop would keep the screen from the service",
                "in `sudo raspi-config`, under System Options, boot to the console",
            )
    sockets = screen_sockets(machine.root / "sys/class/drm")
    if machine.has_a_desktop:
        yield ok("a window on the desktop")
    elif sockets:
        yield from _check_sockets(machine, sockets)
    elif machine.pi:
        yield fault("no display driver", "put `dtoverlay=vc4-kms-v3d` in config.txt, and reboot")
    else:
        yield note("there is no desktop and no video socket; `referee demo` runs as text")


def _check_sockets(machine: Machine, sockets: dict[str, bool]) -> Iterator[Finding]:
    if connected := [name for name, found in sockets.items() if found]:
        yield ok(f"a screen is on {', '.join(connected)}")
    else:
        yield fault(
            f"no screen answers on {', '.join(sockets)}",
            "switch the TV on and check its cable; the picture then comes by itself",
        )
    yield from machine.forbidden(machine.find("dev/dri/card*"), "video")
    yield from machine.forbidden(machine.find("dev/dri/render*"), "render")
    missing = [
        package
        for package, file in _LIBRARIES.items()
        if not (machine.find(f"usr/lib/*/{file}") or machine.find(f"usr/lib*/{file}"))
    ]
    if missing:
        yield fault(
            "the libraries for drawing without a desktop are missing",
            f"run `sudo apt install {' '.join(missing)} {_DRIVERS}`",
        )
    else:
        yield _check_drawing(machine)


def _check_drawing(machine: Machine) -> Finding:
    """In a process of its own, because a graphics driver may crash or hang."""
    remedy = f"run `sudo apt install --reinstall {' '.join(_LIBRARIES)} {_DRIVERS}`"
    command = machine.python, "-P", "-m", _TEST_PICTURE
    try:
        ran = subprocess.run(command, capture_output=True, text=True, timeout=_PATIENCE_S)
    except subprocess.TimeoutExpired:
        return fault("a test picture was never finished", remedy)
    if ran.returncode == 0:
        return ok(f"a test picture was drawn {ran.stdout.strip()}")
    why = ran.stderr.strip().rpartition("\n")[2] if ran.returncode > 0 else "the driver crashed"
    return fault(f"a test picture failed: {why}", remedy)
