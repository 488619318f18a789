"""The rows that belong to no game: the settings, and the box's place in the evening."""

import sqlite3
from typing import NamedTuple

from referee.store.database.faults import DamagedError
from referee.store.database.game_rows import Row, insert, is_typed, rows, seal_of


class BoxRows(NamedTuple):
    """The one row of `box`, and the rows of `settings`. They are sealed as a game is."""

    box: Row
    settings: list[Row]


def read_settings(database: sqlite3.Connection) -> list[Row]:
    return rows(database, "SELECT * FROM settings ORDER BY name")


def checked_box(database: sqlite3.Connection) -> BoxRows:
    found, settings = rows(database, "SELECT * FROM box"), read_settings(database)
    if len(found) != 1 or not is_typed("box", found) or not is_typed("settings", settings):
        raise DamagedError("the settings cannot be read")
    if found[0]["settings_seal"] not in (None, seal_of(settings)):
        raise DamagedError("the settings are not as they were saved")
    return BoxRows(found[0], settings)


def write_box(database: sqlite3.Connection, new: BoxRows) -> None:
    """Write the rows, sealed, inside the caller's transaction."""
    if read_settings(database) != new.settings:
        database.execute("DELETE FROM settings")
        insert(database, "settings", new.settings)
    box = new.box | {"settings_seal": seal_of(read_settings(database))}
    if not database.execute("SELECT 1 FROM games WHERE id = :in_play", box).fetchone():
        box["in_play"] = None
    database.execute(f"UPDATE box SET {', '.join(f'{name} = :{name}' for name in box)}", box)
