"""All that the box does with its data folder. Any call may block, and so has a thread to itself."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from referee._errors import RefereeError
from referee.messages._outputs import Summarised, Taped
from referee.messages._queries import Found, NotFound, Query, Unfinished
from referee.messages._settings import Settings
from referee.store import _database as files
from referee.store._database import FAULTS
from referee.store._game_writer import Entry, GameWriter
from referee.store._history import answer, cut_off
from referee.store._settings import SettingRow, changes, settings_from


class StoredState(NamedTuple):
    """What the box finds in its data folder when it starts."""

    settings: Settings
    unfinished: Unfinished | None = None
    overruled: Sequence[str] = ()  # settings that the configuration has changed


class DataFolder:
    """The box's data folder: it saves the table's outputs, and recovers from a failing disk."""

    def __init__(
        self, folder: Path, configured: Settings, notify: Callable[[str], None], *, people: bool
    ) -> None:
        self._folder, self._configured, self._notify = folder, configured, notify
        self._game_writer = GameWriter(configured, people=people)
        self._lock: int | None = None
        self._database: sqlite3.Connection | None = None
        self._exists = False  # whether the folder has been seen, and so would be missed
        self.unsaved: list[Entry] = []
        self.saved = 0  # how many `Taped` and `Summarised` outputs are on the disk
        self._to_count = 0
        self.problem: str | None = None  # why the last try at saving failed

    def open(self) -> StoredState:
        """Open the folder. This raises only if the box must not run on it at all."""
        found = StoredState(self._configured)
        try:
            self._take_the_folder()
            with files.reading(self._folder) as database:
                rows = database.execute("SELECT name, value, configured FROM settings")
                settings, overruled = settings_from(map(SettingRow._make, rows), self._configured)
                found = StoredState(settings, None, overruled)
                try:
                    found = found._replace(unfinished=cut_off(database))
                except RefereeError as error:
                    self._notify(f"Cannot carry on {error}")
            self._connect()
        except FAULTS as error:
            self._failed(error)
            if files.is_damage(error):  # the new database needs whatever could be read
                found = found._replace(overruled=changes(self._configured, found.settings))
        return found

    def start_from(self, found: StoredState) -> None:
        """Set the settings that changes are measured from. Only changes are ever written."""
        self._game_writer.start_from(found.settings, found.overruled)

    def add(self, entry: Entry) -> None:
        """Queue an output. Only a game's last summary is kept, so a long fault piles none up."""
        if isinstance(entry.output, Summarised):
            for at in reversed(range(len(self.unsaved))):
                if not isinstance(earlier := self.unsaved[at].output, Taped):
                    if isinstance(earlier, Summarised):
                        del self.unsaved[at]
                    break
        self.unsaved.append(entry)
        self._to_count += isinstance(entry.output, Taped | Summarised)

    def save(self) -> None:
        try:
            if self._exists and not (self._folder / files.NAME).exists():
                self._let_go_of_the_folder()  # it may have been deleted too
                self._start_again()
            self._game_writer.enter(self._connect(), self.unsaved)
        except (*FAULTS, RefereeError) as error:
            self._failed(error)
        else:
            self.unsaved, self.saved, self.problem = [], self._to_count, None

    def look_up(self, query: Query[object]) -> Found | NotFound:
        try:
            with files.reading(self._folder) as database:
                return Found(query, answer(database, query))
        except (*FAULTS, RefereeError) as error:
            if files.is_damage(error):
                self._failed(error)
            return NotFound(query, f"The history cannot be read: {files.cause(error)}")

    def close(self) -> None:
        self._disconnect()
        self._let_go_of_the_folder()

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
        if database:
            with suppress(sqlite3.Error):
                database.close()

    def _failed(self, error: Exception) -> None:
        self.problem = files.cause(error)
        if files.is_damage(error) and self._lock is not None:
            try:  # before closing, which would fold the log into the damaged file
                name = files.set_aside(self._folder)
            except OSError as refusal:
                self.problem = f"the database is damaged, and {files.cause(refusal)}"
            else:
                self._notify(f"The history was damaged, and is set aside as {name}")
                self._start_again()
                self.problem = None
        self._disconnect()

    def _start_again(self) -> None:
        self._disconnect()
        self._exists = False
        self.unsaved = [*self._game_writer.start_again(), *self.unsaved]
