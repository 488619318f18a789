"""What the commands that use stored games have in common."""

import sqlite3
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from referee.cli.data_folder import data_folder
from referee.config import load_config
from referee.errors import RefereeError
from referee.store.database import files
from referee.store.database.faults import DamagedError, cause, is_outside
from referee.store.database.files import NAME, open_to_write, reading
from referee.store.recovery.backup import back_up_if_it_can, is_damaged


@contextmanager
def stored(arguments: Namespace) -> Iterator[sqlite3.Connection]:
    """Print nothing inside it: a reader that waits on a pager would keep the box's log growing."""
    with faults_in_one_line(arguments, "read"), reading(data_folder(arguments)) as database:
        yield database


@contextmanager
def changing(arguments: Namespace) -> Iterator[sqlite3.Connection]:
    """The database, to change beside a running box. The change is then backed up."""
    folder = data_folder(arguments)
    with (
        faults_in_one_line(arguments, "written"),
        files.changing(folder),
        closing(open_to_write(folder)) as database,
    ):
        yield database
        back_up_if_it_can(folder, database)


@contextmanager
def faults_in_one_line(arguments: Namespace, cannot_be: str) -> Iterator[None]:
    if arguments.config:
        load_config(arguments.config)  # nothing in it matters here, but a bad file is still bad
    folder = data_folder(arguments)
    try:
        if folder.is_file():
            raise RefereeError(f"{folder}: not a folder; name a folder with --data")
        yield
    except (RefereeError, BrokenPipeError):
        raise
    except Exception as error:
        if is_outside(error):
            why = cause(error)
            remedy = "check the disk, and on an installed box join the group referee"
        elif isinstance(error, DamagedError) or is_damaged(folder):
            why, remedy = "it is damaged", "start the box, which mends it from its backup"
        else:
            raise
        raise RefereeError(f"{folder / NAME}: cannot be {cannot_be} ({why}); {remedy}") from None
