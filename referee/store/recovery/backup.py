"""The backup beside the database: keeping it up to date, and checking that both are sound.

The backup is a second database of the same format. Only a game that has changed is written to it,
so it is never bigger than the first, and costs the card little.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final

from referee.batches import batched
from referee.errors import RefereeError
from referee.store.database import files
from referee.store.database.box_rows import checked_box, write_box
from referee.store.database.faults import DamagedError, is_outside
from referee.store.database.game_rows import checked_game, game_ids, seal, write_game

_AT_A_TIME: Final = 5  # games, so that play which starts again is not kept waiting
_SEALS: Final = "SELECT id, uid, results_seal, tape_seal FROM games"


class BackupDamagedError(DamagedError):
    """The error for damage that is in the backup."""


def back_up(folder: Path, database: sqlite3.Connection) -> Iterator[None]:
    """Copy what has changed to the backup, the latest first. It yields between commits."""
    ours = {game: seals for game, *seals in database.execute(_SEALS)}
    with _backup(folder) as backup:
        theirs = {game: seals for game, *seals in backup.execute(_SEALS)}
        gone = [game for game, (uid, *_) in theirs.items() if ours.get(game, [None])[0] != uid]
        for game in gone[:1]:
            checked_game(backup, game)
    if gone:
        raise DamagedError(f"game {gone[0]} is missing")
    stale = [game for game, seals in ours.items() if None in seals or seals != theirs.get(game)]
    for games in _in_turn(stale):
        _copy(folder, database, games)
        yield


def check_everything(folder: Path) -> Iterator[None]:
    """Read every game from the disk, in both copies. It yields between a few at a time."""
    with files.reading(folder) as database:
        _check_structure(database)
        stored = game_ids(database)
    with _backup(folder) as backup:
        _check_structure(backup)
        copied = set(game_ids(backup))
    for games in _in_turn(stored):
        yield
        with files.reading(folder) as database:
            for game in games:
                checked_game(database, game)
        with _backup(folder) as backup:
            for game in copied.intersection(games):
                checked_game(backup, game)


def is_damaged(folder: Path) -> bool:
    """Whether the database is damaged, by a reading of all of it."""
    try:
        with files.reading(folder) as database:
            if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return True
            _check_structure(database)
            for game in game_ids(database):
                checked_game(database, game)
    except Exception as error:  # noqa: BLE001 - damage can show as any exception
        return not is_outside(error) and not isinstance(error, RefereeError)
    return False


def save_a_copy(database: sqlite3.Connection, path: Path) -> int:
    """Write a checked copy of the whole history to a new file. Returns how many games it has."""
    games = game_ids(database)
    with closing(files.open_copy(path)) as copy, files.transaction(copy):
        for game in games:
            write_game(copy, checked_game(database, game))
        write_box(copy, checked_box(database))
    with closing(files.open_copy(path)) as copy:
        for game in games:
            checked_game(copy, game)
    return len(games)


def _copy(folder: Path, database: sqlite3.Connection, numbers: Sequence[int]) -> None:
    with files.transaction(database):  # so that no command changes a game before it is sealed
        games = [checked_game(database, game) for game in numbers]
        box = checked_box(database)
        with _backup(folder) as backup, files.transaction(backup):
            for game in games:
                write_game(backup, game)
            write_box(backup, box)
        with _backup(folder) as backup:  # a new connection, which has nothing cached
            checked_box(backup)
            for number in numbers:
                checked_game(backup, number)
        for game in games:
            seal(database, game)
        write_box(database, box)


def _check_structure(database: sqlite3.Connection) -> None:
    """Check the indexes, which a reading of the games passes by."""
    checked_box(database)
    if database.execute("PRAGMA integrity_check(games)").fetchone() != ("ok",):
        raise DamagedError("its list of games is broken")
    (last,) = database.execute("SELECT ifnull(max(id), 0) FROM games").fetchone()
    counters = database.execute("SELECT name, seq >= ? FROM sqlite_sequence", (last,)).fetchall()
    if counters != [("games", 1)] and (last or counters):
        raise DamagedError("its count of games is wrong")


@contextmanager
def _backup(folder: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(files.open_copy(folder / files.BACKUP)) as backup:
            yield backup
    except Exception as error:
        if is_outside(error):
            raise
        raise BackupDamagedError(error) from error


def _in_turn(games: list[int]) -> list[tuple[int, ...]]:
    """The games in handfuls, the latest first. There is always one handful, if an empty one."""
    return batched(games[::-1], _AT_A_TIME) or [()]
