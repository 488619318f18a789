"""The store as the box sees it: a listener of outputs and a source of inputs, never blocking.

The disk is left to one thread, which nothing else waits on for more than a few seconds at start-up
and at shutdown. What it cannot save it keeps, in order, and tries again. When the table is quiet,
it backs up.
"""

import threading
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue
from typing import Final

from referee.errors import RefereeError
from referee.messages.inputs import FromStore, Status
from referee.messages.outputs import Output, StoreQuery, ToKeep
from referee.messages.problems import HISTORY_DAMAGED, NOT_SAVING
from referee.messages.queries import NotFound, Query, Reload, Reply, Saved
from referee.messages.settings import Settings
from referee.runtime.source import Mailbox, Report, clock_us
from referee.runtime.wall_clock import WallClock
from referee.runtime.watched_thread import WatchedThread
from referee.store.data_folder import DataFolder
from referee.store.database.game_writer import Entry
from referee.text.language import english
from referee.text.wording import Text, Wording

_GATHER_S: Final = 0.03  # so that a slap's edges, or an entry and its results, are one commit
_RETRY_S: Final = 1.0
_LOOK_S: Final = 2.0  # for changes that `referee players` has made
_QUIET_S: Final = 3.0  # between games, before a backup
_QUIET_IN_A_GAME_S: Final = 120.0
_PATIENCE_S: Final = 3.0  # at start-up, and at shutdown
_STALLED_US: Final = 2_000_000


class Store:
    """The listener that saves games and settings, and the source of answers about them."""

    name = "store"
    hears = ToKeep | StoreQuery
    may_block = False

    def __init__(
        self, folder: Path, configured: Settings, clock: WallClock, *, people: bool = True
    ) -> None:
        """Raises if another box has the folder, or a newer referee has had it."""
        self._data = DataFolder(folder, configured, self._notify, people=people)
        self._clock = clock
        self._queue: Queue[Entry | StoreQuery | None] = Queue()  # None: stop
        self._mailbox = Mailbox()
        self._busy_us: int | None = clock_us()  # since when the thread has been at the disk
        self._reading_us: int | None = None  # since when it has been answering a query
        self._queued = self._gathered = 0  # entries; each count has one thread that adds to it
        self._retry_s = 0.0
        self._told_saved = 0
        self._idle = False
        self._told: Wording | None = None  # the problem that the table last heard of
        self._asked: deque[Query[object]] = deque()
        self._stop_asked, self._stopped = False, threading.Event()
        self._played_s = time.monotonic()
        self._opened: Future[None] = Future()
        self._thread = WatchedThread("store", self._run, self._mailbox)
        self._thread.start()
        try:
            with suppress(TimeoutError):
                self._opened.result(_PATIENCE_S)
        except RefereeError:
            self.close()
            raise
        found = self._data.found
        self._data.start_from(found)
        self.settings, self.unfinished = found.settings, found.unfinished
        self.last_play = found.last_play

    def take(self, output: Output) -> None:
        if isinstance(output, ToKeep):
            self._queued += 1
            self._queue.put(Entry(output, self._clock.now()))
        elif isinstance(output, StoreQuery):
            self._queue.put(output)

    def fileno(self) -> int:
        return self._mailbox.fileno()

    def collect(self, now_us: int) -> Report:
        """A stalled thread cannot speak for itself, so its state is judged here."""
        inputs = list(self._mailbox.collect(now_us).inputs)
        if (problem := self._problem(now_us)) != self._told:
            self._told = problem
            inputs.append(
                Status(NOT_SAVING, Text("Not saving: {cause}", cause=problem) if problem else None)
            )
        return Report(inputs, None)

    def close(self) -> None:
        self._queue.put(None)
        self._stopped.wait(_PATIENCE_S)
        self._thread.stop(0)
        self._mailbox.close()

    @property
    def lost(self) -> str | None:
        """After `close`: why the last of the play was not saved, if it was not."""
        if not (self._data.unsaved or self._held_up_us):
            return None
        return english(self._problem(clock_us()) or "the store did not finish")

    @property
    def idle(self) -> bool:
        """Whether all is saved, backed up and checked."""
        return self._idle and self._queue.empty()

    @property
    def _held_up_us(self) -> int | None:
        """Since when saving has waited on the disk. A query counts if entries are behind it."""
        return self._busy_us or (self._reading_us if self._queued > self._gathered else None)

    def _problem(self, now_us: int) -> Wording | None:
        busy_us = self._held_up_us
        stalled = busy_us is not None and now_us - busy_us > _STALLED_US
        return self._data.problem or (Text("the disk is not answering") if stalled else None)

    def _notify(self, notice: Wording) -> None:
        self._mailbox.put(Status(HISTORY_DAMAGED, notice))

    def _run(self) -> None:
        """After a bug this is run again, so all that is waiting is kept outside it."""
        try:
            if self._opened.done() or self._open():
                self._work()
                while not self._stop_asked:
                    self._gather()
                    self._work()
        finally:
            self._busy_us = None
        self._data.close()
        self._stopped.set()

    def _open(self) -> bool:
        try:
            self._data.open()
        except RefereeError as error:
            self._data.problem = str(error)  # for a box that has stopped waiting
            self._opened.set_exception(error)
            return False
        finally:
            if not self._opened.done():  # a bug here leaves the box with what was found before it
                self._opened.set_result(None)
        return True

    def _gather(self) -> None:
        """Wait for something to do, and take all that has been queued."""
        wait_s = self._wait_s()
        self._idle = wait_s is None
        with suppress(Empty):
            task = self._queue.get(timeout=_LOOK_S if wait_s is None else min(wait_s, _LOOK_S))
            self._idle = False
            if isinstance(task, Entry):
                time.sleep(_GATHER_S)
            while task:
                self._played_s = time.monotonic()
                if isinstance(task, Entry):
                    self._gathered += 1
                    self._data.add(task)
                else:
                    self._asked.append(task.query)
                task = self._queue.get_nowait()
            self._stop_asked = True

    def _wait_s(self) -> float | None:
        data = self._data
        if data.unsaved or data.problem:
            return _RETRY_S
        if not data.has_chores:
            return None
        quiet_s = _QUIET_IN_A_GAME_S if data.in_mid_game else _QUIET_S
        return max(0, self._played_s + quiet_s - time.monotonic())

    def _work(self) -> None:
        """Saving comes first, so that an answer is up to date."""
        data = self._data
        if not data.problem or self._stop_asked or time.monotonic() >= self._retry_s:
            self._save()
        if data.saved > self._told_saved:
            self._told_saved = data.saved
            self._reply(Saved(data.saved))
        if not self._asked and data.players_have_changed:
            self._asked.append(Reload())
        while self._asked:
            query = self._asked.popleft()
            reply: Reply = NotFound(query, Text("The history cannot be read just now"))
            self._reading_us = clock_us()
            try:
                reply = data.look_up(query)
            finally:
                self._reading_us = None
                self._reply(reply)
        if data.has_chores and (self._stop_asked or self._wait_s() == 0):
            data.do_a_chore(checks=not self._stop_asked)

    def _save(self) -> None:
        data, used_s = self._data, time.thread_time()
        self._busy_us = clock_us()
        if data.unsaved or data.problem:
            data.save()
        if data.unsaved and not data.problem:  # a damaged database has just been replaced
            data.save()
        self._busy_us = None
        # On a full disk each try goes through all that is unsaved, and must not crowd out play.
        self._retry_s = time.monotonic() + max(_RETRY_S, 20 * (time.thread_time() - used_s))

    def _reply(self, reply: Reply) -> None:
        self._mailbox.put_now(lambda us: [FromStore(us, reply)])
