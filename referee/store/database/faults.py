"""Tells the faults of the disk from damage to what is on it."""

import errno
import sqlite3
from typing import Final

from referee.text.language import english
from referee.text.wording import Text, Wording

_IN_WORDS: Final = {
    sqlite3.SQLITE_FULL: Text("the disk is full"),
    sqlite3.SQLITE_READONLY: Text("the data folder is read-only"),
    sqlite3.SQLITE_CANTOPEN: Text("the database cannot be opened"),
    sqlite3.SQLITE_IOERR: Text("the disk is full or failing"),
    sqlite3.SQLITE_BUSY: Text("another program holds the database"),
    sqlite3.SQLITE_PROTOCOL: Text("another program holds the database"),
    sqlite3.SQLITE_PERM: Text("the database cannot be opened"),
}
_SYSTEM_IN_WORDS: Final = {
    errno.ENOSPC: Text("no space left on device"),
    errno.EROFS: Text("read-only file system"),
    errno.EACCES: Text("permission denied"),
    errno.EIO: Text("input/output error"),
}


class DamagedError(Exception):
    """The error for stored data that is not as it was written."""


def is_outside(error: BaseException) -> bool:
    """Whether the fault lies outside the data, as a full disk does, and so may pass.

    Damage can show as any other exception at all.
    """
    unreadable = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_IOERR_READ
    return isinstance(error, OSError) or (code(error) in _IN_WORDS and not unreadable)


def why(error: Exception) -> Wording:
    """The cause of an error, in a family's words where there are any."""
    if isinstance(error, OSError):
        return _SYSTEM_IN_WORDS.get(error.errno or 0) or (error.strerror or str(error)).lower()
    return _IN_WORDS.get(code(error), str(error))


def cause(error: Exception) -> str:
    """The cause of an error, for a command to print."""
    return english(why(error))


def code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
