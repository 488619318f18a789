"""The process that runs the check, or takes one measurement, for a report or for Set-up.

Its arguments are the line's descriptor, the job, the data folder, and perhaps the configuration.
"""

import os
import sys
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path

from referee.check.finding import fault, fault_in, ok
from referee.check.machine import Machine
from referee.config import load_config
from referee.controls.keyboard import button_keys
from referee.errors import RefereeError
from referee.messages.check import Finding
from referee.runtime.child_process import die_with_parent
from referee.runtime.safe_fields import Safe, safe_traceback
from referee.text.wording import Text


def _results(job: str, data: Path, config_path: Path | None) -> Iterator[tuple[str, Finding]]:
    try:
        config = load_config(config_path)
        button_keys(config.keyboard)
    except RefereeError as error:
        if job == "check":
            yield "config", fault(Text("the configuration is refused"), error.wording)
        return
    if job == "check":
        from referee.check.checks import findings

        yield from findings(Machine(Path("/"), os.environ), config, data)
    else:
        from referee.check.card_sources import with_chosen_camera
        from referee.check.speeds import MEASURES

        config = with_chosen_camera(config, data)
        yield from ((job, ok(Safe(line))) for line in MEASURES[job](config))


def main(descriptor: str, job: str, data: str, config_path: str = "") -> None:
    die_with_parent()
    line: Connection[object, object] = Connection(int(descriptor))
    if job == "check":  # a measurement is taken at the box's own priority
        os.nice(10)
    try:
        for result in _results(job, Path(data), Path(config_path) if config_path else None):
            line.send(result)
    except RefereeError as error:
        line.send((job, fault_in(error.wording)))
    except Exception as error:  # noqa: BLE001 - a bug may be just what a report is about
        where = Safe("\n".join(safe_traceback(error)))
        line.send((job, fault(Text("it met a bug"), where)))
    line.send(None)


if __name__ == "__main__":
    main(*sys.argv[1:])
