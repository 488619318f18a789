"""Enters the table's outputs in the database, a transaction at a time."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Final, NamedTuple

from referee.store._settings import changes, rows_for
from referee.store._summaries import write_summary
from referee.store._tape import event_line, game_of, setup_line
from referee.table._memory import Memory
from referee.table._outputs import Began, Left, Remembered, Renamed, Resumed, Summed, Taped, ToKeep
from referee.table.records._replies import Listing

_EVENING_GAP_S: Final = 4 * 3600


class Entry(NamedTuple):
    output: ToKeep
    at_s: float  # the date


@dataclass
class _Place:
    """How far the entries have got."""

    memory: Memory
    game: int | None = None
    events: int = 0


class Ledger:
    """A demo is not for `people`: it leaves a game in the history, and no other mark."""

    def __init__(self, configured: Memory, *, people: bool) -> None:
        self._configured, self._people = configured, people
        self._place = _Place(configured)
        self._overruled: Sequence[str] = ()
        self._game: list[Entry] = []  # the one in play, should it have to be entered again
        self._summed: list[Entry] = []
        self._boot = ""
        with suppress(OSError):
            self._boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()

    def start_from(self, memory: Memory, overruled: Sequence[str]) -> None:
        self._place.memory, self._overruled = memory, overruled

    def enter(self, database: sqlite3.Connection, entries: Sequence[Entry]) -> None:
        """All of them or, if it raises, none."""
        place = replace(self._place)
        with database:
            database.execute("BEGIN IMMEDIATE")
            for output, at_s in entries:
                self._enter(database, place, output, at_s)
            if self._people:
                names = {*self._overruled, *changes(self._place.memory, place.memory)}
                rows = rows_for(names, place.memory, self._configured)
                database.executemany("REPLACE INTO settings VALUES (?, ?, ?)", rows)
        self._place, self._overruled = place, ()
        for entry in entries:
            self._note(entry)

    def start_again(self) -> list[Entry]:
        """The database has gone. Returns what a new one needs, for the game in play to be whole."""
        entries = [Entry(Remembered(self._place.memory), 0), *self._game, *self._summed]
        self._place, self._game, self._summed = _Place(self._configured), [], []
        return entries

    def _enter(self, db: sqlite3.Connection, place: _Place, output: ToKeep, at_s: float) -> None:
        match output:
            case Began(setup):
                began = datetime.fromtimestamp(at_s).astimezone().isoformat(timespec="seconds")
                row = game_of(setup), began, self._evening(db, at_s), setup_line(setup)
                new = "INSERT INTO games (game, began, evening, setup) VALUES (?, ?, ?, ?)"
                place.game, place.events = db.execute(new, row).lastrowid, 0
                self._in_play(db, place.game)
            case Resumed(game) if not _holds(db, game.listing):  # its database has since been lost
                self._enter(db, place, Began(game.setup), at_s)
                for event in game.events:
                    self._enter(db, place, Taped(event), at_s)
            case Resumed(game):
                place.game = game.listing.id
                last = "SELECT ifnull(max(number), 0) FROM events WHERE game = ?"
                (place.events,) = db.execute(last, (place.game,)).fetchone()
                moved = self._evening(db, at_s, resumed=True), place.game
                db.execute("UPDATE games SET evening = ? WHERE id = ?", moved)
                self._in_play(db, place.game)
            case Taped(event):
                place.events += 1
                line = place.game, place.events, event_line(event)
                db.execute("REPLACE INTO events VALUES (?, ?, ?)", line)
            case Summed(summary) if place.game:
                write_summary(db, place.game, summary, self._people)
                if self._people:
                    db.execute("UPDATE box SET played_s = ?", (round(at_s),))
            case Left():
                self._in_play(db, None)
            case Renamed(old, name):
                rename = "UPDATE seats SET player = ?, player_key = ? WHERE player_key = ?"
                db.execute(rename, (name, name and name.casefold(), old.casefold()))
            case Remembered(memory):
                place.memory = memory

    def _in_play(self, database: sqlite3.Connection, game: int | None) -> None:
        if self._people:
            database.execute("UPDATE box SET in_play = ?", (game,))

    def _evening(self, database: sqlite3.Connection, at_s: float, *, resumed: bool = False) -> int:
        """With no network, the date stands still while the box is off; so a boot counts too."""
        if not self._people:
            return 0
        evening, last_s, boot = database.execute(
            "SELECT evening, played_s, boot FROM box"
        ).fetchone()
        evening += abs(at_s - last_s) > _EVENING_GAP_S or (boot != self._boot and not resumed)
        row = evening, round(at_s), self._boot
        database.execute("UPDATE box SET evening = ?, played_s = ?, boot = ?", row)
        return int(evening)

    def _note(self, entry: Entry) -> None:
        match entry.output:
            case Began() | Resumed():
                self._game, self._summed = [entry], []
            case Taped():
                self._game.append(entry)
            case Summed():
                self._summed = [entry]
            case Left() if self._game:
                self._game.append(entry)


def _holds(database: sqlite3.Connection, game: Listing) -> bool:
    same = "SELECT 1 FROM games WHERE id = ? AND began = ?"
    return database.execute(same, (game.id, game.began)).fetchone() is not None
