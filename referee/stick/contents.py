"""The referee's files on a stick. They are all in one folder, and nothing else is ever written."""

import filecmp
import os
from contextlib import suppress
from itertools import combinations, count
from pathlib import Path

from referee.store.database import schema
from referee.store.database.files import move
from referee.store.recovery.copies import partial_of, previous_of


class Contents:
    """The referee's folder on one stick. Any call mounts the stick."""

    def __init__(self, stick: Path) -> None:
        self._stick = stick
        self.folder = stick / "referee"
        self.backup = self.folder / "backup.db"

    def has(self, name: str) -> bool:
        with suppress(OSError):
            return (self.folder / name).exists()
        return False

    def write(self, name: str, content: bytes) -> None:
        """Write a file that can be made again, and wait until the stick has it."""
        self.folder.mkdir(exist_ok=True)
        path = self.folder / name
        path.unlink(missing_ok=True)
        try:
            with path.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        except OSError:
            with suppress(OSError):
                path.unlink()  # half a table would pass for a whole one
            raise

    def unused_name(self, stem: str, suffix: str) -> str:
        names = (f"{stem}-{number}{suffix}" for number in count(1))
        return next(name for name in names if not (self.folder / name).exists())

    def histories(self) -> list[Path]:
        """Each backup in the folder or at the top of the stick, except the previous one."""
        places = [place for place in (self.folder, self._stick) if place.is_dir()]
        found = (path for place in places for path in sorted(place.iterdir()))
        return [path for path in found if path != previous_of(self.backup) and is_a_history(path)]

    def undo_a_torn_rename(self) -> None:
        """Clear up after a stick that was pulled while one of the backups was being renamed.

        FAT writes the new name as an empty file, then points it at the data, and then drops the
        old name. If two names share their data, deleting or changing either would spoil the other,
        and whatever is later given its space. So both are set aside for good.
        """
        turns = self.backup, previous_of(self.backup), partial_of(self.backup)
        for path in turns:
            if path.exists() and not path.stat().st_size:
                path.unlink()
        for pair in combinations(turns, 2):
            if all(map(Path.exists, pair)) and _look_like_one_file(*pair):
                for path in pair:
                    move(path, self.folder / self.unused_name("older-backup", ".db"))


def _look_like_one_file(one: Path, other: Path) -> bool:
    same_time = one.stat().st_mtime_ns == other.stat().st_mtime_ns
    return same_time and filecmp.cmp(one, other, shallow=False)


def is_a_history(path: Path) -> bool:
    if path.suffix.lower() != ".db" or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(72)[68:] == schema.APPLICATION_ID.to_bytes(4)
