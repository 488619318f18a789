"""`referee report`: write one file to attach to a bug. Nothing is sent anywhere."""

import os
from argparse import Namespace
from pathlib import Path

from referee import config as configuration
from referee.check.bug_report import sections
from referee.check.machine import Machine
from referee.cli.data_folder import data_folder
from referee.errors import RefereeError


def run(arguments: Namespace) -> int:
    config_path = arguments.config or next(filter(Path.is_file, configuration.usual_paths()), None)
    machine, path = Machine(Path("/"), os.environ), arguments.path
    try:
        with path.open("x", encoding="utf-8", errors="backslashreplace") as file:
            print("Checking and measuring this machine, which can take a minute.", flush=True)
            for heading, lines in sections(machine, config_path, data_folder(arguments)):
                print(f"== {heading}", *lines, "", sep="\n", file=file, flush=True)
    except OSError as error:
        raise RefereeError(f"{path}: {error.strerror}; name another file") from None
    print(f"Wrote {path}, without the players' names. Nothing was sent: read it, then attach it.")
    return 0
