"""The reader and the camera. Each is opened as a game would open it, unless the box is running."""

import select
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Final

from referee.check.finding import fault, fault_in, note, ok
from referee.check.machine import Machine
from referee.config import Config
from referee.devices.cameras import plugged_in
from referee.devices.readers.reader import Reader
from referee.errors import RefereeError
from referee.messages.check import Finding
from referee.messages.inputs import Status
from referee.messages.settings import Settings
from referee.runtime.safe_fields import Safe
from referee.runtime.source import clock_us
from referee.store.database.box_rows import read_settings
from referee.store.database.files import reading
from referee.store.database.settings import SettingRow, settings_from
from referee.text.wording import Text, Wording
from referee.vision.camera import scan
from referee.vision.messages import is_file

_LISTEN_US: Final = 1_500_000  # for garbage, from a reader that is silent until it sees a tag
_PATIENCE_US: Final = 60_000_000
_LOOK_S: Final = 0.05


def check_reader(machine: Machine, config: Config) -> Iterator[Finding]:
    wanted = config.reader
    if wanted.kind is None:
        yield ok(Text("none is set up"))
    elif wanted.kind == "keyboard":
        yield ok(Text("it types, so it has no port; try it in the wiring test"))
    elif machine.box_is_running:
        yield _without_opening(machine, wanted.port, "dialout")
    else:
        reader = Reader(wanted.kind, wanted.port, baud=wanted.baud, delay_ms=wanted.delay_ms)
        with closing(reader):
            problem = _first_problem(reader)
        yield (
            fault_in(problem, ": ")
            if problem
            else ok(Text("{kind}: {port} is open", kind=Safe(wanted.kind), port=wanted.port))
        )


def _first_problem(reader: Reader) -> Wording | None:
    """A reader passes only once it vouches for a time after it was opened.

    A PN532 does that by answering, so no stall of this machine can pass a dead one.
    """
    began_us = clock_us()
    first_through_us = None
    while (now_us := clock_us()) < began_us + _PATIENCE_US:
        inputs, through_us = reader.collect(now_us)
        for heard in inputs:
            if isinstance(heard, Status) and heard.problem:
                return heard.problem
        first_through_us = first_through_us or through_us
        if through_us and first_through_us and through_us - first_through_us >= _LISTEN_US:
            return None
        select.select([reader], [], [], _LOOK_S)
    return Text("The card reader could not be tried: run the check again")


def with_chosen_camera(config: Config, data: Path) -> Config:
    """The configuration, with the camera that the box would use, which Set-up may have chosen."""
    settings = Settings(camera=config.camera.source)
    # The check of the data names whatever is wrong with it.
    with suppress(RefereeError, OSError, sqlite3.Error), reading(data) as database:
        rows = (SettingRow(**row) for row in read_settings(database))
        settings, _ = settings_from(rows, settings)
    return replace(config, camera=replace(config.camera, source=settings.camera))


def check_camera(machine: Machine, config: Config, data: Path) -> Iterator[Finding]:
    source = with_chosen_camera(config, data).camera.source
    if source is None and plugged_in(machine.root):
        yield note(Text("one is plugged in but is off; turn it on under Set-up, Camera"))
    elif source is None:
        yield ok(Text("none is set up"))
    elif is_file(source) or not machine.box_is_running:
        try:
            next(scan(source))
        except RefereeError as error:
            yield fault_in(error.wording)
        else:
            yield ok(Text("{source} gives a picture", source=source))
    elif source.lower() == "pi":
        yield note(
            Text("the Pi's camera was not opened, because the running referee may be using it")
        )
    else:
        device = f"/dev/video{source}" if source.isdecimal() else source
        yield _without_opening(machine, device, "video")


def _without_opening(machine: Machine, device: str, group: str) -> Finding:
    path = machine.root / Path(device).absolute().relative_to("/")
    if not path.exists():
        return fault(
            Text("there is nothing at {device}", device=device),
            Text("plug it in, or check its name"),
        )
    left = note(
        Text(
            "{device} is there, but was not opened, because the running referee may be using it",
            device=device,
        )
    )
    return next(machine.forbidden([path], group), left)
