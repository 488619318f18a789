"""`referee report`: all that is needed to understand a fault on a box that we cannot see."""

import json
import platform
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from importlib.metadata import PackageNotFoundError, version
from itertools import groupby
from pathlib import Path
from typing import Any, Final

from referee import __version__
from referee.check.anonymous import Anonymiser
from referee.check.machine import Machine
from referee.config import Config, load_config
from referee.errors import RefereeError
from referee.runtime.sdl import pygame
from referee.store.database.faults import cause
from referee.store.database.files import reading
from referee.store.database.history import tape_lines

_LIBRARIES: Final = (
    *("pygame-ce", "gpiod", "gpiozero", "lgpio", "pyserial"),
    *("numpy", "opencv-python-headless", "onnxruntime", "picamera2"),
)
_MEASURES: Final = ("frames", "lamp", "camera")
_LOG_LINES: Final = 2000  # the fault may have come early in an evening
_PATIENCE_S: Final = 120

Section = tuple[str, Sequence[str]]


def sections(machine: Machine, config_path: Path | None, data: Path) -> Iterator[Section]:
    """Each heading and its lines. A part that cannot be had says why, and the rest go on."""
    config: Config | None = None
    with suppress(RefereeError):  # the check gives the reason
        config = load_config(config_path)
    tape, names, no_tape = _last_game(data)
    anonymiser = Anonymiser([*names, *(config.players if config else ())])
    tape = anonymiser.tape(tape)  # first, since it may bring more names
    chosen = ["--config", str(config_path)] if config_path else []

    yield "Versions", list(_versions(machine))
    yield "Check", _run(anonymiser, "referee", "check", "--data", str(data), *chosen)
    changes = map(anonymiser.text, _changes(config)) if config else ["It cannot be read."]
    yield "Configuration, where it differs from the defaults", list(changes)
    good_path = chosen[1:] if config else []
    runs = (_run(anonymiser, "referee.check.speeds", what, *good_path) for what in _MEASURES)
    yield "Measured on this machine", [line for lines in runs for line in lines]
    yield "The service's log", _log(machine, anonymiser)
    yield "The last game's tape", tape or [anonymiser.text(no_tape)]


def _versions(machine: Machine) -> Iterator[str]:
    yield f"referee {__version__}"
    yield f"{machine.pi or 'Not a Raspberry Pi'}: {platform.platform()}"
    with suppress(OSError):
        yield platform.freedesktop_os_release()["PRETTY_NAME"]
    yield f"Python {platform.python_version()}"
    yield "SDL {}.{}.{}".format(*pygame.get_sdl_version())
    for library in _LIBRARIES:
        with suppress(PackageNotFoundError):
            yield f"{library} {version(library)}"


def _changes(config: Config) -> Iterator[str]:
    """From its values, because the file's comments may name people."""
    yield f"players: {len(config.players)}"
    config, usual = replace(config, players=()), Config()
    for section in (each.name for each in fields(config)):
        if (ours := getattr(config, section)) != (theirs := getattr(usual, section)):
            for name in (each.name for each in fields(ours)):
                if getattr(ours, name) != getattr(theirs, name):
                    yield f"{section}.{name} = {getattr(ours, name)!r}"


def _last_game(data: Path) -> tuple[list[str], list[str], str]:
    """Its tape, every name in the history with that game's first, and why there may be no tape."""
    try:
        with reading(data) as database:
            seats = database.execute("SELECT name, player FROM seats ORDER BY game DESC, seat")
            names = list(dict.fromkeys(name for seat in seats for name in seat if name))
            (last,) = database.execute("SELECT max(id) FROM games WHERE NOT deleted").fetchone()
            lines = tape_lines(database, last) if last else []
            for line in lines:
                json.loads(line)  # a damaged line cannot be cleared of names
            return lines, names, "No game is stored."
    except RefereeError as error:
        return [], [], str(error)
    except Exception as error:  # noqa: BLE001 - damage can raise anything
        return [], [], f"The games cannot be read ({cause(error)})."


def _run(anonymiser: Anonymiser, module: str, *arguments: str) -> list[str]:
    """In a process of its own, because a crash or a hang is just what a report may be about."""
    command = [sys.executable, "-X", "utf8", "-P", "-m", module, *arguments]
    try:
        ran = subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace", timeout=_PATIENCE_S
        )
    except subprocess.TimeoutExpired:
        return [f"{arguments[0]}: no answer in {_PATIENCE_S} s"]
    lines = anonymiser.text(ran.stdout).splitlines()
    lines += map(anonymiser.log_line, ran.stderr.splitlines())
    if ran.returncode < 0:
        lines.append(f"{arguments[0]}: crashed ({signal.strsignal(-ran.returncode)})")
    return lines


def _log(machine: Machine, anonymiser: Anonymiser) -> list[str]:
    command = [str(machine.root / "usr/bin/journalctl"), "--unit=referee", "--output=json", "--all"]
    try:
        said = subprocess.run(
            [*command, f"--lines={_LOG_LINES}"], capture_output=True, timeout=_PATIENCE_S
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ["There is no journal here."]
    entries = (json.loads(line) for line in said.splitlines() if line.startswith(b"{"))
    boots = [list(boot) for _, boot in groupby(entries, lambda entry: entry.get("_BOOT_ID"))]
    lines = []
    for number, boot in enumerate(boots, 1):  # with no clock battery, dates would mislead
        lines.append(f"-- Boot {number} of {len(boots)}, in seconds since switching on --")
        lines += (_log_line(entry, anonymiser) for entry in boot)
    return lines or ["It is empty, or only the group adm may read it."]


def _log_line(entry: dict[str, Any], anonymiser: Anonymiser) -> str:
    message = entry.get("MESSAGE") or ""
    if not isinstance(message, str):  # the journal gives odd text as a list of bytes
        message = bytes(message).decode(errors="replace")
    clean = anonymiser.text if entry.get("_PID") == "1" else anonymiser.log_line
    return f"{int(entry.get('__MONOTONIC_TIMESTAMP', 0)) / 1e6:10.3f}  {clean(message)}"
