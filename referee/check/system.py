"""The keys, sound, the data folder and the power supply."""

import contextlib
import os
import re
import shutil
import sqlite3
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from referee.check.finding import fault, fault_in, note, ok
from referee.check.machine import Machine
from referee.devices.sound_cards import find_outlet, sound_cards
from referee.errors import RefereeError
from referee.messages.check import Finding
from referee.runtime.safe_fields import Safe
from referee.store.database.faults import why
from referee.store.database.files import NAME, reading
from referee.store.recovery.backup import is_damaged
from referee.text.wording import Text, joined

_LEAST_FREE_MB: Final = 20
_OVERLAY: Final = re.compile(r"overlayroot=tmpfs.*|boot=overlay")
_LOW_VOLTAGE_NOW, _LOW_VOLTAGE_BEFORE = 1 << 0, 1 << 16


def check_usb_inputs(machine: Machine) -> Iterator[Finding]:
    if not machine.has_a_desktop:
        yield from machine.forbidden(machine.find("dev/input/event*"), "input")


def check_sound(machine: Machine, device: str | None) -> Iterator[Finding]:
    if machine.has_a_desktop and not device:
        yield ok(Text("left to the desktop"))
    elif outputs := machine.find("dev/snd/pcm*p"):
        yield next(machine.forbidden(outputs, "audio"), _check_outlet(machine, device))
    elif machine.pi:
        yield fault(
            Text("there is no sound card"),
            Text("take `noaudio` off vc4-kms-v3d in config.txt, or plug in a USB speaker"),
        )
    else:
        yield note(Text("there is no sound card; the game goes on without"))


def _check_outlet(machine: Machine, device: str | None) -> Finding:
    outlet, cards = find_outlet(device, machine.root), sound_cards(machine.root)
    choice = Text("the cards are {cards}", cards=joined(", ", cards))
    if outlet.socket:
        return ok(
            Text(
                "it goes to the screen on {socket}, card {name}; {choice}",
                socket=outlet.socket,
                name=outlet.name,
                choice=choice,
            )
        )
    if device and outlet.is_card:
        return ok(
            Text("it goes to card {name}, as configured; {choice}", name=outlet.name, choice=choice)
        )
    if device and device != "default" and ":" not in device:
        return fault(
            Text("no card is called {device}", device=device),
            Text("plug it in, or change device under [sound]; {choice}", choice=choice),
        )
    if device or not machine.pi:
        return ok(
            Text(
                "it goes to ALSA's device {device}; {choice}",
                device=device or Safe("default"),
                choice=choice,
            )
        )
    instead = (
        Text("it goes to card {name}", name=outlet.name)
        if outlet.name
        else Text("there is nowhere to play")
    )
    return note(
        Text(
            "no screen with a speaker answers, so {instead}; {choice}",
            instead=instead,
            choice=choice,
        )
    )


def check_data(machine: Machine, folder: Path) -> Iterator[Finding]:
    folder = Path(os.path.realpath(folder))
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    kind, options = _mount_of(machine, nearest)
    elsewhere = Text("or name another folder with --data")
    if not nearest.is_dir():
        yield fault(
            Text("{nearest} is not a folder", nearest=nearest),
            Text("move it away, {elsewhere}", elsewhere=elsewhere),
        )
    elif "ro" in options:
        yield fault(
            Text("{folder} is on a read-only disk", folder=folder),
            Text(
                "reboot, and replace the SD card if it happens again; {elsewhere}",
                elsewhere=elsewhere,
            ),
        )
    elif locked := _locked(nearest, within=nearest == folder):
        yield fault(
            Text("{locked}: no permission", locked=locked),
            Text(
                "join its group (`sudo usermod -aG referee $USER` on a box), {elsewhere}",
                elsewhere=elsewhere,
            ),
        )
    elif (free_mb := shutil.disk_usage(nearest).free // 1_000_000) < _LEAST_FREE_MB:
        yield fault(
            Text("{folder} has only {free_mb} MB free", folder=folder, free_mb=free_mb),
            Text("delete something, {elsewhere}", elsewhere=elsewhere),
        )
    else:
        if nearest == folder:
            yield ok(
                Text(
                    "{folder} is writable, with {free_mb:,} MB free", folder=folder, free_mb=free_mb
                )
            )
        else:
            yield ok(
                Text(
                    "{folder} will be made, with {free_mb:,} MB free",
                    folder=folder,
                    free_mb=free_mb,
                )
            )
        yield from _check_database(folder)

    if kind in ("overlay", "") and any(map(_OVERLAY.fullmatch, machine.kernel_options)):
        yield fault(
            Text("the read-only overlay is on, so every score is lost at each reboot"),
            Text(
                "in `sudo raspi-config`, under Performance Options, turn the overlay off, and"
                " reboot"
            ),
        )
    elif kind == "tmpfs":
        yield note(Text("that folder is in memory, so its scores are lost at each reboot"))


def _check_database(folder: Path) -> Iterator[Finding]:
    path = folder / NAME
    try:
        if is_damaged(folder):
            yield fault(
                Text("{path} cannot be read (it is damaged)", path=path),
                Text("start the box, which mends it"),
            )
        else:
            with reading(folder):
                pass
    except RefereeError as error:
        yield fault_in(error.wording)
    except (OSError, sqlite3.Error) as error:
        yield fault(
            Text("{path} cannot be read ({cause})", path=path, cause=why(error)),
            Text("check the disk"),
        )


def _locked(folder: Path, *, within: bool) -> Path | None:
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
        return folder
    files = sorted(folder.iterdir()) if within else []
    return next((f for f in files if f.exists() and not os.access(f, os.R_OK | os.W_OK)), None)


def _mount_of(machine: Machine, path: Path) -> tuple[str, list[str]]:
    """The kind of file system that a path is on, and its options."""
    kind, options, depth = "", "", 0
    for line in machine.read("proc/mounts").splitlines():
        fields = line.split()
        place = Path(fields[1].replace(r"\040", " "))
        if path.is_relative_to(place) and len(place.parts) >= depth:
            kind, options, depth = fields[2], fields[3], len(place.parts)
    return kind, options.split(",")


def check_power(machine: Machine) -> Iterator[Finding]:
    if not machine.pi:
        return
    alarms = [
        machine.read(name.with_name("in0_lcrit_alarm")).strip() == "1"
        for name in machine.find("sys/class/hwmon/*/name")
        if machine.read(name).strip() == "rpi_volt"
    ]
    flags = _firmware_flags(machine)
    remedy = Text(
        "use the official power supply, with no extension lead; run USB gear from its own hub"
    )
    if any(alarms) or (flags or 0) & _LOW_VOLTAGE_NOW:
        yield fault(
            Text("undervoltage now, which slows the Pi and can corrupt its SD card"), remedy
        )
    elif (flags or 0) & _LOW_VOLTAGE_BEFORE:
        yield fault(Text("there has been undervoltage since the Pi started"), remedy)
    elif flags is not None:
        yield ok(Text("no undervoltage since the Pi started"))
    elif alarms:
        yield ok(Text("no undervoltage now"))
    else:
        yield note(Text("the firmware does not say whether the voltage is low"))


def _firmware_flags(machine: Machine) -> int | None:
    with contextlib.suppress(OSError, ValueError, subprocess.SubprocessError):
        command = [str(machine.root / "usr/bin/vcgencmd"), "get_throttled"]
        said = subprocess.run(command, capture_output=True, timeout=5, check=True).stdout
        return int(said.partition(b"=")[2], 16)
    for path in machine.find("sys/devices/platform/soc*/*firmware/get_throttled"):
        with contextlib.suppress(ValueError):
            return int(machine.read(path), 16)
    return None
