"""The writer that enters the table's outputs in the database."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from typing import Final, NamedTuple

from referee.messages.outputs import (
    GameBegan,
    GameLeft,
    GameResumed,
    Renamed,
    SettingsChanged,
    Summarised,
    Taped,
    ToKeep,
)
from referee.messages.queries import Unfinished
from referee.messages.settings import Settings
from referee.rules.players import name_key
from referee.store.database.box_rows import checked_box
from referee.store.database.edits import keep_a_deleted_copy
from referee.store.database.files import transaction
from referee.store.database.game_rows import checked_game, write_tape
from referee.store.database.history import check_all_results
from referee.store.database.mark import SaveMark, how_far
from referee.store.database.settings import changes, rows_for
from referee.store.database.summaries import write_summary
from referee.store.tape.lines import Setup, event_line, game_of, setup_line

_EVENING_GAP_S: Final = 4 * 3600


class Entry(NamedTuple):
    """One of the table's outputs, with the date on which it was made."""

    output: ToKeep
    at_s: float  # the date
    uid: str = ""  # for a game that begins, so that entering it twice makes one game


@dataclass
class _Progress:
    """How far the writer has got through the entries."""

    settings: Settings
    game: int | None = None
    uid: str = ""
    events: int = 0


class GameWriter:
    """The writer of the table's outputs to the database, a transaction at a time.

    Without `people`, as in a demo, it leaves a game in the history and no other mark.
    """

    def __init__(self, configured: Settings, *, people: bool) -> None:
        self._configured, self._people = configured, people
        self._place = _Progress(configured)
        self._overruled: Sequence[str] = ()
        self._written: set[str] = set()  # settings, in case they must be written again
        self._game: list[Entry] = []  # the game in play, in case it must be entered again
        self._summed: list[Entry] = []
        self._boot = ""
        with suppress(OSError):
            self._boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()

    def start_from(self, settings: Settings, overruled: Sequence[str]) -> None:
        self._place.settings, self._overruled = settings, overruled

    @property
    def game(self) -> int | None:
        """The game that `start_again` would give back."""
        return self._place.game if self._game else None

    @property
    def in_mid_game(self) -> bool:
        left = not self._game or isinstance(self._game[-1].output, GameLeft)
        summed = (entry.output for entry in self._summed)
        return not left and not any(
            isinstance(s, Summarised) and s.summary.finished for s in summed
        )

    def enter(self, database: sqlite3.Connection, entries: Sequence[Entry]) -> SaveMark:
        """Write all of the entries or, if this raises, none. Returns how far saving has got."""
        place, names = replace(self._place), set()
        with transaction(database):
            for entry in entries:
                self._enter(database, place, entry)
            if self._people:
                names = {*self._overruled, *changes(self._place.settings, place.settings)}
            if names:
                checked_box(database)  # a change clears the seal, which would hide any damage
                rows = rows_for(names, place.settings, self._configured)
                database.executemany("REPLACE INTO settings VALUES (?, ?, ?)", rows)
            if names or any(isinstance(entry.output, Summarised | Renamed) for entry in entries):
                database.execute("UPDATE box SET saves = saves + 1")
            mark = how_far(database, place.game or 0)
        self._place, self._overruled = place, ()
        self._written |= names
        for entry in entries:
            self._note(entry)
        return mark

    def start_again(self) -> list[Entry]:
        """Forget a lost database. Returns the entries that a new one needs for the game in play."""
        entries, self._game, self._summed = [*self._game, *self._summed], [], []
        settings = self._place.settings
        self._overruled = [*self._overruled, *self._written, *changes(self._configured, settings)]
        self._place = _Progress(settings, uid=self._place.uid)
        return entries

    def forget(self, game: int) -> None:
        """Let go of a game that has been edited, so that its old self is never entered again."""
        if game == self._place.game:
            self._game, self._summed = [], []

    def leave_out(self, entry: Entry) -> None:
        """Pass over an entry. If it opened a game, that game's events must not join another's."""
        if isinstance(entry.output, GameBegan | GameResumed):
            self._place, self._game = _Progress(self._place.settings), []

    def _enter(self, db: sqlite3.Connection, place: _Progress, entry: Entry) -> None:
        output, at_s, uid = entry
        match output:
            case GameBegan(setup):
                self._open(db, place, setup, at_s, uid or token_hex(8))
                place.events = 0
            case GameResumed(game):
                self._resume(db, place, game, at_s)
            case Taped(event) if place.game:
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
                check_all_results(db)  # a change clears a seal, which would hide any damage
                rename = "UPDATE seats SET player = ?, player_key = ? WHERE player_key = ?"
                db.execute(rename, (name, name and name_key(name), name_key(old)))
            case SettingsChanged(settings):
                place.settings = settings

    def _open(
        self, db: sqlite3.Connection, place: _Progress, setup: Setup, at_s: float, uid: str
    ) -> int:
        """Make a game the one in play, and give it a row unless it has one."""
        if found := db.execute("SELECT id FROM games WHERE uid = ?", (uid,)).fetchone():
            game: int = found[0]
        else:
            began = datetime.fromtimestamp(at_s).astimezone().isoformat(timespec="seconds")
            row = game_of(setup), began, self._evening(db, at_s), setup_line(setup), uid
            new = "INSERT INTO games (game, began, evening, setup, uid) VALUES (?, ?, ?, ?, ?)"
            game = db.execute(new, row).lastrowid or 0
        place.game, place.uid = game, uid
        self._in_play(db, game)
        return game

    def _resume(
        self, db: sqlite3.Connection, place: _Progress, game: Unfinished, at_s: float
    ) -> None:
        uid = game.listing.uid or place.uid or token_hex(8)
        evening = self._evening(db, at_s, resumed=True)
        number = self._open(db, place, game.setup, at_s, uid)
        held = checked_game(db, number).lines
        if game.left_out and len(held) == len(game.events) + game.left_out:
            keep_a_deleted_copy(db, number)
        # A stored line stays as it was written, even by an older referee.
        kept = held[: len(game.events)]
        write_tape(db, number, [*kept, *map(event_line, game.events[len(kept) :])])
        place.events = len(game.events)
        db.execute("UPDATE games SET evening = ? WHERE id = ?", (evening, number))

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
