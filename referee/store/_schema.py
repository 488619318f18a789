"""The database's tables, and the way from each older format to this one.

A released step is never edited: a change of format is one more step at the end. A new database
is made by the same steps, so each of them runs in every test.
"""

import sqlite3
from typing import Final

APPLICATION_ID: Final = int.from_bytes(b"SLAP")

_FIRST: Final = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- the order of play; never used twice
        game TEXT NOT NULL,
        began TEXT NOT NULL,                   -- ISO 8601; the date may be wrong
        evening INTEGER NOT NULL,
        setup TEXT NOT NULL,                   -- the tape's first line
        finished INTEGER NOT NULL DEFAULT 0,
        headline TEXT NOT NULL DEFAULT 'Not finished',
        reason TEXT NOT NULL DEFAULT ''
    )""",
    "CREATE INDEX games_by_evening ON games (evening, finished)",
    """CREATE TABLE events (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,               -- from 1, in the order of arrival
        line TEXT NOT NULL,                    -- as on a tape
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE sheets (
        game INTEGER PRIMARY KEY REFERENCES games,
        sheet TEXT NOT NULL                    -- JSON: the rounds or the rulings, as shown
    )""",
    """CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        place INTEGER NOT NULL,                -- clockwise, from 1
        name TEXT NOT NULL,                    -- as shown
        player TEXT,                           -- whose records these are, by their present name
        player_key TEXT,                       -- the same, case-folded
        button INTEGER NOT NULL,
        computer INTEGER NOT NULL,
        won INTEGER NOT NULL,
        score INTEGER,
        status TEXT NOT NULL,
        piles INTEGER,
        wrong_slaps INTEGER,
        reactions_us TEXT,                     -- a JSON list
        reaction_resolution_us INTEGER,
        best_reaction_us INTEGER,
        closest_us INTEGER,
        closest_resolution_us INTEGER,
        closest_to INTEGER,                    -- a seat
        start INTEGER,
        rounds_won INTEGER,
        best_hand INTEGER,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID""",
    """CREATE TABLE settings (
        name TEXT PRIMARY KEY,
        value TEXT NOT NULL,                   -- JSON
        configured TEXT NOT NULL               -- JSON: what the configuration said at the time
    ) WITHOUT ROWID""",
    """CREATE TABLE box (                      -- one row
        in_play INTEGER REFERENCES games,      -- offered at start-up, unless it is finished
        evening INTEGER NOT NULL,
        played_s INTEGER NOT NULL,             -- the date of the last play, in Unix time
        boot TEXT NOT NULL                     -- the kernel's boot ID at that time
    )""",
    "INSERT INTO box VALUES (NULL, 0, 0, '')",
)

STEPS: tuple[tuple[str, ...], ...] = (_FIRST,)  # format N is what the first N steps make


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection) -> None:
    """Bring a database up to today's format: all the way or, if the power goes, not at all."""
    if (version := version_of(database)) < len(STEPS):
        with database:
            database.execute("BEGIN IMMEDIATE")
            for step in STEPS[version:]:
                for statement in step:
                    database.execute(statement)
            database.execute(f"PRAGMA user_version = {len(STEPS)}")
