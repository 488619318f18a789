"""The database as files: opening them, keeping a second box off them, and setting them aside."""

import fcntl
import os
import re
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Final

from referee.errors import OtherBoxError, RefereeError
from referee.store.database import schema
from referee.store.database.faults import DamagedError, code, is_outside
from referee.store.database.mark import NAME as MARK
from referee.store.database.mark import read_mark
from referee.store.database.wal import HEADER_SIZE, PAGE, has_sound_header

NAME: Final = "referee.db"
BACKUP: Final = "backup.db"
RECOVERED: Final = "recovered.db"  # a rebuilt database, until it has taken the damaged one's place
_PARTS: Final = ("-wal", "-shm", "-journal", "")  # in the order in which they are moved
_BUSY_S: Final = 1.0
_MOST_SET_ASIDE: Final = 5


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
        raise OtherBoxError(
            f"{folder}: another referee is already running on these games; "
            "stop it, or give this one its own folder with --data"
        ) from None
    except OSError:
        pass  # a file system that has no locks is no reason not to save
    return descriptor


def is_in_use(folder: Path) -> bool:
    """Whether a box is running on the folder."""
    try:
        os.close(lock(folder))
    except RefereeError:
        return True
    return False


def open_to_write(folder: Path) -> sqlite3.Connection:
    """The database, in today's format. This process must have no other connection to it."""
    _check_header(folder / NAME)
    with _checked(folder):
        pass  # to refuse a newer or a damaged file before anything is written
    _make_for_the_folder(folder / NAME)
    return _open(folder / NAME, "WAL")


def open_again(folder: Path) -> sqlite3.Connection:
    """One more connection to the database that this process has open to write."""
    return _open(folder / NAME, "WAL")


@contextmanager
def changing(folder: Path, *, alone: bool = False) -> Iterator[None]:
    """Held for a change from outside the store, and held `alone` while the database is replaced.

    Otherwise the change could go into the damaged file just after it had been read.
    """
    _make_for_the_folder(folder / MARK)
    descriptor = os.open(folder / MARK, os.O_RDONLY)
    try:
        with suppress(OSError):  # a file system that has no locks is no reason to stop
            fcntl.flock(descriptor, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
        yield
    finally:
        os.close(descriptor)


def open_beside(folder: Path, name: str) -> sqlite3.Connection:
    """A second database in the data folder, such as its backup."""
    _make_for_the_folder(folder / name)
    return open_copy(folder / name)


def open_copy(path: Path) -> sqlite3.Connection:
    """A database that is one file at rest. It is made if there is none, as the umask says."""
    _check_header(path)
    if not path.exists():
        path.touch()
    return _open(path, "DELETE")


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """A snapshot of the data in today's format. It changes nothing, and never holds up a box."""
    with ExitStack() as cleanup:
        database = cleanup.enter_context(_checked(folder))
        if schema.version_of(database) < len(schema.STEPS):
            older, database = database, cleanup.enter_context(closing(_in_memory()))
            older.backup(database)
            schema.migrate(database)
        yield database


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    with database:
        database.execute("BEGIN IMMEDIATE")
        yield


def set_aside(folder: Path) -> str | None:
    """Move a damaged database out of the way, and return its new name if there was one.

    A failing card could fill itself with these, so only the first and the latest few are kept.
    """
    found = (re.fullmatch(r"damaged-([0-9]+)\.db.*", path.name) for path in folder.iterdir())
    earlier = sorted({int(match[1]) for match in found if match})
    name = f"damaged-{max(earlier, default=0) + 1}.db"
    for part in _PARTS:
        with suppress(FileNotFoundError):
            (folder / f"{NAME}{part}").rename(folder / f"{name}{part}")
    for number in earlier[1 : 2 - _MOST_SET_ASIDE]:
        remove(folder / f"damaged-{number}.db")
    return name if any(folder.glob(f"{name}*")) else None


def move(path: Path, to: Path) -> None:
    """Rename a file, and wait until the disk has its new name."""
    path.replace(to)
    descriptor = os.open(to.parent, os.O_RDONLY)
    with suppress(OSError):  # some file systems cannot sync a folder
        os.fsync(descriptor)
    os.close(descriptor)


def remove(path: Path) -> None:
    for part in _PARTS:
        Path(f"{path}{part}").unlink(missing_ok=True)


def _make_for_the_folder(path: Path) -> None:
    """Make a file that the folder's group can use. SQLite's other files copy its permissions."""
    if not path.exists():
        path.touch(0o644)
        if path.parent.stat().st_mode & stat.S_IWGRP:
            with suppress(PermissionError):  # a memory stick has no permissions
                path.chmod(path.stat().st_mode | stat.S_IRGRP | stat.S_IWGRP)


def _open(path: Path, journal: str) -> sqlite3.Connection:
    with ExitStack() as on_failure:
        database = on_failure.enter_context(closing(_connect(path, "mode=rw")))
        _check_format(database, path)
        database.execute(f"PRAGMA page_size = {PAGE}")
        database.execute(f"PRAGMA journal_mode = {journal}")
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA foreign_keys = ON")
        schema.migrate(database)
        on_failure.pop_all()
    return database


@contextmanager
def _checked(folder: Path) -> Iterator[sqlite3.Connection]:
    """A snapshot in the file's own format, after the checks that take the same time at any size."""
    path, mark = folder / NAME, read_mark(folder)  # the mark first, so that it cannot be ahead
    if (folder / RECOVERED).exists():
        raise DamagedError("its recovery was cut short")
    with closing(_open_to_read(path)) as database:
        database.execute("BEGIN")
        if _is_a_flipped_bit(schema.version_of(database), folder):
            raise DamagedError("its header cannot be read")
        version = _check_format(database, path)
        if not version and (any(mark) or _size(folder / BACKUP)):
            raise DamagedError("it is missing or empty")
        if version > 1 and mark.is_ahead_of(database):
            raise DamagedError("the last of what was saved is missing")
        yield database


def _open_to_read(path: Path) -> sqlite3.Connection:
    log = path.with_name(f"{NAME}-wal")
    if not _size(path):
        if _size(log):  # SQLite would delete it
            raise DamagedError("there is a log, but no database")
        return _in_memory()
    try:
        with log.open("rb") as file:
            start = file.read(HEADER_SIZE + 1)
    except FileNotFoundError:  # nobody has it open, so there is no need to make files beside it
        return _connect(path, "immutable=1")
    if len(start) > HEADER_SIZE and not has_sound_header(start):
        raise DamagedError("its log cannot be read")
    database = _connect(path, "mode=ro")
    try:
        schema.version_of(database)
    except sqlite3.Error as error:
        database.close()
        if code(error) == sqlite3.SQLITE_BUSY or not is_outside(error):
            raise
        # On a full or read-only disk the log's index cannot be made, so keep it in memory.
        database = _connect(path, "mode=ro&vfs=unix-none")
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
    return database


def _check_header(path: Path) -> None:
    """Catch the damage that SQLite would report as a read-only file.

    Closing the file drops every lock that this process has on it, so it must hold none.
    """
    if _size(path):
        with path.open("rb") as file:
            versions = file.read(20)[18:]
        if not set(versions) <= {1, 2}:
            raise DamagedError("its header cannot be read")


def _check_format(database: sqlite3.Connection, path: Path) -> int:
    version = schema.version_of(database)
    ours = database.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
    if not ours and (version or database.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise DamagedError("it is some other program's database")
    if schema.is_newer(version):
        raise OtherBoxError(
            f"{path}: format {version} is from a newer referee, and is left untouched; "
            "upgrade this one, or name another folder with --data"
        )
    if ours and not (0 < version <= len(schema.STEPS) and schema.has_tables(database, version)):
        raise DamagedError("its tables are not as they were made")
    return version


def _is_a_flipped_bit(version: int, folder: Path) -> bool:
    """Whether a format only looks newer. A newer referee would have migrated the backup too.

    The very next format is always believed, since its referee may not have reached the backup yet.
    """
    ours = len(schema.STEPS)
    if version <= ours + 1 or (version ^ ours).bit_count() > 1 or not _size(folder / BACKUP):
        return False
    with closing(_connect(folder / BACKUP, "immutable=1")) as backup:
        return schema.version_of(backup) == ours


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _connect(path: Path, how: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{how}"
    return sqlite3.connect(uri, timeout=_BUSY_S, isolation_level=None, uri=True)


def _in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", isolation_level=None)
