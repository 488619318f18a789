"""Makes a new database from a damaged one and its backup, and says what was lost."""

import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path
from typing import Final

from referee.store.database import files
from referee.store.database.box_rows import BoxRows, checked_box, write_box
from referee.store.database.game_rows import game_ids
from referee.store.database.mark import SaveMark, how_far, read_mark, write_mark
from referee.store.database.roster import Roster
from referee.store.recovery.merging import end_on_the_last_evening, merge_games
from referee.store.recovery.opening import salvaging
from referee.store.recovery.salvage import History
from referee.text.wording import Plural, Text, Wording, joined, listed

_NEW: Final = "recovering.db"
_MOST_NAMED: Final = 4


@dataclass
class Losses:
    """What could not be read."""

    games: set[int] = field(default_factory=set)
    parts: set[int] = field(default_factory=set)  # games that are not whole
    others: list[Text] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.games or self.parts or self.others)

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

    Nothing is moved until the new database is complete, under the name `RECOVERED`. While a file
    has that name, the folder counts as damaged, and the next recovery merges it in. So a power cut
    at any step loses nothing. The caller will merge the game `in_memory`, so that one is not lost.
    """
    new, recovered = folder / _NEW, folder / files.RECOVERED
    with files.changing(folder, alone=True):
        files.remove(new)
        try:
            with ExitStack() as opened:
                names = [files.NAME, files.BACKUP]
                if recovered.exists():
                    names.insert(0, files.RECOVERED)
                sources = [opened.enter_context(salvaging(folder / name, folder)) for name in names]
                database = opened.enter_context(closing(files.open_beside(folder, _NEW)))
                losses, rivals = _rebuild(database, sources, read_mark(folder))
            files.move(new, recovered)
        finally:
            files.remove(new)
        name = files.set_aside(folder)
        write_mark(folder, SaveMark())
        files.remove(folder / files.BACKUP)  # it may be damaged too; the caller makes a new one
        files.move(recovered, folder / files.NAME)
    losses.games.discard(in_memory or 0)
    losses.parts.discard(in_memory or 0)
    happened = Text("The history was missing, and is restored.")
    if name:
        happened = Text("The history was damaged, and is set aside as {file}.", file=name)
    return joined(" ", (happened, *map(rival_words, rivals), losses.words))


def rival_words(games: tuple[int, int]) -> Text:
    return Text(
        "Two copies of game {game} went different ways. "
        "One counts, and the other is game {other}, under Deleted games.",
        game=games[0],
        other=games[1],
    )


def _rebuild(
    database: sqlite3.Connection, sources: Sequence[History], mark: SaveMark
) -> tuple[Losses, list[tuple[int, int]]]:
    """Fill the database from the sources, of which the first is the latest."""
    rivals, used = [], max(mark.last_game, *(source.last_id() for source in sources))
    database.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (used,))
    for source in sources:
        rivals += merge_games(source, database, same_box=True).rivals
    kept = set(game_ids(database))
    lost = set(range(max(kept, default=0) + 1, mark.last_game + 1))
    losses = Losses(lost.union(*(source.lost for source in sources)) - kept)
    damaged = {game for (game,) in database.execute("SELECT id FROM games WHERE damaged")}
    losses.parts = damaged & set().union(*(source.in_part for source in sources))
    with files.transaction(database):
        # The number of a lost game is not used again.
        database.execute(
            "UPDATE sqlite_sequence SET seq = max(seq, ?)", (max(losses.games, default=0),)
        )
        _rebuild_box(database, sources, losses)
    held = how_far(database, mark.game)
    if held.events < mark.events and mark.game not in losses.games:
        losses.parts.add(mark.game)
    if held.saves < mark.saves and not losses:
        losses.others.append(Text("perhaps the latest changes"))
    if not mark.last_game and not sources[0].listed_all:
        losses.others.append(Text("any later games") if kept else Text("any games that it held"))
    return losses, rivals


def _rebuild_box(database: sqlite3.Connection, sources: Sequence[History], losses: Losses) -> None:
    sound = [found for source in sources if (found := source.box())]
    settings = {row["name"]: row for source in reversed(sources) for row in source.settings()}
    for found in reversed(sound):
        settings |= {row["name"]: row for row in found.settings}
    if not sound:
        losses.others.append(Text("perhaps some settings"))
    players = Roster(*(source.players() for source in sources)).rows
    box = max((found.box for found in sound), key=itemgetter("saves"), default=None)
    write_box(database, BoxRows(box or checked_box(database).box, [*settings.values()], players))
    if not sources[0].box():
        end_on_the_last_evening(database)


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
