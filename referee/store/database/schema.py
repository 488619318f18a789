"""The database's tables, and the way from each older format to this one.

A released step is never edited: a change of format is one more step at the end. A new database
is made by the same steps, so each of them runs in every test.
"""

import sqlite3
from collections.abc import Container, Iterable
from contextlib import closing
from functools import cache
from types import NoneType
from typing import Any, Final

from referee.rules.players import name_key, tidy_name
from referee.text.plain_english import without_overrides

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


def _unsealing(table: str, seal: str, owner: str = "games") -> tuple[str, ...]:
    """Triggers that clear a seal at any change to the rows that it covers."""
    return tuple(
        f"CREATE TRIGGER {table}_{change.lower()} AFTER {change} ON {table} BEGIN "
        f"UPDATE {owner} SET {seal} = NULL WHERE {seal} NOT NULL"
        f"{f' AND id = {row}.game' if owner == 'games' else ''}; END"
        for change, row in (("INSERT", "new"), ("UPDATE", "new"), ("DELETE", "old"))
    )


_SECOND: Final = (
    "ALTER TABLE games ADD COLUMN uid TEXT NOT NULL DEFAULT ''",  # the same on any box
    "ALTER TABLE games ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE games ADD COLUMN results_seal INTEGER",
    "ALTER TABLE games ADD COLUMN tape_seal INTEGER",
    "ALTER TABLE box ADD COLUMN saves INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE box ADD COLUMN settings_seal INTEGER",
    """UPDATE games SET uid = id || ' ' || began,
        headline = without_overrides(headline), reason = without_overrides(reason)""",
    "UPDATE sheets SET sheet = without_overrides(sheet) WHERE sheet != without_overrides(sheet)",
    "UPDATE seats SET name = tidy_name(name) WHERE name != tidy_name(name)",
    """UPDATE seats SET player = tidy_name(player), player_key = name_key(player)
        WHERE player NOT NULL
            AND (player != tidy_name(player) OR player_key != name_key(player))""",
    "CREATE INDEX games_by_uid ON games (uid)",
    """CREATE TRIGGER games_update
        AFTER UPDATE OF game, began, evening, setup, finished, headline, reason, uid, deleted
        ON games BEGIN UPDATE games SET results_seal = NULL WHERE id = new.id; END""",
    *_unsealing("seats", "results_seal"),
    *_unsealing("sheets", "results_seal"),
    *_unsealing("events", "tape_seal"),
    *_unsealing("settings", "settings_seal", "box"),
)

# Every new column may be NULL, and a seal leaves out those that are, so older seals still hold.
_THIRD: Final = (
    "ALTER TABLE games ADD COLUMN played INTEGER",  # the order of play, on any box
    "ALTER TABLE games ADD COLUMN revision TEXT",  # JSON
    "ALTER TABLE games ADD COLUMN damaged INTEGER",  # part of it has been lost
    "ALTER TABLE games ADD COLUMN dated INTEGER",  # whether the box knew the date
    "ALTER TABLE box ADD COLUMN dated INTEGER",  # the same, at the last play
    "ALTER TABLE box ADD COLUMN uptime_s INTEGER",  # at the last play
    "ALTER TABLE sheets ADD COLUMN undo TEXT",  # JSON: the results before each edit
    "ALTER TABLE seats ADD COLUMN uid TEXT",  # the game's, in case its own row is lost
    "ALTER TABLE seats ADD COLUMN guest INTEGER",
    "ALTER TABLE seats ADD COLUMN races_won INTEGER",
    "ALTER TABLE seats ADD COLUMN finish INTEGER",  # from 1; players who are level share it
    """UPDATE games SET played = id + latest FROM (
        SELECT id AS number, max(ifnull(strftime('%s', began), 0) * 1000 - id) OVER (ORDER BY id)
        AS latest FROM games) WHERE id = number""",
    "CREATE INDEX games_by_played ON games (played, uid)",
    "DROP TRIGGER seats_update",
    "UPDATE seats SET uid = (SELECT games.uid FROM games WHERE id = seats.game)",
    _unsealing("seats", "results_seal")[1],
    """CREATE TRIGGER games_revise AFTER UPDATE OF played, revision, damaged, dated
        ON games BEGIN UPDATE games SET results_seal = NULL WHERE id = new.id; END""",
    """CREATE TABLE players (
        key TEXT PRIMARY KEY,
        changed INTEGER NOT NULL,
        name TEXT NOT NULL,
        merged_into TEXT NOT NULL,
        removed INTEGER NOT NULL,
        player TEXT,
        player_key TEXT
    ) WITHOUT ROWID""",
    *_unsealing("players", "settings_seal", "box"),
    # The seats, each under the present name of whoever it counts for.
    """CREATE VIEW seats_now AS SELECT game, seat, place, seats.name AS name,
        iif(key IS NULL, seats.player, players.player) AS player,
        iif(key IS NULL, seats.player_key, players.player_key) AS player_key,
        button, computer, won, score, status, piles, wrong_slaps, reactions_us,
        reaction_resolution_us, best_reaction_us, closest_us, closest_resolution_us, closest_to,
        start, rounds_won, best_hand, guest, races_won, finish
        FROM seats LEFT JOIN players ON key = seats.player_key""",
)

# Format N is what the first N steps make.
STEPS: tuple[tuple[str, ...], ...] = (_FIRST, _SECOND, _THIRD)
_LAST_POSSIBLE: Final = 0xFFFF  # a higher format is damage, and not the work of a newer referee


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def is_newer(version: int) -> bool:
    return len(STEPS) < version <= _LAST_POSSIBLE


def migrate(database: sqlite3.Connection) -> None:
    """Bring a database up to today's format: all the way or, if the power goes, not at all."""
    if version_of(database) < len(STEPS):
        with database:
            database.execute("BEGIN IMMEDIATE")
            _take(database, STEPS[version_of(database) :])
            database.execute(f"PRAGMA user_version = {len(STEPS)}")


def has_tables(database: sqlite3.Connection, version: int) -> bool:
    """Whether it has that format's tables, indexes and triggers. It may have its owner's too."""
    expected = _layout_after(STEPS[:version])
    return _layout(database, expected) == expected


@cache
def column_types(table: str) -> dict[str, tuple[type, ...]]:
    """The Python types that each of a table's columns may hold."""
    types = {"INTEGER": int, "TEXT": str}
    return {
        name: (types[declared],) if required or key else (types[declared], NoneType)
        for _, name, declared, required, _, key in _layout_after(STEPS)[table]
    }


@cache
def later_columns(table: str) -> frozenset[str]:
    """The table's columns that were added after seals were."""
    return frozenset(column_types(table)) - {row[1] for row in _layout_after(STEPS[:2])[table]}


def add_later_columns(database: sqlite3.Connection, version: int) -> None:
    """Give an older format today's columns, without reading a row."""
    for step in STEPS[version:]:
        for statement in step:
            if statement.startswith("ALTER TABLE"):
                database.execute(statement)


def first_page() -> bytes:
    """A first page to stand in for a damaged one. It can, since a table never moves."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        _take(database, STEPS[:1])
        add_later_columns(database, 1)
        content = database.serialize()
    return content[: int.from_bytes(content[16:18])]


def _take(database: sqlite3.Connection, steps: Iterable[tuple[str, ...]]) -> None:
    for function in tidy_name, name_key, without_overrides:
        database.create_function(function.__name__, 1, function, deterministic=True)
    for step in steps:
        for statement in step:
            database.execute(statement)


@cache
def _layout_after(steps: tuple[tuple[str, ...], ...]) -> dict[str, Any]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        _take(database, steps)
        return _layout(
            database, [name for (name,) in database.execute("SELECT name FROM sqlite_master")]
        )


def _layout(database: sqlite3.Connection, names: Container[str]) -> dict[str, Any]:
    """Each table's columns, and the statement that made anything else."""
    return {
        name: database.execute(f"PRAGMA table_info({name})").fetchall() if kind == "table" else sql
        for kind, name, sql in database.execute("SELECT type, name, sql FROM sqlite_master")
        if name in names
    }
