"""Tells the faults of the disk from damage to what is on it."""

import sqlite3
from typing import Final

_IN_WORDS: Final = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the data folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the database cannot be opened",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program holds the database",
    sqlite3.SQLITE_PROTOCOL: "another program holds the database",
    sqlite3.SQLITE_PERM: "the database cannot be opened",
}


class DamagedError(Exception):
    """The error for stored data that is not as it was written."""


def is_outside(error: BaseException) -> bool:
    """Whether the fault lies outside the data, as a full disk does, and so may pass.

    Damage can show as any other exception at all.
    """
    unreadable = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_IOERR_READ
    return isinstance(error, OSError) or (code(error) in _IN_WORDS and not unreadable)


def cause(error: Exception) -> str:
    """The cause of an error, in a family's words where there are any."""
    if isinstance(error, OSError):
        return (error.strerror or str(error)).lower()
    return _IN_WORDS.get(code(error), str(error))


def code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
