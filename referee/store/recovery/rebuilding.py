"""Makes a new database from a damaged one and its backup, and says what was lost."""

import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from referee.store.database import files
from referee.store.database.box_rows import BoxRows, checked_box, write_box
from referee.store.database.game_rows import game_ids, next_id, write_game
from referee.store.database.mark import NAME as MARK
from referee.store.database.mark import SaveMark, how_far, read_mark
from referee.store.recovery.salvage import SCRATCH, Salvaged, Wreck, wreck_of
from referee.text.plain_english import counted, listed

_NEW: Final = "recovered.db"
_MOST_NAMED: Final = 4


@dataclass
class Losses:
    """What could not be read."""

    games: set[int] = field(default_factory=set)
    parts: set[int] = field(default_factory=set)  # games that are not whole
    others: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        lost = [
            *([_games(self.games)] if self.games else []),
            *([f"part of {_games(self.parts)}"] if self.parts else []),
            *self.others,
        ]
        return f"Lost: {'; '.join(lost)}" if lost else "No game was lost"


def recover(folder: Path, in_memory: int | None = None) -> str:
    """Replace the folder's database, whose lock the caller holds. Returns what to tell the family.

    The old one is moved only once the new one is complete, so a power cut here loses nothing.
    The caller will enter the game `in_memory` again, so that one is not lost.
    """
    for leftover in folder.glob(f"{SCRATCH}*"):
        shutil.rmtree(leftover, ignore_errors=True)
    new, mark = folder / _NEW, read_mark(folder)
    files.remove(new)
    try:
        with (
            wreck_of(folder / files.NAME, folder) as damaged,
            wreck_of(folder / files.BACKUP, folder) as backup,
            closing(files.open_copy(new)) as database,
            files.transaction(database),
        ):
            losses = _rebuild(database, [damaged, backup], mark)
        name = files.set_aside(folder)
        (folder / MARK).unlink(missing_ok=True)
        files.move(new, folder / files.NAME)
    finally:
        files.remove(new)
    files.remove(folder / files.BACKUP)  # it may be damaged too; the caller makes a new one
    losses.games.discard(in_memory or 0)
    losses.parts.discard(in_memory or 0)
    was = f"was damaged, and is set aside as {name}" if name else "was missing, and is restored"
    return f"The history {was}. {losses}"


def _rebuild(database: sqlite3.Connection, wrecks: Sequence[Wreck], mark: SaveMark) -> Losses:
    """Fill the database from the wrecks, of which the first is the latest."""
    losses, displaced = Losses(), []
    signs = set().union(*(wreck.game_ids() for wreck in wrecks))
    numbers = signs | set(range(max(signs, default=0) + 1, mark.last_game + 1))
    last = 0
    for number in sorted(numbers):
        copies = [copy for wreck in wrecks if (copy := wreck.game(number))]
        if copies:
            best, last = _best(copies), number
            _keep(database, best, losses)
            uid = best.rows.game["uid"]
            displaced += [copy for copy in copies if copy.whole and copy.rows.game["uid"] != uid]
        elif any(number in wreck.lost for wreck in wrecks):
            losses.games.add(number)
    losses.games.update(range(last + 1, mark.last_game + 1))
    # The number of a lost game is not used again.
    database.execute("DELETE FROM sqlite_sequence")
    highest = max(last, *losses.games, 0)
    database.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (highest,))
    for copy in displaced:  # someone has put another history's file in the folder
        _keep(database, copy._replace(rows=copy.rows.changed(id=next_id(database))), losses)
    _rebuild_box(database, wrecks, losses)
    held = how_far(database, mark.game)
    if held.events < mark.events and mark.game not in losses.games:
        losses.parts.add(mark.game)
    if held.saves < mark.saves and not (losses.games or losses.parts or losses.others):
        losses.others.append("perhaps the latest changes")
    if not mark.last_game and not wrecks[0].listed_all:
        losses.others.append("any later games" if game_ids(database) else "any games that it held")
    return losses


def _best(copies: Sequence[Salvaged]) -> Salvaged:
    """A whole copy, unless it is only an earlier state of a game that went on."""
    longest = max(copies, key=lambda copy: (len(copy.rows.lines), copy.whole))
    whole = max((c for c in copies if c.whole), key=lambda c: len(c.rows.lines), default=None)
    return whole if whole and (whole.rows.game["finished"] or longest.whole) else longest


def _keep(database: sqlite3.Connection, game: Salvaged, losses: Losses) -> None:
    if not database.execute("SELECT 1 FROM games WHERE uid = :uid", game.rows.game).fetchone():
        write_game(database, game.rows)
        if not game.whole:
            losses.parts.add(game.rows.game["id"])


def _rebuild_box(database: sqlite3.Connection, wrecks: Sequence[Wreck], losses: Losses) -> None:
    sound = [found for wreck in wrecks if (found := wreck.box())]
    settings = {row["name"]: row for wreck in reversed(wrecks) for row in wreck.settings()}
    for found in reversed(sound):
        settings |= {row["name"]: row for row in found.settings}
    if not sound:
        losses.others.append("perhaps some settings")
    box = sound[0].box if sound else checked_box(database).box
    (evening,) = database.execute("SELECT ifnull(max(evening), 0) FROM games").fetchone()
    box["evening"] = max(box["evening"], evening)
    write_box(database, BoxRows(box, list(settings.values())))


def _games(numbers: set[int]) -> str:
    if len(numbers) > _MOST_NAMED:
        return f"{counted(len(numbers), 'game')} from {min(numbers)} to {max(numbers)}"
    return f"game{'s' * (len(numbers) > 1)} {listed(map(str, sorted(numbers)))}"
