"""The work on a stick: backing up, restoring, and saving a fault report. Any call may block."""

import errno
import signal
import sqlite3
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final, NamedTuple

from referee.messages.queries import RefusedError
from referee.messages.stick import Stick, StickAnswer, StickTask
from referee.runtime.child_process import die_with_parent
from referee.stick.contents import Contents, is_a_history
from referee.stick.ledger import Ledger
from referee.stick.messages import Outcome, Request, Working
from referee.store.database import files
from referee.store.database.export import as_csv, round_rows, seat_rows
from referee.store.database.faults import DamagedError, code, is_outside, why
from referee.store.recovery.copies import previous_of, update_copy
from referee.store.recovery.restoring import restore_file
from referee.text.installed import language_for
from referee.text.wording import Plural, Text, Wording, joined

PAGE: Final = "games.html"
_FAULTS: Final = (OSError, sqlite3.Error, DamagedError, RefusedError)
# Other settings travel with the next game, so that sitting down does not set a backup off.
_WORTH_A_BACKUP: Final = (
    "SELECT uid, revision, finished, deleted, results_seal, tape_seal FROM games ORDER BY id",
    "SELECT * FROM players ORDER BY key",
    "SELECT value FROM settings WHERE name = 'deck'",
)


class _History(NamedTuple):
    """As much of the box's history as tells whether a stick has it."""

    fingerprint: str
    finished: frozenset[str]  # each game's identity

    @classmethod
    def read(cls, data: Path) -> "_History":
        with files.reading(data) as database:
            rows = [database.execute(query).fetchall() for query in _WORTH_A_BACKUP]
            finished = database.execute("SELECT uid FROM games WHERE finished AND NOT deleted")
            return cls(sha256(repr(rows).encode()).hexdigest(), frozenset(u for (u,) in finished))


class Job:
    """One request. `tell` hears before a stick is touched, and of each step in percent."""

    def __init__(self, request: Request, tell: Callable[[Working], object]) -> None:
        self._request, self._data, self._tell = request, request.data, tell
        self._ledger = Ledger.read(request.data)
        self._chosen = request.chosen
        self._percent: int | None = None
        self._lines: list[Wording] = []  # what has been done so far
        self._failed = False

    def do(self) -> Outcome:
        asked = self._request.asked
        try:
            if asked:
                self._tell(Working())
                self._do(asked.task, asked.stick)
            else:
                self._keep_up()
        except _FAULTS as error:
            self._fail(_trouble(error, writing=not asked or asked.task is not StickTask.RESTORE))
        answer = StickAnswer(asked, tuple(self._lines), self._failed) if self._lines else None
        try:
            history = _History.read(self._data)
        except _FAULTS:  # the store reports that, and mends it
            return Outcome(self._ledger.chosen, self._chosen, False, 0, answer)
        up_to_date = history.fingerprint == self._ledger.written
        uncopied = len(history.finished.difference(self._ledger.copied))
        return Outcome(self._ledger.chosen, self._chosen, up_to_date, uncopied, answer)

    def _do(self, task: StickTask, stick: Stick) -> None:
        match task:
            case StickTask.BACK_UP:
                self._back_up(stick, check=True)
            case StickTask.STOP_BACKING_UP:
                self._note(chosen=None)
                self._chosen = None
                self._lines.append(Text("The box will not write to this stick unless you ask."))
            case StickTask.RESTORE:
                self._restore(stick)
            case StickTask.SAVE_REPORT:
                self._save_report(stick)

    def _keep_up(self) -> None:
        """A stick that has been elsewhere is read back in full, whether or not it is behind."""
        ledger, just_plugged_in = self._ledger, not self._chosen
        stick = next((each for each in self._request.sticks if each.path == ledger.chosen), None)
        if not stick:
            self._chosen = None
            return
        if just_plugged_in or _History.read(self._data).fingerprint != ledger.written:
            self._tell(Working())
            self._chosen = stick if Contents(Path(stick.path)).has(ledger.mark) else None
            if self._chosen:
                self._back_up(stick, check=just_plugged_in)

    def _back_up(self, stick: Stick, *, check: bool) -> None:
        """A stick becomes the chosen one only once it holds a backup."""
        ledger, contents = self._ledger, Contents(Path(stick.path))
        if contents.folder.resolve() == self._data.resolve():
            raise RefusedError(
                Text("That is where the box keeps its games. Choose another folder.")
            )
        if stick.path == ledger.chosen:
            self._note(written="")
        history = _History.read(self._data)
        with files.reading(self._data) as database:
            pages = _pages(database, self._request.language)
        contents.folder.mkdir(exist_ok=True)
        contents.undo_a_torn_rename()
        games = update_copy(self._data, contents.backup, self._progress, check=check)
        if not contents.has(ledger.mark):
            contents.write(ledger.mark, b"")
        self._chosen = stick
        self._note(
            chosen=stick.path, written="", copied=sorted(history.finished.union(ledger.copied))
        )
        self._lines.append(
            Plural("The backup holds {count} game.", "The backup holds {count} games.", games)
        )
        try:
            for name, content in pages.items():
                contents.write(name, content)
        except OSError:
            self._lines.append(Text("The page of games and the spreadsheets are not all there."))
            raise
        self._note(written=history.fingerprint)
        self._lines.append(
            Text(
                "To see them on a phone or a computer, open {file}.",
                file=f"{contents.folder.name}/{PAGE}",
            )
        )

    def _restore(self, stick: Stick) -> None:
        contents, before = Contents(Path(stick.path)), _History.read(self._data)
        found = contents.histories()
        whole = [path for path in found if self._restore_from(path, named=len(found) > 1)]
        if contents.backup not in whole and is_a_history(previous := previous_of(contents.backup)):
            self._restore_from(previous, named=True)
        if not self._lines:
            self._fail(Text("There is no backup on this stick."))
        came = _History.read(self._data).finished - before.finished
        self._note(copied=sorted(came.union(self._ledger.copied)))

    def _restore_from(self, path: Path, *, named: bool) -> bool:
        """Returns whether all of the file could be read."""
        try:
            restored = restore_file(self._data, path, self._progress, in_the_box=True)
            first, *rest = restored.words
            whole = not (restored.losses or restored.cut_short)
        except RefusedError as refusal:
            first, rest, whole = refusal.why, [], False
        self._lines += [joined(": ", [path.name, first]) if named else first, *rest]
        return whole

    def _save_report(self, stick: Stick) -> None:
        """It is made on the card, so that the stick is written in one go."""
        config = ["--config", str(self._request.config)] if self._request.config else []
        with TemporaryDirectory() as scratch:
            report = Path(scratch, "report.txt")
            command = [sys.executable, "-P", "-m", "referee", "report", str(report), *config]
            ran = subprocess.run([*command, "--data", self._data], preexec_fn=_end_with_the_box)
            if ran.returncode:
                self._fail(Text("The report could not be made."))
                return
            content = report.read_bytes()
        contents = Contents(Path(stick.path))
        contents.write(name := contents.unused_name("report", ".txt"), content)
        self._lines += [
            Text("The report is saved as {file}.", file=f"{contents.folder.name}/{name}"),
            Text("It holds no names, and has not been sent anywhere."),
        ]

    def _progress(self, done: int, total: int) -> None:
        if (percent := min(99, 100 * done // max(1, total))) != self._percent:
            self._percent = percent
            self._tell(Working(percent))

    def _note(self, **facts: Any) -> None:
        self._ledger = replace(self._ledger, **facts)
        self._ledger.write(self._data)

    def _fail(self, cause: Wording) -> None:
        self._lines.insert(0, cause)
        self._failed = True


def _end_with_the_box() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # this process ignores it, and would pass that on
    die_with_parent()


def _pages(database: sqlite3.Connection, language: str) -> dict[str, bytes]:
    from referee.stick.page import history_page  # most jobs only count games

    return {
        "games.csv": as_csv(seat_rows(database)),
        "rounds.csv": as_csv(round_rows(database)),
        PAGE: history_page(database, language_for(language)),
    }


def _trouble(error: Exception, *, writing: bool) -> Wording:
    if isinstance(error, RefusedError):
        return error.why
    if not writing:
        return Text(
            "The restore was not finished ({cause}). It is safe to try again.", cause=why(error)
        )
    if not is_outside(error):
        return Text("The history could not be copied, so the stick keeps what it had.")
    number = error.errno if isinstance(error, OSError) else None
    if number in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT) or code(error) == sqlite3.SQLITE_FULL:
        return Text("The USB stick is full. Make room on it, or use another.")
    if number == errno.EROFS or code(error) == sqlite3.SQLITE_READONLY:
        return Text("The USB stick is read-only. Unlock it, or repair it on a computer.")
    return Text("The USB stick could not be written. It may be faulty, or was pulled out.")
