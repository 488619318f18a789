"""`referee restore`: merge the history in a backup into this box's."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Final

from referee.cli.data_folder import data_folder
from referee.cli.progress import Progress
from referee.cli.stored import faults_in_one_line
from referee.errors import RefereeError
from referee.messages.queries import RefusedError
from referee.store.database.files import NAME, is_in_use
from referee.store.recovery.merging import silently
from referee.store.recovery.restoring import restore_file
from referee.text.language import english

_QUICK_BYTES: Final = 4_000_000  # about a hundred games, which need no progress shown


def run(arguments: Namespace) -> int:
    path: Path = arguments.path / NAME if arguments.path.is_dir() else arguments.path
    folder = data_folder(arguments)
    progress = Progress("Restoring").show if _size(path) > _QUICK_BYTES else silently
    with faults_in_one_line(arguments, "written"):
        try:
            restored = restore_file(folder, path, progress)
        except RefusedError as refusal:
            raise RefereeError(f"{path}: {refusal}") from None
    if restored.recovery:
        print(f"{english(restored.recovery)}.")
    print(*map(english, restored.done), sep="\n")
    if restored.outcome.settings and is_in_use(folder):
        print("Restart the box to use the settings.")
    if restored.cut_short:
        raise RefereeError(f"{path}: is cut short, so only part of it was restored; copy it again")
    if restored.losses:
        losses = english(restored.losses.words)
        print(f"referee: warning: {path} is damaged. {losses}", file=sys.stderr)
    return 0


def _size(path: Path) -> int:
    try:
        with path.open("rb") as file:
            return file.seek(0, 2)
    except OSError as error:
        raise RefereeError(
            f"{path}: cannot be read ({error.strerror}); check the name and its permissions"
        ) from None
