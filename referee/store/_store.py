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
from referee.devices._source import Mailbox, Report, clock_us
from referee.store._keeper import Keeper, Recalled
from referee.store._ledger import Entry
from referee.table._inputs import FromStore, Status
from referee.table._memory import Memory
from referee.table._outputs import Asked, Output, ToKeep
from referee.table.records._replies import Reply, Saved

_GATHER_S: Final = 0.03  # so that a slap's edges, or an entry and its results, are one commit
_RETRY_S: Final = 1.0
_PATIENCE_S: Final = 3.0  # at start-up, and at shutdown
_STALLED_US: Final = 2_000_000
_NOTICE_US: Final = 60_000_000


class Store:
    def __init__(self, folder: Path, configured: Memory, *, people: bool = True) -> None:
        """Raises if another box has the folder, or a newer referee has had it."""
        self._keeper = Keeper(folder, configured, self._notify, people=people)
        self._queue: Queue[Entry | Asked | None] = Queue()  # None: stop
        self._mailbox = Mailbox()
        self._busy_us: int | None = clock_us()  # since when the thread has been at the disk
        self._retry_s = 0.0
        self._notice: tuple[str, int] | None = None  # and until when
        self._told: dict[str, str | None] = {"saving": None, "history": None}
        opened: Future[Recalled] = Future()
        self._thread = threading.Thread(target=self._run, args=[opened], name="store", daemon=True)
        self._thread.start()
        try:
            found = opened.result(_PATIENCE_S)
        except TimeoutError:
            found = Recalled(configured)
        except RefereeError:
            self.close()
            raise
        self._keeper.start_from(found)
        self.memory, self.unfinished = found.memory, found.unfinished

    def take(self, output: Output) -> None:
        if isinstance(output, ToKeep):
            self._queue.put(Entry(output, time.time()))
        elif isinstance(output, Asked):
            self._queue.put(output)

    def fileno(self) -> int:
        return self._mailbox.fileno()

    def collect(self, now_us: int) -> Report:
        """A stalled thread cannot speak for itself, so its state is judged here."""
        inputs = list(self._mailbox.collect(now_us).inputs)
        problem, notice = self._problem(now_us), self._notice
        for device, words in (
            ("saving", problem and f"Not saving: {problem}"),
            ("history", notice[0] if notice and now_us < notice[1] else None),
        ):
            if words != self._told[device]:
                self._told[device] = words
                inputs.append(Status(device, words))
        return Report(inputs, None)

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join(_PATIENCE_S)
        self._mailbox.close()

    @property
    def lost(self) -> str | None:
        """After `close`: why the last of the play was not saved, if it was not."""
        return self._problem(clock_us()) if self._keeper.unsaved or self._busy_us else None

    def _problem(self, now_us: int) -> str | None:
        busy_us = self._busy_us
        stalled = busy_us is not None and now_us - busy_us > _STALLED_US
        return self._keeper.problem or ("the disk is not answering" if stalled else None)

    def _notify(self, notice: str) -> None:
        self._notice = notice, clock_us() + _NOTICE_US

    def _run(self, opened: Future[Recalled]) -> None:
        keeper = self._keeper
        try:
            try:
                opened.set_result(keeper.open())
            except RefereeError as error:
                keeper.problem = str(error)  # for a box that has stopped waiting
                opened.set_exception(error)
                return
            self._busy_us = None
            while self._work(self._next_batch()):
                pass
        except BaseException as error:
            keeper.problem = f"the store has stopped ({error!r})"
            raise
        finally:
            keeper.close()

    def _next_batch(self) -> list[Entry | Asked | None]:
        batch, keeper = [], self._keeper
        with suppress(Empty):
            batch.append(
                self._queue.get(timeout=_RETRY_S if keeper.unsaved or keeper.problem else None)
            )
            if isinstance(batch[0], Entry):
                time.sleep(_GATHER_S)
            while True:
                batch.append(self._queue.get_nowait())
        return batch

    def _work(self, batch: list[Entry | Asked | None]) -> bool:
        """Returns whether to go on. Saving comes first, so that an answer is up to date."""
        keeper, saved = self._keeper, self._keeper.saved
        for entry in batch:
            if isinstance(entry, Entry):
                keeper.add(entry)
        if not keeper.problem or None in batch or time.monotonic() >= self._retry_s:
            self._save()
        if keeper.saved > saved:
            self._reply(Saved(keeper.saved))
        for asked in batch:
            if isinstance(asked, Asked):
                self._reply(keeper.look_up(asked.query))
        return None not in batch

    def _save(self) -> None:
        keeper, used_s = self._keeper, time.thread_time()
        self._busy_us = clock_us()
        if keeper.unsaved or keeper.problem:
            keeper.save()
        if keeper.unsaved and not keeper.problem:  # a damaged database has just been set aside
            keeper.save()
        self._busy_us = None
        # On a full disk each try goes through all that is unsaved, and must not crowd out play.
        self._retry_s = time.monotonic() + max(_RETRY_S, 20 * (time.thread_time() - used_s))

    def _reply(self, reply: Reply) -> None:
        self._mailbox.put_now(lambda us: [FromStore(us, reply)])
