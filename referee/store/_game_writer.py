"""The writer that enters the table's outputs in the database."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Final, NamedTuple

from referee.messages._outputs import (
    GameBegan,
    GameLeft,
    GameResumed,
    Renamed,
    SettingsChanged,
    Summarised,
    Taped,
    ToKeep,
)
from referee.messages._queries import Listing
from referee.messages._settings import Settings
from referee.store._settings import changes, rows_for
from referee.store._summaries import write_summary
from referee.store._tape import event_line, game_of, setup_line

_EVENING_GAP_S: Final = 4 * 3600


class Entry(NamedTuple):
    """One of the table's outputs, with the date on which it was made."""

    output: ToKeep
    at_s: float  # the date


@dataclass
class _Progress:
    """How far the writer has got through the entries."""

    settings: Settings
    game: int | None = None
    events: int = 0


class GameWriter:
    """The writer of the table's outputs to the database, a transaction at a time.

    Without `people`, as in a demo, it leaves a game in the history and no other mark.
    """

    def __init__(self, configured: Settings, *, people: bool) -> None:
        self._configured, self._people = configured, people
        self._place = _Progress(configured)
        self._overruled: Sequence[str] = ()
        self._game: list[Entry] = []  # the game in play, in case it must be entered again
        self._summed: list[Entry] = []
        self._boot = ""
        with suppress(OSError):
            self._boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()

    def start_from(self, settings: Settings, overruled: Sequence[str]) -> None:
        self._place.settings, self._overruled = settings, overruled

    def enter(self, database: sqlite3.Connection, entries: Sequence[Entry]) -> None:
        """Write all of the entries or, if this raises, none."""
        place = replace(self._place)
        with database:
            database.execute("BEGIN IMMEDIATE")
            for output, at_s in entries:
                self._enter(database, place, output, at_s)
            if self._people:
                names = {*self._overruled, *changes(self._place.settings, place.settings)}
                rows = rows_for(names, place.settings, self._configured)
                database.executemany("REPLACE INTO settings VALUES (?, ?, ?)", rows)
        self._place, self._overruled = place, ()
        for entry in entries:
            self._note(entry)

    def start_again(self) -> list[Entry]:
        """Forget a lost database. Returns the entries that a new one needs for the game in play."""
        entries = [Entry(SettingsChanged(self._place.settings), 0), *self._game, *self._summed]
        self._place, self._game, self._summed = _Progress(self._configured), [], []
        return entries

    def _enter(self, db: sqlite3.Connection, place: _Progress, output: ToKeep, at_s: float) -> None:
        match output:
            case GameBegan(setup):
                began = datetime.fromtimestamp(at_s).astimezone().isoformat(timespec="seconds")
                row = game_of(setup), began, self._evening(db, at_s), setup_line(setup)
                new = "INSERT INTO games (game, began, evening, setup) VALUES (?, ?, ?, ?)"
                place.game, place.events = db.execute(new, row).lastrowid, 0
                self._in_play(db, place.game)
            case GameResumed(game) if not _holds(
                db, game.listing
            ):  # its database has since been lost
                self._enter(db, place, GameBegan(game.setup), at_s)
                for event in game.events:
                    self._enter(db, place, Taped(event), at_s)
            case GameResumed(game):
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
            case Summarised(summary) if place.game:
                write_summary(db, place.game, summary, self._people)
                if self._people:
                    db.execute("UPDATE box SET played_s = ?", (round(at_s),))
            case GameLeft():
                self._in_play(db, None)
            case Renamed(old, name):
                rename = "UPDATE seats SET player = ?, player_key = ? WHERE player_key = ?"
                db.execute(rename, (name, name and name.casefold(), old.casefold()))
            case SettingsChanged(settings):
                place.settings = settings

    def _in_play(self, database: sqlite3.Connection, game: int | None) -> None:
        if self._people:
            database.execute("UPDATE box SET in_play = ?", (game,))

    def _evening(self, database: sqlite3.Connection, at_s: float, *, resumed: bool = False) -> int:
        """A game's evening. A boot starts a new one too, since the box has no clock battery."""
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
            case GameBegan() | GameResumed():
                self._game, self._summed = [entry], []
            case Taped():
                self._game.append(entry)
            case Summarised():
                self._summed = [entry]
            case GameLeft() if self._game:
                self._game.append(entry)


def _holds(database: sqlite3.Connection, game: Listing) -> bool:
    same = "SELECT 1 FROM games WHERE id = ? AND began = ?"
    return database.execute(same, (game.id, game.began)).fetchone() is not None
