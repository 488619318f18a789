"""Opens a database file to read it, whatever its format, and however damaged it is."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from referee.messages.queries import RefusedError
from referee.store.database import schema
from referee.store.database.wal import PAGE, committed_pages
from referee.store.recovery.salvage import History, what_can_be_read
from referee.text.wording import Text

_SCRATCH: Final = "salvage-"


@contextmanager
def salvaging(path: Path, scratch_in: Path) -> Iterator[History]:
    """Read a scratch copy of the file, which is left as it is. One that is missing has no games."""
    for leftover in scratch_in.glob(f"{_SCRATCH}*"):
        if not leftover.name.startswith(f"{_SCRATCH}{os.getpid()}-"):
            shutil.rmtree(leftover, ignore_errors=True)
    # The copy loses its name once it is open, so that a kill after that leaves nothing behind.
    with TemporaryDirectory(prefix=f"{_SCRATCH}{os.getpid()}-", dir=scratch_in) as scratch:
        copy = Path(scratch) / "copy.db"
        sizes = [
            _copy_what_can_be_read(Path(f"{path}{part}"), Path(f"{copy}{part}"))
            for part in ("", "-journal", "-wal")
        ]
        with copy.open("rb") as file:
            pages = int.from_bytes(file.read(32)[28:])
        cut_short = sizes[0] < pages * PAGE and not any(sizes[1:])
        _fold_in_the_log(copy)
        with what_can_be_read(), closing(sqlite3.connect(copy)) as database:
            schema.version_of(database)  # SQLite rolls back a journal that a power cut left
        database = _opened(copy)
    with closing(database):
        yield History(database, cut_short=cut_short)


@contextmanager
def reading_a_backup(path: Path, scratch_in: Path) -> Iterator[History]:
    """As `salvaging`, but a file whose tables are today's is read where it is, which is quicker."""
    with closing(_read_only(path)) as database:
        is_todays = False
        with what_can_be_read():
            is_todays = schema.has_tables(database, len(schema.STEPS))
        if is_todays:
            yield History(database)
            return
    with salvaging(path, scratch_in) as history:
        yield history


def refuse_if_newer(path: Path) -> None:
    with path.open("rb") as file:
        header = file.read(100)
    is_ours = header[68:72] == schema.APPLICATION_ID.to_bytes(4)
    if is_ours and schema.is_newer(int.from_bytes(header[60:64])):
        raise RefusedError(Text("The backup is from a newer referee; upgrade this one"))


def _copy_what_can_be_read(path: Path, to: Path) -> int:
    """Copy the file, with zeros for any page that cannot be read. Returns how long it was."""
    size = 0
    with to.open("wb") as copy, suppress(FileNotFoundError), path.open("rb", buffering=0) as file:
        for at in range(0, size := path.stat().st_size, PAGE):
            page = b""
            with suppress(OSError):
                page = os.pread(file.fileno(), PAGE, at)
            copy.write(page.ljust(PAGE, b"\0"))
    return size


def _fold_in_the_log(path: Path) -> None:
    log = Path(f"{path}-wal")
    pages = committed_pages(log.read_bytes())
    most = (path.stat().st_size + log.stat().st_size) // PAGE
    with path.open("r+b") as file:
        for number, page in pages.items():
            if 0 < number <= most:
                os.pwrite(file.fileno(), page, (number - 1) * PAGE)
    log.unlink()


def _opened(path: Path) -> sqlite3.Connection:
    """Open the copy under a sound header, and with a sound list of tables if its own is not."""
    first_page = bytearray(schema.first_page())
    first_page[28:32] = bytes(4)  # the file's size is then believed, and not the header's
    with path.open("r+b") as file:
        file.write(first_page[:100])
    with what_can_be_read(), closing(_read_only(path)) as database:
        if schema.has_tables(database, len(schema.STEPS)):
            return _read_only(path)
    with what_can_be_read(), closing(sqlite3.connect(path, isolation_level=None)) as database:
        for version in range(1, len(schema.STEPS)):
            if schema.has_tables(database, version):
                schema.add_later_columns(database, version)
                return _without_players(_read_only(path))
    with path.open("r+b") as file:
        file.write(first_page)
    return _without_players(_read_only(path))


def _without_players(database: sqlite3.Connection) -> sqlite3.Connection:
    with what_can_be_read():
        database.execute("PRAGMA temp_store = MEMORY")
        database.execute("CREATE TEMP TABLE players (key)")
    return database


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)
