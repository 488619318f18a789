"""All that the box does with its data folder. Any call may block, and so has a thread to itself."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from referee.errors import RefereeError
from referee.messages.dates import Moment
from referee.messages.outputs import GameBegan, GameResumed, Summarised, Taped
from referee.messages.queries import (
    ChangePlayer,
    Edit,
    Found,
    NotFound,
    Query,
    RefusedError,
    Reload,
    Unfinished,
)
from referee.messages.settings import Settings
from referee.store.database import files
from referee.store.database.box_rows import checked_box, last_play, read_players
from referee.store.database.edits import apply
from referee.store.database.faults import DamagedError, is_outside, why
from referee.store.database.game_rows import Row
from referee.store.database.game_writer import Entry, GameWriter
from referee.store.database.history import answer, cut_off
from referee.store.database.mark import how_far, write_mark
from referee.store.database.players import change_player, names_now
from referee.store.database.settings import SettingRow, settings_from
from referee.store.recovery.backup import BackupDamagedError, back_up, check_everything, is_damaged
from referee.store.recovery.rebuilding import recover
from referee.text.wording import Text, Wording


class StoredState(NamedTuple):
    """What the box finds in its data folder when it starts."""

    settings: Settings
    unfinished: Unfinished | None = None
    overruled: Sequence[str] = ()  # settings that the configuration has changed
    last_play: Moment | None = None


def stored_settings(
    database: sqlite3.Connection, configured: Settings
) -> tuple[Settings, list[str]]:
    """The settings to go on with, and the names of those that the configuration overrules."""
    rows = [SettingRow(**row) for row in checked_box(database).settings]
    return settings_from(rows, replace(configured, players=names_now(database, configured.players)))


class DataFolder:
    """The box's data folder: it saves the table's outputs, and outlasts a bad disk or bad data.

    A call raises only for a bug, or a `RefereeError` that is for the user.
    """

    def __init__(
        self, folder: Path, configured: Settings, notify: Callable[[Wording], None], *, people: bool
    ) -> None:
        self._folder, self._configured, self._notify = folder, configured, notify
        self._game_writer = GameWriter(configured, people=people)
        self._lock: int | None = None
        self._database: sqlite3.Connection | None = None
        self._exists = False  # whether the folder has been seen, and so would be missed
        self._backing_up: Iterator[None] | None = None
        self._checking: Iterator[None] | None = check_everything(folder)
        self._changed = True  # since the last backup began
        self._bugs = 0  # tries at saving, in a row, that met one
        self._to_count = 0
        self._players: list[Row] = []  # as they were when the settings were read
        self.found = StoredState(configured)  # as much as `open` has found so far
        self.unsaved: list[Entry] = []
        self.saved = 0  # how many `Taped` and `Summarised` outputs are on the disk
        self.problem: Wording | None = None  # why the last try at saving failed

    def open(self) -> None:
        """Open the folder. A `RefereeError` means that the box must not run on it at all."""
        with self._coping():
            self._connect()
        for _ in range(2):  # the second try reads what was recovered
            with self._coping(), files.reading(self._folder) as database:
                self._find_settings(database)
                self.found = self.found._replace(last_play=last_play(database))
                try:
                    self.found = self.found._replace(unfinished=cut_off(database))
                except RefereeError as error:
                    self._notify(Text("Cannot carry on {detail}", detail=str(error)))
                return

    def start_from(self, found: StoredState) -> None:
        """Set the settings that changes are measured from. Only changes are ever written."""
        self._game_writer.start_from(found.settings, found.overruled)

    def add(self, entry: Entry) -> None:
        """Queue an output. Only a game's last summary is kept, so a long fault piles none up."""
        if isinstance(entry.output, GameBegan | GameResumed):
            entry = entry._replace(uid=token_hex(8))
        elif isinstance(entry.output, Summarised):
            for at in reversed(range(len(self.unsaved))):
                if not isinstance(earlier := self.unsaved[at].output, Taped):
                    if isinstance(earlier, Summarised):
                        del self.unsaved[at]
                    break
        self.unsaved.append(entry)
        self._to_count += isinstance(entry.output, Taped | Summarised)

    def save(self) -> None:
        """Save what is unsaved. After a bug it goes an entry at a time, to find the cause."""
        self._bugs += 1
        try:
            with self._coping():
                if self._exists and not (self._folder / files.NAME).exists():
                    self._let_go_of_the_folder()  # it may have been deleted too
                    self._start_again()
                self._enter(1 if self._bugs > 1 else len(self.unsaved))
                while self.unsaved:
                    self._enter(1)
                self.saved, self.problem = self._to_count, None
        except RefereeError as error:
            self.problem = str(error)
        except Exception:
            # An entry that fails by itself in a sound database would hold back all that follow.
            if self._bugs > 2 and self.unsaved and self._exists and not self.problem:
                self._game_writer.leave_out(self.unsaved.pop(0))
                self._notify(Text("One entry could not be saved, and is left out of the history"))
                self._bugs = 1
            raise
        self._bugs = 0

    def look_up(self, query: Query[object]) -> Found | NotFound:
        try:
            for _ in range(2):  # the second try reads what was recovered
                with self._coping():
                    return Found(query, self._answer(query))
                self.save()
        except RefusedError as refusal:
            return NotFound(query, refusal.why)
        except RefereeError as error:
            return NotFound(query, _cannot(query, str(error)))
        return NotFound(query, _cannot(query, self.problem or Text("it is damaged")))

    @property
    def players_have_changed(self) -> bool:
        """Whether a command has changed a player since the settings were read."""
        if self._database is None or self.unsaved:
            return False
        try:
            return read_players(self._database) != self._players
        except sqlite3.Error:  # the next save or query meets it too, and deals with it
            return False

    @property
    def has_chores(self) -> bool:
        waiting = self._changed or self._backing_up or self._checking
        return bool(waiting) and self._database is not None and not self.unsaved

    @property
    def in_mid_game(self) -> bool:
        return self._game_writer.in_mid_game

    def do_a_chore(self, *, checks: bool = True) -> None:
        """Back up a few games or, with none waiting and once a run, check a few."""
        with self._coping(saving=False):
            if self._changed:
                self._changed, self._backing_up = False, self._back_up()
            if chore := self._backing_up:
                self._backing_up = None
                with suppress(StopIteration):
                    next(chore)
                    self._backing_up = chore
            elif checks and (chore := self._checking):
                self._checking = None
                with suppress(StopIteration):
                    next(chore)
                    self._checking = chore

    def close(self) -> None:
        self._disconnect()
        self._let_go_of_the_folder()

    def _find_settings(self, database: sqlite3.Connection) -> None:
        settings, overruled = stored_settings(database, self._configured)
        self.found, self._players = StoredState(settings, None, overruled), read_players(database)

    def _enter(self, count: int) -> None:
        mark = self._game_writer.enter(self._connect(), self.unsaved[:count])
        write_mark(self._folder, mark)
        del self.unsaved[:count]
        self._changed = True

    def _answer(self, query: Query[object]) -> object:
        if not isinstance(query, Edit | Reload):
            with files.reading(self._folder) as database:
                return answer(database, query)
        if self.unsaved:
            raise RefusedError(_cannot(query, self.problem or ""))
        self._changed = True
        if isinstance(query, ChangePlayer):
            self._find_settings(self._connect())
            change_player(self._connect(), query, self.found.settings.players)
            write_mark(self._folder, how_far(self._connect(), 0))
        if isinstance(query, Reload):
            self._find_settings(self._connect())
            self.start_from(self.found)
            return self.found.settings
        past = apply(self._connect(), query)
        write_mark(self._folder, how_far(self._connect(), 0))
        return past

    def _back_up(self) -> Iterator[None]:
        for _ in back_up(self._folder, self._connect()):
            yield
        self._connect().execute("PRAGMA wal_checkpoint(PASSIVE)")

    @contextmanager
    def _coping(self, *, saving: bool = True) -> Iterator[None]:
        """Deal with any fault of the disk or the data, and let a bug through."""
        try:
            yield
        except RefereeError:
            raise
        except Exception as error:
            if is_outside(error) and not saving:
                self._notify(Text("The history was not backed up: {cause}", cause=why(error)))
            elif is_outside(error):
                self.problem = why(error)
                self._disconnect()
            elif isinstance(error, BackupDamagedError) and not is_damaged(self._folder):
                files.remove(self._folder / files.BACKUP)
                self._changed = True
                self._notify(Text("The backup of the history was damaged, and is being made again"))
            elif isinstance(error, DamagedError) or is_damaged(self._folder):
                self._recover()
            else:
                self.problem = None
                self._disconnect()
                raise

    def _recover(self) -> None:
        # A long recovery outlasts start-up, and the box should have its settings even so.
        if not self._exists and (self._folder / files.BACKUP).exists():
            with suppress(Exception), closing(files.open_copy(self._folder / files.BACKUP)) as copy:
                self._find_settings(copy)
        self.problem = Text("the history is damaged, and is being mended")
        try:  # before closing, which would fold the log into the damaged file
            self._take_the_folder()
            notice = recover(self._folder, self._game_writer.game)
            self._notify(notice)
            self._start_again()
            self._connect()
            self.problem = None
        except (OSError, sqlite3.Error) as refusal:
            self.problem = Text("the history is damaged, and {cause}", cause=why(refusal))
            self._disconnect()

    def _start_again(self) -> None:
        self._disconnect()
        self._exists, self._changed = False, True
        self.unsaved = [*self._game_writer.start_again(), *self.unsaved]

    def _take_the_folder(self) -> None:
        if self._lock is None:
            self._lock = files.lock(self._folder)

    def _let_go_of_the_folder(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
        self._lock = None

    def _connect(self) -> sqlite3.Connection:
        if self._database is None:
            self._take_the_folder()
            self._database, self._exists = files.open_to_write(self._folder), True
        return self._database

    def _disconnect(self) -> None:
        database, self._database = self._database, None
        if self._backing_up:
            self._backing_up, self._changed = None, True
        if database:
            with suppress(sqlite3.Error):
                database.close()


def _cannot(query: Query[object], cause: Wording) -> Text:
    if isinstance(query, Edit | ChangePlayer):
        return Text("The history cannot be changed: {cause}", cause=cause)
    return Text("The history cannot be read: {cause}", cause=cause)
