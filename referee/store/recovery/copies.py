"""Copies of the whole history in a file, for keeping off the card.

A file gets its name only once it is whole, so a power cut or a pulled stick spoils no backup.
"""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from referee.store.database import files
from referee.store.database.box_rows import checked_box, write_box
from referee.store.database.faults import DamagedError, is_outside
from referee.store.database.game_rows import checked_game, game_ids, write_game
from referee.store.recovery.merging import Progress, merge_box, merge_games, silently
from referee.store.recovery.opening import reading_a_backup, refuse_if_newer
from referee.store.recovery.salvage import History


def save_a_copy(database: sqlite3.Connection, path: Path) -> int:
    """Write a checked copy of the whole history to a new file. Returns how many games it has."""
    games, partial = game_ids(database), partial_of(path)
    try:
        files.remove(partial)
        with closing(files.open_copy(partial)) as copy, files.transaction(copy):
            for game in games:
                write_game(copy, checked_game(database, game))
            write_box(copy, checked_box(database))
        _read_back(partial, games)
        files.move(partial, path)
    finally:
        files.remove(partial)
    return len(games)


def update_copy(
    folder: Path, path: Path, progress: Progress = silently, *, check: bool = False
) -> int:
    """Merge the folder's history into a backup, which may be new. Returns how many games it has.

    Two files take turns. The previous backup is brought up to date and becomes the latest, so
    little is written, and the last good one is only ever read. With `check`, games that have not
    changed are read back too.
    """
    partial, previous = partial_of(path), previous_of(path)
    if latest := newest_copy(path):
        refuse_if_newer(latest)
    try:
        files.remove(partial)  # its journal may not have reached the disk
        if path.exists() and previous.exists():
            files.move(previous, partial)
        try:
            games = _fill(partial, folder, progress, newest_copy(path), check=check)
        except Exception as error:
            if is_outside(error):
                raise
            files.remove(partial)
            games = _fill(partial, folder, progress, newest_copy(path), check=False)
        if path.exists():
            files.move(path, previous)
        files.move(partial, path)
    finally:
        files.remove(partial)
    return games


def previous_of(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-previous")


def newest_copy(path: Path) -> Path | None:
    """The file to restore from, of those that `update_copy` keeps."""
    return next((each for each in (path, previous_of(path)) if each.exists()), None)


def _fill(
    partial: Path, folder: Path, progress: Progress, latest: Path | None, *, check: bool
) -> int:
    changed: set[int] = set()
    with closing(files.open_copy(partial)) as copy:
        if latest:  # it may have games that this box lacks
            with reading_a_backup(latest, folder) as source:
                changed |= merge_games(source, copy).changed
                merge_box(source, copy, theirs_first=True)
        with files.reading(folder) as database:
            source = History(database)
            changed |= merge_games(source, copy, progress).changed
            if source.lost or source.in_part or not source.box():
                raise DamagedError("the history is damaged")
            merge_box(source, copy, theirs_first=True)
        games = game_ids(copy)
    _read_back(partial, games if check else changed)
    return len(games)


def _read_back(path: Path, games: Iterable[int]) -> None:
    with closing(files.open_copy(path)) as copy:
        checked_box(copy)
        for game in games:
            checked_game(copy, game)


def partial_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.partial")
