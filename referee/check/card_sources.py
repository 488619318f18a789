"""The reader and the camera. Each is opened as a game would open it, unless the box is running."""

import select
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Final

from referee.check.finding import Finding, fault, fault_in, note, ok
from referee.check.machine import Machine
from referee.config import Config
from referee.devices.readers.reader import Reader
from referee.errors import RefereeError
from referee.messages.inputs import Status
from referee.runtime.source import clock_us
from referee.text.language import english
from referee.vision.camera import scan
from referee.vision.messages import is_file

_LISTEN_US: Final = 1_500_000
_LEFT_ALONE: Final = "was not opened, because the running referee may be using it"


def check_reader(machine: Machine, config: Config) -> Iterator[Finding]:
    wanted = config.reader
    if wanted.kind is None:
        yield ok("none is set up")
    elif wanted.kind == "keyboard":
        yield ok("it types, so it has no port; try it in the wiring test")
    elif machine.box_is_running:
        yield _without_opening(machine, wanted.port, "dialout")
    else:
        reader = Reader(wanted.kind, wanted.port, baud=wanted.baud, delay_ms=wanted.delay_ms)
        with closing(reader):
            problem = _first_problem(reader)
        yield fault_in(problem, ": ") if problem else ok(f"{wanted.kind}: {wanted.port} is open")


def _first_problem(reader: Reader) -> str | None:
    until_us = clock_us() + _LISTEN_US
    while (left_us := until_us - clock_us()) > 0:
        select.select([reader], [], [], left_us / 1e6)
        for heard in reader.collect(clock_us()).inputs:
            if isinstance(heard, Status) and heard.problem:
                return english(heard.problem)
    return None


def check_camera(machine: Machine, config: Config) -> Iterator[Finding]:
    source = config.camera.source
    if source is None:
        yield ok("none is set up")
    elif is_file(source) or not machine.box_is_running:
        try:
            next(scan(source))
        except RefereeError as error:
            yield fault_in(error)
        else:
            yield ok(f"{source} gives a picture")
    elif source.lower() == "pi":
        yield note(f"the Pi's camera {_LEFT_ALONE}")
    else:
        device = f"/dev/video{source}" if source.isdecimal() else source
        yield _without_opening(machine, device, "video")


def _without_opening(machine: Machine, device: str, group: str) -> Finding:
    path = machine.root / Path(device).absolute().relative_to("/")
    if not path.exists():
        return fault(f"there is nothing at {device}", "plug it in, or check its name")
    return next(machine.forbidden([path], group), note(f"{device} is there, but {_LEFT_ALONE}"))
