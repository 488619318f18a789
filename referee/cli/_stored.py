"""What the commands that read stored games have in common."""

import sqlite3
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import platformdirs
import wcwidth

from referee._errors import RefereeError
from referee.config import load_config
from referee.store._database import FAULTS, NAME, cause, is_damage, reading


def data_folder(arguments: Namespace) -> Path:
    folder: Path = arguments.data or platformdirs.user_data_path("referee")
    return folder


@contextmanager
def stored(arguments: Namespace) -> Iterator[sqlite3.Connection]:
    """Print nothing inside it: a reader that waits on a pager would keep the box's log growing."""
    if arguments.config:
        load_config(arguments.config)  # nothing in it matters here, but a bad file is still bad
    folder = data_folder(arguments)
    try:
        if folder.is_file():
            raise RefereeError(f"{folder}: not a folder; name a folder with --data")
        with reading(folder) as database:
            yield database
    except FAULTS as error:
        remedy = "check that you may read it; on an installed box, join the group referee"
        if is_damage(error) or isinstance(error, ValueError):
            remedy = "it is damaged: restore a backup, or move it away for a new one"
        raise RefereeError(f"{folder / NAME}: cannot be read ({cause(error)}); {remedy}") from None


def print_columns(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(wcwidth.width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (wcwidth.ljust(cell, width) for cell, width in zip(row, widths, strict=True))
        print("  ".join(cells).rstrip())
