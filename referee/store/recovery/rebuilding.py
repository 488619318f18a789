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
from referee.store.recovery.salvage import SCRATCH, DamagedDatabase, Salvaged, salvaging
from referee.text.wording import Plural, Text, Wording, joined, listed

_NEW: Final = "recovered.db"
_MOST_NAMED: Final = 4


@dataclass
class Losses:
    """What could not be read."""

    games: set[int] = field(default_factory=set)
    parts: set[int] = field(default_factory=set)  # games that are not whole
    others: list[Text] = field(default_factory=list)

    @property
    def words(self) -> Text:
        lost = []
        if self.games:
            lost.append(_games(self.games))
        if self.parts:
            lost.append(Text("part of {games}", games=_games(self.parts)))
        if lost := lost + self.others:
            return Text("Lost: {what}", what=joined("; ", lost))
        return Text("No game was lost")


def recover(folder: Path, in_memory: int | None = None) -> Wording:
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
            salvaging(folder / files.NAME, folder) as damaged,
            salvaging(folder / files.BACKUP, folder) as backup,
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
    happened = Text("The history was missing, and is restored.")
    if name:
        happened = Text("The history was damaged, and is set aside as {file}.", file=name)
    return joined(" ", (happened, losses.words))


def _rebuild(
    database: sqlite3.Connection, sources: Sequence[DamagedDatabase], mark: SaveMark
) -> Losses:
    """Fill the database from the sources, of which the first is the latest."""
    losses, displaced = Losses(), []
    signs = set().union(*(source.game_ids() for source in sources))
    numbers = signs | set(range(max(signs, default=0) + 1, mark.last_game + 1))
    last = 0
    for number in sorted(numbers):
        copies = [copy for source in sources if (copy := source.game(number))]
        if copies:
            best, last = _best(copies), number
            _keep(database, best, losses)
            uid = best.rows.game["uid"]
            displaced += [copy for copy in copies if copy.whole and copy.rows.game["uid"] != uid]
        elif any(number in source.lost for source in sources):
            losses.games.add(number)
    losses.games.update(range(last + 1, mark.last_game + 1))
    # The number of a lost game is not used again.
    database.execute("DELETE FROM sqlite_sequence")
    highest = max(last, *losses.games, 0)
    database.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (highest,))
    for copy in displaced:  # someone has put another history's file in the folder
        _keep(database, copy._replace(rows=copy.rows.changed(id=next_id(database))), losses)
    _rebuild_box(database, sources, losses)
    held = how_far(database, mark.game)
    if held.events < mark.events and mark.game not in losses.games:
        losses.parts.add(mark.game)
    if held.saves < mark.saves and not (losses.games or losses.parts or losses.others):
        losses.others.append(Text("perhaps the latest changes"))
    if not mark.last_game and not sources[0].listed_all:
        losses.others.append(
            Text("any later games") if game_ids(database) else Text("any games that it held")
        )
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


def _rebuild_box(
    database: sqlite3.Connection, sources: Sequence[DamagedDatabase], losses: Losses
) -> None:
    sound = [found for source in sources if (found := source.box())]
    settings = {row["name"]: row for source in reversed(sources) for row in source.settings()}
    for found in reversed(sound):
        settings |= {row["name"]: row for row in found.settings}
    if not sound:
        losses.others.append(Text("perhaps some settings"))
    box = sound[0].box if sound else checked_box(database).box
    (evening,) = database.execute("SELECT ifnull(max(evening), 0) FROM games").fetchone()
    box["evening"] = max(box["evening"], evening)
    write_box(database, BoxRows(box, list(settings.values())))


def _games(numbers: set[int]) -> Text:
    if len(numbers) > _MOST_NAMED:
        return Plural(
            "{count} game from {first} to {last}",
            "{count} games from {first} to {last}",
            len(numbers),
            first=min(numbers),
            last=max(numbers),
        )
    return Plural(
        "game {numbers}", "games {numbers}", len(numbers), numbers=listed(map(str, sorted(numbers)))
    )
