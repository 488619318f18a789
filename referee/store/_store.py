"""The store as the box sees it: a listener of outputs and a source of inputs, never blocking.

The disk is left to one thread, which nothing else waits on for more than a few seconds at start-up
and at shutdown. What it cannot save it keeps, in order, and tries again.
"""

import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue
from typing import Final

from referee._errors import RefereeError
from referee._source import Mailbox, Report, clock_us
from referee.messages._inputs import FromStore, Status
from referee.messages._outputs import Output, StoreQuery, ToKeep
from referee.messages._problems import HISTORY_DAMAGED, NOT_SAVING
from referee.messages._queries import Reply, Saved
from referee.messages._settings import Settings
from referee.store._data_folder import DataFolder, StoredState
from referee.store._game_writer import Entry

_GATHER_S: Final = 0.03  # so that a slap's edges, or an entry and its results, are one commit
_RETRY_S: Final = 1.0
_PATIENCE_S: Final = 3.0  # at start-up, and at shutdown
_STALLED_US: Final = 2_000_000


class Store:
    """The listener that saves games and settings, and the source of answers about them."""

    name = "store"
    hears = ToKeep | StoreQuery
    may_block = False

    def __init__(self, folder: Path, configured: Settings, *, people: bool = True) -> None:
        """Raises if another box has the folder, or a newer referee has had it."""
        self._data = DataFolder(folder, configured, self._notify, people=people)
        self._queue: Queue[Entry | StoreQuery | None] = Queue()  # None: stop
        self._mailbox = Mailbox()
        self._busy_us: int | None = clock_us()  # since when the thread has been at the disk
        self._retry_s = 0.0
        self._told: str | None = None  # the problem that the table last heard of
        opened: Future[StoredState] = Future()
        self._thread = threading.Thread(target=self._run, args=[opened], name="store", daemon=True)
        self._thread.start()
        try:
            found = opened.result(_PATIENCE_S)
        except TimeoutError:
            found = StoredState(configured)
        except RefereeError:
            self.close()
            raise
        self._data.start_from(found)
        self.settings, self.unfinished = found.settings, found.unfinished

    def take(self, output: Output) -> None:
        if isinstance(output, ToKeep):
            self._queue.put(Entry(output, time.time()))
        elif isinstance(output, StoreQuery):
            self._queue.put(output)

    def fileno(self) -> int:
        return self._mailbox.fileno()

    def collect(self, now_us: int) -> Report:
        """A stalled thread cannot speak for itself, so its state is judged here."""
        inputs = list(self._mailbox.collect(now_us).inputs)
        if (problem := self._problem(now_us)) != self._told:
            self._told = problem
            inputs.append(Status(NOT_SAVING, problem and f"Not saving: {problem}"))
        return Report(inputs, None)

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join(_PATIENCE_S)
        self._mailbox.close()

    @property
    def lost(self) -> str | None:
        """After `close`: why the last of the play was not saved, if it was not."""
        return self._problem(clock_us()) if self._data.unsaved or self._busy_us else None

    def _problem(self, now_us: int) -> str | None:
        busy_us = self._busy_us
        stalled = busy_us is not None and now_us - busy_us > _STALLED_US
        return self._data.problem or ("the disk is not answering" if stalled else None)

    def _notify(self, notice: str) -> None:
        self._mailbox.put(Status(HISTORY_DAMAGED, notice))

    def _run(self, opened: Future[StoredState]) -> None:
        data = self._data
        try:
            try:
                opened.set_result(data.open())
            except RefereeError as error:
                data.problem = str(error)  # for a box that has stopped waiting
                opened.set_exception(error)
                return
            self._busy_us = None
            while self._work(self._next_batch()):
                pass
        except BaseException as error:
            data.problem = f"the store has stopped ({error!r})"
            raise
        finally:
            data.close()

    def _next_batch(self) -> list[Entry | StoreQuery | None]:
        batch, data = [], self._data
        with suppress(Empty):
            batch.append(
                self._queue.get(timeout=_RETRY_S if data.unsaved or data.problem else None)
            )
            if isinstance(batch[0], Entry):
                time.sleep(_GATHER_S)
            while True:
                batch.append(self._queue.get_nowait())
        return batch

    def _work(self, batch: list[Entry | StoreQuery | None]) -> bool:
        """Returns whether to go on. Saving comes first, so that an answer is up to date."""
        data, saved = self._data, self._data.saved
        for entry in batch:
            if isinstance(entry, Entry):
                data.add(entry)
        if not data.problem or None in batch or time.monotonic() >= self._retry_s:
            self._save()
        if data.saved > saved:
            self._reply(Saved(data.saved))
        for asked in batch:
            if isinstance(asked, StoreQuery):
                self._reply(data.look_up(asked.query))
        return None not in batch

    def _save(self) -> None:
        data, used_s = self._data, time.thread_time()
        self._busy_us = clock_us()
        if data.unsaved or data.problem:
            data.save()
        if data.unsaved and not data.problem:  # a damaged database has just been set aside
            data.save()
        self._busy_us = None
        # On a full disk each try goes through all that is unsaved, and must not crowd out play.
        self._retry_s = time.monotonic() + max(_RETRY_S, 20 * (time.thread_time() - used_s))

    def _reply(self, reply: Reply) -> None:
        self._mailbox.put_now(lambda us: [FromStore(us, reply)])
