"""The rows that belong to no game: the settings, the players, and the evening."""

import sqlite3
from typing import NamedTuple

from referee.messages.dates import Moment
from referee.store.database.faults import DamagedError
from referee.store.database.game_rows import Row, insert, is_typed, rows, seal_of


class BoxRows(NamedTuple):
    """The one row of `box`, with `settings` and `players`. They are sealed as a game is."""

    box: Row
    settings: list[Row]
    players: list[Row]


def read_settings(database: sqlite3.Connection) -> list[Row]:
    return rows(database, "SELECT * FROM settings ORDER BY name")


def read_players(database: sqlite3.Connection) -> list[Row]:
    return rows(database, "SELECT * FROM players ORDER BY key")


def last_play(database: sqlite3.Connection) -> Moment:
    query = "SELECT played_s, dated, boot, uptime_s FROM box"
    date_s, dated, boot, uptime_s = database.execute(query).fetchone()
    return Moment(date_s, None if dated is None else bool(dated), boot, uptime_s)


def note_play(database: sqlite3.Connection, at: Moment) -> None:
    row = round(at.date_s), at.known, at.boot, None if at.uptime_s is None else round(at.uptime_s)
    database.execute("UPDATE box SET played_s = ?, dated = ?, boot = ?, uptime_s = ?", row)


def checked_box(database: sqlite3.Connection) -> BoxRows:
    found = rows(database, "SELECT * FROM box")
    settings, players = read_settings(database), read_players(database)
    typed = map(is_typed, ("box", "settings", "players"), (found, settings, players))
    if len(found) != 1 or not all(typed):
        raise DamagedError("the settings cannot be read")
    if found[0]["settings_seal"] not in (None, seal_of(settings + players)):
        raise DamagedError("the settings are not as they were saved")
    return BoxRows(found[0], settings, players)


def write_box(database: sqlite3.Connection, new: BoxRows) -> None:
    """Write the rows, sealed, inside the caller's transaction."""
    tables = ("settings", read_settings, new.settings), ("players", read_players, new.players)
    for table, read, wanted in tables:
        if read(database) != wanted:
            database.execute(f"DELETE FROM {table}")
            insert(database, table, wanted)
    box = new.box | {"settings_seal": seal_of(read_settings(database) + read_players(database))}
    if not database.execute("SELECT 1 FROM games WHERE id = :in_play", box).fetchone():
        box["in_play"] = None
    database.execute(f"UPDATE box SET {', '.join(f'{name} = :{name}' for name in box)}", box)
