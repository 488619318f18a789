"""`referee restore`: add the history in a backup to this box's."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from referee.cli.stored import changing, data_folder, faults_in_one_line
from referee.store.database.files import NAME, is_in_use, lock
from referee.store.recovery.backup import is_damaged
from referee.store.recovery.rebuilding import recover
from referee.store.recovery.restoring import check_is_a_history, restore
from referee.store.recovery.salvage import salvaging
from referee.text.language import english
from referee.text.plain_english import counted


def run(arguments: Namespace) -> int:
    path: Path = arguments.path / NAME if arguments.path.is_dir() else arguments.path
    check_is_a_history(path)
    folder = data_folder(arguments)
    with faults_in_one_line(arguments, "written"):
        running = is_in_use(folder)
        with salvaging(path, folder) as source:  # first, since it may be the folder's own backup
            if is_damaged(folder):
                print(f"{_recover(folder)}.")
            with changing(arguments) as database:
                done = restore(source, database)
    already = f" {counted(done.already, 'game')} needed no restoring." if done.already else ""
    print(
        f"Restored {counted(done.added, 'game')} and {counted(done.settings, 'setting')}.{already}"
    )
    if done.renumbered:
        print("They are numbered after the games that were here.")
    if running and done.settings:
        print("Restart the box to use the settings.")
    if done.losses.games or done.losses.parts:
        print(f"referee: warning: {path} is damaged. {english(done.losses.words)}", file=sys.stderr)
    return 0


def _recover(folder: Path) -> str:
    descriptor = lock(folder)
    try:
        return english(recover(folder))
    finally:
        os.close(descriptor)
