"""A thread whose bugs cost a moment, and not the game."""

import threading
import time
import traceback
from collections.abc import Callable
from typing import Final

from referee.messages.inputs import Status
from referee.messages.problems import Device, Lifetime, ProblemKind
from referee.runtime.source import Mailbox

_STOPPING_S: Final = 3.0
_FIRST_RETRY_S: Final = 0.1
_LONGEST_RETRY_S: Final = 10.0


class WatchedThread:
    """Runs `work` until it returns. If it raises, that is shown and logged, and it runs again.

    `mailbox` is the source for which it works. While the work is down, that holds no ruling back.
    """

    def __init__(self, name: str, work: Callable[[], None], mailbox: Mailbox) -> None:
        self._name, self._work, self._mailbox = name, work, mailbox
        self.stopping = threading.Event()  # `work` should return soon after this is set
        self._thread = threading.Thread(target=self._watch, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self, within_s: float = _STOPPING_S) -> None:
        """Work that is stuck is left behind, so that it cannot keep the box from stopping."""
        self.stopping.set()
        self._thread.join(within_s)

    def _watch(self) -> None:
        retry_s = _FIRST_RETRY_S
        while True:
            began_s = time.monotonic()
            try:
                return self._work()
            except Exception as error:  # noqa: BLE001 - whatever the bug, the game goes on
                self._mailbox.reported(None)
                kind = ProblemKind(Device.PROGRAM, self._name, Lifetime.ONE_MINUTE)
                words = f"The {self._name} failed ({type(error).__name__}), and is starting again"
                self._mailbox.put(Status(kind, words))
                traceback.print_exception(error)
            if time.monotonic() - began_s > _LONGEST_RETRY_S:
                retry_s = _FIRST_RETRY_S
            if self.stopping.wait(retry_s):
                return None
            retry_s = min(_LONGEST_RETRY_S, 2 * retry_s)
