"""`referee report`: what is needed to understand a fault on a box that we cannot see.

It is built only from numbers, the program's own words and the system's versions.
"""

import platform
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Final

from referee import __version__
from referee.app.checker import results_of
from referee.check.journal import journal_lines
from referee.check.machine import Machine
from referee.check.safe_settings import safe_configuration, safe_tape
from referee.runtime.fault_log import read_fault_log
from referee.runtime.safe_fields import safe_text, safe_traceback
from referee.runtime.sdl import pygame
from referee.store.database.files import reading
from referee.store.database.history import tape_lines
from referee.store.tape.lines import parse_tape

_LIBRARIES: Final = (
    *("pygame-ce", "gpiod", "gpiozero", "lgpio", "pyserial"),
    *("numpy", "opencv-python-headless", "onnxruntime", "picamera2"),
)
_MEASURES: Final = ("frames", "lamp", "camera")
_LAST_GAME: Final = """SELECT id FROM games WHERE NOT deleted
    ORDER BY evening = (SELECT box.evening FROM box) DESC, played DESC LIMIT 1"""

Section = tuple[str, list[str]]


def sections(machine: Machine, config_path: Path | None, data: Path) -> Iterator[Section]:
    """Each heading and its lines. A part that cannot be had says why, and the rest go on."""
    found = partial(_findings, data, config_path)
    parts = {
        "Versions": _versions(machine),
        "Check": found(["check"]),
        "Configuration": safe_configuration(config_path),
        "Measured on this machine": found(_MEASURES),
        "The box's fault log, in seconds since switching on": _fault_log(data),
        "The system's journal": journal_lines(machine),
        "The last game's tape": _last_tape(data),
    }
    for heading, part in parts.items():
        lines: list[str] = []
        try:
            lines += part
        except Exception as error:  # noqa: BLE001 - damage can raise anything
            lines += ["This cannot be read:", *safe_traceback(error)]
        yield heading, lines


def _versions(machine: Machine) -> Iterator[str]:
    yield f"referee {__version__}"
    kernel = re.sub(r"[^\d.].*", "", platform.release())  # whoever built it may have added a name
    yield f"{machine.pi or 'Not a Raspberry Pi'}: {platform.system()} {kernel} {platform.machine()}"
    with suppress(OSError):
        yield platform.freedesktop_os_release()["PRETTY_NAME"]
    yield f"Python {platform.python_version()}"
    yield "SDL {}.{}.{}".format(*pygame.get_sdl_version())
    for library in _LIBRARIES:
        with suppress(PackageNotFoundError):
            yield f"{library} {version(library)}"


def _findings(data: Path, config_path: Path | None, jobs: Iterable[str]) -> Iterator[str]:
    for job in jobs:
        for topic, finding in results_of(job, data, config_path):
            yield f"{finding.verdict:<5}  {topic:<7}  {safe_text(finding.says)}"
            if finding.advice:
                yield f"{'':<16}{safe_text(finding.advice)}"


def _fault_log(data: Path) -> Iterator[str]:
    yield from read_fault_log(data) or ["It is empty."]


def _last_tape(data: Path) -> Iterator[str]:
    with reading(data) as database:
        last = database.execute(_LAST_GAME).fetchone()
        lines = tape_lines(database, last[0]) if last else []
    if not lines:
        yield "No game is stored."
        return
    kept = safe_tape(parse_tape(lines, "the tape", up_to_a_fault=True))
    yield from kept
    if len(kept) < len(lines):
        yield f"Line {len(kept) + 1} of {len(lines)} cannot be read, so the rest is left out."
