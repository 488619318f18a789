"""A note beside the database of how far saving had got, by which a lost commit is noticed.

It is written after each commit and never synced, so it can be behind the database, but not ahead.
"""

import os
import sqlite3
import struct
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

NAME: Final = "referee.mark"
_LAYOUT: Final = struct.Struct(">4q")
_HOW_FAR: Final = """
    SELECT saves, (SELECT ifnull(max(id), 0) FROM games), ?1,
        (SELECT ifnull(max(number), 0) FROM events WHERE game = ?1)
    FROM box"""


class SaveMark(NamedTuple):
    """How far saving has got."""

    saves: int = 0  # commits that held more than events
    last_game: int = 0
    game: int = 0  # the one being played
    events: int = 0  # on its tape

    def is_ahead_of(self, database: sqlite3.Connection) -> bool:
        held = how_far(database, self.game)
        return any(then > now for then, now in zip(self, held, strict=True))


def how_far(database: sqlite3.Connection, game: int) -> SaveMark:
    return SaveMark(*database.execute(_HOW_FAR, (game,)).fetchone())


def read_mark(folder: Path) -> SaveMark:
    """The mark, or a blank one if it is missing or is itself damaged."""
    with suppress(OSError, struct.error):
        content = (folder / NAME).read_bytes()
        if content == _packed(mark := SaveMark(*_LAYOUT.unpack_from(content))):
            return mark
    return SaveMark()


def write_mark(folder: Path, mark: SaveMark) -> None:
    """Overwrite the mark in place, which wears the card least. Play is saved even if this fails."""
    with suppress(OSError):
        descriptor = os.open(folder / NAME, os.O_WRONLY | os.O_CREAT, 0o666)
        try:
            os.write(descriptor, _packed(mark))
        finally:
            os.close(descriptor)


def _packed(mark: SaveMark) -> bytes:
    content = _LAYOUT.pack(*mark)
    return content + zlib.crc32(content).to_bytes(4)
