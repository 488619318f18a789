"""The writer that enters the table's outputs in the database."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from secrets import token_hex
from typing import Final, NamedTuple

from referee.messages.dates import Moment
from referee.messages.outputs import (
    EveningSettled,
    GameBegan,
    GameLeft,
    GameResumed,
    SettingsChanged,
    Summarised,
    Taped,
    ToKeep,
)
from referee.messages.queries import Unfinished
from referee.messages.settings import Settings
from referee.store.database.box_rows import checked_box, last_play, note_play
from referee.store.database.edits import keep_a_deleted_copy
from referee.store.database.files import transaction
from referee.store.database.game_rows import (
    COUNTS,
    GameRows,
    Results,
    checked_game,
    insert,
    next_id,
    read_results,
    rows,
    write_tape,
)
from referee.store.database.mark import SaveMark, how_far
from referee.store.database.merge import delete_other_copies, merge_game
from referee.store.database.revisions import Change, as_text, stored_revision, to_play_on
from referee.store.database.settings import changes, rows_for
from referee.store.database.summaries import write_summary
from referee.store.tape.lines import Setup, event_line, game_of, setup_line

_NEVER: Final = Moment(0)


class Entry(NamedTuple):
    """One of the table's outputs, with the date on which it was made."""

    output: ToKeep
    at: Moment
    uid: str = ""  # for a game that begins or resumes, so that entering it twice does no more


@dataclass
class _Progress:
    """How far the writer has got through the entries."""

    settings: Settings
    game: int | None = None
    sitting: str = ""  # its name in the game's revision
    changes: int = 0  # that the revision does not count yet
    lines: list[str] = field(default_factory=list)
    results: Results | None = None  # with the lines, a copy of the game that outlives the database
    left: bool = False
    played: Moment = _NEVER  # when the game was last heard of


class GameWriter:
    """The writer of the table's outputs to the database, a transaction at a time.

    Without `people`, as in a demo, it leaves a game in the history and no other mark.
    """

    def __init__(self, configured: Settings, *, people: bool) -> None:
        self._configured, self._people = configured, people
        self._place = _Progress(configured)
        self._overruled: Sequence[str] = ()
        self._written: set[str] = set()  # settings, in case they must be written again
        self._is_new_database = False

    def start_from(self, settings: Settings, overruled: Sequence[str]) -> None:
        self._place.settings, self._overruled = settings, overruled

    @property
    def game(self) -> int | None:
        """The game of which the writer has its own copy."""
        return self._place.game

    @property
    def in_mid_game(self) -> bool:
        place = self._place
        return place.results is not None and not (place.left or place.results.game["finished"])

    def enter(self, database: sqlite3.Connection, entries: Sequence[Entry]) -> SaveMark:
        """Write all of the entries or, if this raises, none. Returns how far saving has got."""
        place, names = replace(self._place, lines=[*self._place.lines]), set()
        with transaction(database):
            if self._is_new_database:
                self._put_back(database, place)
            for entry in entries:
                self._enter(database, place, entry)
            _revise(database, place)
            if self._people:
                names = {*self._overruled, *changes(self._place.settings, place.settings)}
            if names:
                checked_box(database)  # a change clears the seal, which would hide any damage
                changed = rows_for(names, place.settings, self._configured)
                database.executemany("REPLACE INTO settings VALUES (?, ?, ?)", changed)
            if names or any(isinstance(entry.output, Summarised) for entry in entries):
                database.execute("UPDATE box SET saves = saves + 1")
            mark = how_far(database, 0 if place.left else place.game or 0)
        self._place, self._overruled, self._is_new_database = place, (), False
        self._written |= names
        return mark

    def start_again(self) -> list[Entry]:
        """Forget a lost database. Returns an entry, if there is a game to put in the new one."""
        settings = self._place.settings
        self._overruled = [*self._overruled, *self._written, *changes(self._configured, settings)]
        self._is_new_database = True
        return [Entry(SettingsChanged(settings), _NEVER)] if self._place.results else []

    def leave_out(self, entry: Entry) -> None:
        """Pass over an entry. If it opened a game, that game's events must not join another's."""
        if isinstance(entry.output, GameBegan | GameResumed):
            self._place = _Progress(self._place.settings)

    def _put_back(self, db: sqlite3.Connection, place: _Progress) -> None:
        """Merge the writer's copy of its game, which an edit may have overtaken."""
        if place.results:
            place.game = merge_game(db, GameRows(place.results, place.lines), keep_id=True).id
            if self._people and not place.left:
                self._in_play(db, place.game)
                db.execute("UPDATE box SET evening = ?", (place.results.game["evening"],))
                note_play(db, place.played)

    def _enter(self, db: sqlite3.Connection, place: _Progress, entry: Entry) -> None:
        match entry.output:
            case GameBegan(setup):
                _revise(db, place)
                entry = entry._replace(uid=entry.uid or token_hex(8))
                self._open(db, place, self._row_for(db, setup, entry), entry)
            case GameResumed(game):
                _revise(db, place)
                self._resume(db, place, game, entry)
            case Taped(event) if place.game:
                place.lines.append(line := event_line(event))
                db.execute(
                    "REPLACE INTO events VALUES (?, ?, ?)", (place.game, len(place.lines), line)
                )
                place.changes += 1
            case Summarised(summary) if place.game:
                write_summary(db, place.game, summary, self._people)
                place.changes, place.played = place.changes + 1, entry.at
                if self._people:
                    note_play(db, entry.at)
            case EveningSettled(goes_on):
                note_play(db, entry.at if goes_on else _NEVER)
            case GameLeft():
                self._in_play(db, None)
                place.left = True
            case SettingsChanged(settings):
                place.settings = settings

    def _row_for(self, db: sqlite3.Connection, setup: Setup, entry: Entry, number: int = 0) -> int:
        """The number of the entry's game, which gets a row unless it has one."""
        same = "SELECT id FROM games WHERE uid = ? ORDER BY id != ?, deleted"
        if found := db.execute(same, (entry.uid, number)).fetchone():
            return int(found[0])
        (last,) = db.execute("SELECT ifnull(max(played), 0) FROM games").fetchone()
        began = datetime.fromtimestamp(entry.at.date_s).astimezone()
        row = {
            "id": next_id(db),
            "uid": entry.uid,
            "game": game_of(setup),
            "setup": setup_line(setup),
            "began": began.isoformat(timespec="seconds"),
            "dated": entry.at.known,
            "played": max(round(entry.at.date_s * 1000), last + 1),  # the clock can go back
            "evening": self._evening(db, entry.at),
            "revision": as_text({}),
        }
        insert(db, "games", [row])
        return next_id(db) - 1

    def _open(self, db: sqlite3.Connection, place: _Progress, game: int, entry: Entry) -> None:
        """Make a game the one in play, and begin a sitting."""
        place.game, place.lines, place.left, place.played = game, [], False, entry.at
        place.sitting, place.changes = f"{Change.SITTING}{entry.uid or token_hex(8)}", 1
        self._in_play(db, game)

    def _resume(
        self, db: sqlite3.Connection, place: _Progress, game: Unfinished, entry: Entry
    ) -> None:
        uid, number = game.listing.uid, game.listing.id
        if not uid and place.results:
            uid, number = place.results.game["uid"], place.results.game["id"]
        evening = self._evening(db, entry.at, resumed=True)
        number = self._row_for(db, game.setup, entry._replace(uid=uid or token_hex(8)), number)
        self._open(db, place, number, entry)
        held = checked_game(db, number)
        if game.left_out and len(held.lines) == len(game.events) + game.left_out:
            keep_a_deleted_copy(db, number)
        delete_other_copies(db, held)
        # A stored line stays as it was written, even by an older referee.
        kept = held.lines[: len(game.events)]
        place.lines = [*kept, *map(event_line, game.events[len(kept) :])]
        write_tape(db, number, place.lines)
        resumed = (
            "UPDATE games SET evening = ?, revision = ?, damaged = NULL, deleted = ? WHERE id = ?"
        )
        db.execute(resumed, (evening, as_text(to_play_on(held)), COUNTS, number))

    def _in_play(self, database: sqlite3.Connection, game: int | None) -> None:
        if self._people:
            database.execute("UPDATE box SET in_play = ?", (game,))

    def _evening(self, database: sqlite3.Connection, at: Moment, *, resumed: bool = False) -> int:
        """A game's evening. If nobody knows, a new game starts one and a resumed game does not."""
        if not self._people:
            return 0
        (evening,) = database.execute("SELECT evening FROM box").fetchone()
        same = at.is_same_evening(last_play(database))
        if not (resumed if same is None else same):
            (highest,) = database.execute("SELECT ifnull(max(evening), 0) FROM games").fetchone()
            evening = max(evening, highest) + 1
        database.execute("UPDATE box SET evening = ?", (evening,))
        note_play(database, at)
        return int(evening)


def _revise(database: sqlite3.Connection, place: _Progress) -> None:
    """Count the sitting's changes in the game's revision, and take the writer's own copy."""
    if place.game and place.changes:
        (game,) = rows(database, "SELECT revision FROM games WHERE id = ?", place.game)
        revision = stored_revision(game)
        revision[place.sitting] = revision.get(place.sitting, 0) + place.changes
        revise = "UPDATE games SET revision = ? WHERE id = ?"
        database.execute(revise, (as_text(revision), place.game))
        place.results, place.changes = read_results(database, place.game), 0
