"""The database as files: opening them, keeping a second box off them, and setting them aside."""

import fcntl
import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Final

from referee._errors import RefereeError
from referee.store import _schema as schema

NAME: Final = "referee.db"
_PARTS: Final = ("-wal", "-shm", "-journal", "")  # in the order in which they are moved
_BUSY_S: Final = 1.0


class DamagedError(Exception):
    """The error for a file that is not a sound database of ours."""


# Damage inside a row shows only as text that is not JSON.
FAULTS: Final = (OSError, sqlite3.Error, DamagedError, ValueError)


def is_damage(error: Exception) -> bool:
    damage = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB
    return isinstance(error, DamagedError) or _code(error) in damage


def cause(error: Exception) -> str:
    """The cause of an error, in a family's words where there are any."""
    if isinstance(error, OSError):
        return (error.strerror or str(error)).lower()
    return {
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_READONLY: "the data folder is read-only",
        sqlite3.SQLITE_CANTOPEN: "the database cannot be opened",
        sqlite3.SQLITE_IOERR: "the disk is full or failing",
        sqlite3.SQLITE_BUSY: "another program holds the database",
    }.get(_code(error), str(error))


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def lock(folder: Path) -> int:
    """Lock the folder, and return a descriptor to close. The lock dies with the process."""
    if folder.exists() and not folder.is_dir():
        raise RefereeError(f"{folder}: not a folder; name a folder with --data")
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise RefereeError(
            f"{folder}: another referee is already running on these games; "
            "stop it, or give this one its own folder with --data"
        ) from None
    except OSError:
        pass  # a file system that has no locks is no reason not to save
    return descriptor


def open_to_write(folder: Path) -> sqlite3.Connection:
    path = folder / NAME
    with reading(folder):
        pass  # to refuse a newer or a damaged file before anything is written
    if not path.exists():
        # SQLite would leave out the group's right to write, and its other files copy this one's.
        path.touch(0o644)
        if folder.stat().st_mode & stat.S_IWGRP:
            path.chmod(path.stat().st_mode | stat.S_IRGRP | stat.S_IWGRP)
    with ExitStack() as on_failure:
        database = on_failure.enter_context(closing(_connect(path, "mode=rw")))
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA foreign_keys = ON")
        schema.migrate(database)
        on_failure.pop_all()
    return database


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """A snapshot of the data in today's format. It changes nothing, and never holds up a box."""
    path = folder / NAME
    with ExitStack() as cleanup:
        database = cleanup.enter_context(closing(_open_to_read(path)))
        database.execute("BEGIN")
        if _checked_version(database, path) < len(schema.STEPS):
            older, database = database, cleanup.enter_context(closing(_in_memory()))
            older.backup(database)
            schema.migrate(database)
        yield database


def set_aside(folder: Path) -> str:
    """Move a damaged database out of the way, and return its new name."""
    names = (f"damaged-{number}.db" for number in count(1))
    name = next(name for name in names if not (folder / name).exists())
    for part in _PARTS:
        with suppress(FileNotFoundError):
            (folder / f"{NAME}{part}").rename(folder / f"{name}{part}")
    return name


def _open_to_read(path: Path) -> sqlite3.Connection:
    log = path.with_name(f"{NAME}-wal")
    if not path.exists() or not path.stat().st_size:
        if log.exists() and log.stat().st_size:  # SQLite would delete it
            raise DamagedError("there is a log, but no database")
        return _in_memory()
    if not log.exists():  # nobody has it open, so there is no need to make files beside it
        return _connect(path, "immutable=1")
    database = _connect(path, "mode=ro")
    try:
        schema.version_of(database)
    except sqlite3.Error as error:
        database.close()
        if _code(error) == sqlite3.SQLITE_BUSY or is_damage(error):
            raise
        # On a full or read-only disk the log's index cannot be made, so keep it in memory.
        database = _connect(path, "mode=ro&vfs=unix-none")
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
    return database


def _checked_version(database: sqlite3.Connection, path: Path) -> int:
    version = schema.version_of(database)
    if version > len(schema.STEPS):
        raise RefereeError(
            f"{path}: format {version} is from a newer referee, and is left untouched; "
            "upgrade this one, or name another folder with --data"
        )
    ours = database.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
    if not ours and (version or database.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise DamagedError("it is some other program's database")
    return version


def _connect(path: Path, how: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{how}"
    return sqlite3.connect(uri, timeout=_BUSY_S, isolation_level=None, uri=True)


def _in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", isolation_level=None)
