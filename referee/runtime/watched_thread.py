"""Threads whose work starts again when it fails, so that a bug costs a moment and not the game."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import closing
from typing import Final

from referee.messages.inputs import Status
from referee.messages.problems import Device, Lifetime, ProblemKind, part_name
from referee.runtime.child_process import ChildProcess
from referee.runtime.source import Mailbox
from referee.text.wording import Text

_STOPPING_S: Final = 3.0
_FIRST_RETRY_S: Final = 0.1
_LONGEST_RETRY_S: Final = 10.0
_LOG: Final = logging.getLogger(__name__)


class _RestartingThread(ABC):
    """Runs `work` until it returns. Each time that it raises, the wait before a new try doubles."""

    def __init__(self, name: str, work: Callable[[], None]) -> None:
        self._name, self._work = name, work
        self.stopping = threading.Event()  # `work` should return soon after this is set
        self._thread = threading.Thread(target=self._watch, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self, within_s: float | None = None) -> None:
        """Work that is stuck is left behind, so that it cannot keep the box from stopping."""
        self.stopping.set()
        self._thread.join(_STOPPING_S if within_s is None else within_s)

    @abstractmethod
    def _failed(self, error: Exception) -> None: ...

    def _watch(self) -> None:
        retry_s = _FIRST_RETRY_S
        while True:
            began_s = time.monotonic()
            try:
                return self._work()
            except Exception as error:  # noqa: BLE001 - whatever the bug, the game goes on
                self._failed(error)
            if time.monotonic() - began_s > _LONGEST_RETRY_S:
                retry_s = _FIRST_RETRY_S
            if self.stopping.wait(retry_s):
                return None
            retry_s = min(_LONGEST_RETRY_S, 2 * retry_s)


class WatchedThread(_RestartingThread):
    """A thread whose bugs are shown on the screen and logged.

    `mailbox` is the source for which it works. While the work is down, that holds no ruling back.
    """

    def __init__(self, name: str, work: Callable[[], None], mailbox: Mailbox) -> None:
        super().__init__(name, work)
        self._mailbox = mailbox

    def _failed(self, error: Exception) -> None:
        self._mailbox.reported(None)
        kind = ProblemKind(Device.PROGRAM, self._name, Lifetime.ONE_MINUTE)
        words = Text(
            "The {part} failed ({error}), and is starting again",
            part=part_name(self._name),
            error=type(error).__name__,
        )
        self._mailbox.put(Status(kind, words))
        _LOG.error("The %s failed", self._name, exc_info=error)


class WatchedChild(_RestartingThread):
    """A thread that keeps a child process running, and replaces one that dies or hangs.

    `serve` talks to the child until the thread is stopping. `lost` is told why each child ended.
    """

    def __init__(
        self,
        name: str,
        spawn: Callable[[], ChildProcess],
        serve: Callable[[ChildProcess], None],
        lost: Callable[[Exception], None],
    ) -> None:
        super().__init__(name, self._serve_a_child)
        self._spawn, self._serve, self._lost = spawn, serve, lost
        self.child: ChildProcess | None = None

    def stop(self, within_s: float | None = None) -> None:
        self.stopping.set()
        if child := self.child:
            child.hang_up()
        super().stop(within_s)

    def _serve_a_child(self) -> None:
        with closing(self._spawn()) as self.child:
            self._serve(self.child)

    def _failed(self, error: Exception) -> None:
        if not self.stopping.is_set():
            self._lost(error)
        if not isinstance(error, OSError | EOFError):
            _LOG.error("The %s failed", self._name, exc_info=error)
