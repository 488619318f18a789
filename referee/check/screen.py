"""The screen: whether one is there, and whether anything can be drawn on it."""

import subprocess
from collections.abc import Iterator
from typing import Final

from referee.check.finding import fault, note, ok
from referee.check.machine import Machine
from referee.messages.check import Finding
from referee.runtime.safe_fields import Safe
from referee.runtime.video_sockets import screen_sockets
from referee.text.wording import Text, joined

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
                Text("a desktop would keep the screen from the service"),
                Text("in `sudo raspi-config`, under System Options, boot to the console"),
            )
    sockets = screen_sockets(machine.root / "sys/class/drm")
    if machine.has_a_desktop:
        yield ok(Text("a window on the desktop"))
    elif sockets:
        yield from _check_sockets(machine, sockets)
    elif machine.pi:
        yield fault(
            Text("no display driver"), Text("put `dtoverlay=vc4-kms-v3d` in config.txt, and reboot")
        )
    else:
        yield note(Text("there is no desktop and no video socket; `referee demo` runs as text"))


def _check_sockets(machine: Machine, sockets: dict[str, bool]) -> Iterator[Finding]:
    if connected := [name for name, found in sockets.items() if found]:
        yield ok(Text("a screen is on {sockets}", sockets=joined(", ", connected)))
    else:
        yield fault(
            Text("no screen answers on {sockets}", sockets=joined(", ", sockets)),
            Text("switch the TV on and check its cable; the picture then comes by itself"),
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
            Text("the libraries for drawing without a desktop are missing"),
            _run("sudo apt install", *missing, _DRIVERS),
        )
    else:
        yield _check_drawing(machine)


def _check_drawing(machine: Machine) -> Finding:
    """In a process of its own, because a graphics driver may crash or hang."""
    remedy = _run("sudo apt install --reinstall", *_LIBRARIES, _DRIVERS)
    command = machine.python, "-P", "-m", _TEST_PICTURE
    try:
        ran = subprocess.run(command, capture_output=True, text=True, timeout=_PATIENCE_S)
    except subprocess.TimeoutExpired:
        return fault(Text("a test picture was never finished"), remedy)
    if ran.returncode == 0:
        if "on the screen" in ran.stdout:
            return ok(Text("a test picture was drawn on the screen"))
        return ok(Text("a test picture was drawn in memory"))
    if ran.returncode < 0:
        return fault(Text("a test picture failed: the driver crashed"), remedy)
    why = ran.stderr.strip().rpartition("\n")[2]
    return fault(Text("a test picture failed: {why}", why=why), remedy)


def _run(*words: str) -> Text:
    return Text("run `{command}`", command=Safe(" ".join(words)))
