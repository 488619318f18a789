"""`referee backup`: the whole history, as one file."""

import sqlite3
from argparse import Namespace
from pathlib import Path

from referee.cli.data_folder import data_folder
from referee.cli.stored import stored
from referee.errors import RefereeError
from referee.store.database.faults import cause, is_outside
from referee.store.database.files import NAME
from referee.store.recovery.copies import save_a_copy
from referee.text.plain_english import counted


def run(arguments: Namespace) -> int:
    path: Path = arguments.path
    if not ((folder := data_folder(arguments)) / NAME).exists():
        raise RefereeError(f"no games are stored in {folder}; name their folder with --data")
    with stored(arguments) as database:
        try:
            if path.exists():
                raise RefereeError(f"{path}: already exists; give the backup a new file's name")
            games = save_a_copy(database, path)
        except (OSError, sqlite3.Error) as error:
            if not is_outside(error):
                raise
            raise RefereeError(
                f"{path}: cannot be written ({cause(error)}); make room, or choose another place"
            ) from None
    print(f"{path} now holds {counted(games, 'game')} and the settings, read back and checked.")
    return 0
