"""The backup beside the database: keeping it up to date, and checking that both are sound.

The backup is a second database of the same format. Only a game that has changed is written to it,
so it is never bigger than the first, and costs the card little.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Final

from referee.batches import batched
from referee.errors import RefereeError
from referee.store.database import files
from referee.store.database.box_rows import BoxRows, checked_box, write_box
from referee.store.database.faults import DamagedError, is_outside
from referee.store.database.game_rows import (
    GameRows,
    checked_game,
    game_ids,
    rows,
    seal,
    write_game,
)
from referee.store.database.revisions import leads_to, revision_of, stored_revision
from referee.store.database.roster import Roster
from referee.store.recovery.merging import AT_A_TIME, Progress, silently

_AT_A_TIME: Final = 5  # games, so that play which starts again is not kept waiting
_SEALS: Final = "SELECT id, uid, results_seal, tape_seal FROM games"


class BackupDamagedError(DamagedError):
    """The error for damage that is in the backup."""


def back_up(
    folder: Path, database: sqlite3.Connection, at_a_time: int = _AT_A_TIME
) -> Iterator[tuple[int, int]]:
    """Copy what has changed to the backup, the latest first.

    Between commits it yields how many handfuls of games are done, and of how many.
    """
    with _backup(folder) as backup:  # first, since a command may be adding to both
        theirs = {game: seals for game, *seals in backup.execute(_SEALS)}
        their_box = checked_box(backup)
    ours = {game: seals for game, *seals in database.execute(_SEALS)}
    for game in (game for game, (uid, *_) in theirs.items() if ours.get(game, [None])[0] != uid):
        with _backup(folder) as backup:
            was_whole = checked_game(backup, game).is_whole
        if was_whole or game not in ours:  # a damaged game gets its uid back with a whole copy
            raise DamagedError(f"game {game} is missing")
    stale = [game for game, seals in ours.items() if None in seals or seals != theirs.get(game)]
    if stale or their_box != checked_box(database):
        handfuls = _in_turn(stale, at_a_time)
        for done, games in enumerate(handfuls, 1):
            _copy(folder, database, games)
            yield done, len(handfuls)


def back_up_if_it_can(
    folder: Path, database: sqlite3.Connection, progress: Progress = silently
) -> None:
    """Back up a command's change. If that fails, the box tries again, and reports it."""
    with suppress(OSError, sqlite3.Error, DamagedError):
        for done, total in back_up(folder, database, AT_A_TIME):
            progress(done, total)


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


def _copy(folder: Path, database: sqlite3.Connection, numbers: Sequence[int]) -> None:
    with files.transaction(database):  # so that no command changes a game before it is sealed
        games = [checked_game(database, game) for game in numbers]
        box = checked_box(database)
        with _backup(folder) as backup, files.transaction(backup):
            if not (behind := _is_behind(backup, games, box)):
                for game in games:
                    write_game(backup, game)
                write_box(backup, box)
        if behind:
            raise DamagedError("it has lost a change that its backup has")
        with _backup(folder) as backup:  # a new connection, which has nothing cached
            checked_box(backup)
            for number in numbers:
                checked_game(backup, number)
        for game in games:
            seal(database, game)
        write_box(database, box)


def _is_behind(backup: sqlite3.Connection, games: Sequence[GameRows], box: BoxRows) -> bool:
    """Whether the backup has a later change than the database, which must then have lost it."""
    for game in filter(lambda game: game.is_whole, games):
        whole = "SELECT revision FROM games WHERE id = ? AND revision NOT NULL AND damaged IS NULL"
        for row in rows(backup, whole, game.game["id"]):
            ours, theirs = revision_of(game), stored_revision(row)
            if ours != theirs and leads_to(ours, theirs):
                return True
    return Roster(box.players, checked_box(backup).players).rows != box.players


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
        with closing(files.open_beside(folder, files.BACKUP)) as backup:
            yield backup
    except Exception as error:
        if is_outside(error):
            raise
        raise BackupDamagedError(error) from error


def _in_turn(games: list[int], at_a_time: int = _AT_A_TIME) -> list[tuple[int, ...]]:
    """The games in handfuls, the latest first. There is always one handful, if an empty one."""
    return batched(games[::-1], at_a_time) or [()]
