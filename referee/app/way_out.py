"""Stopping: the signals that ask for it, and the limits that make sure of it."""

import signal
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Final

from referee.runtime.full_streams import abandon_full_streams

_LONGEST_STOP_S: Final = 12  # systemd allows 15


class WayOut(ExitStack[None]):
    """An `ExitStack` that cannot hang. If closing takes too long, the kernel ends the process.

    No Python timer could, because lgpio keeps the interpreter's lock through all its calls.
    """

    def __init__(self) -> None:
        super().__init__()
        self.waits_for_reader = False  # whether the output is kept even if its pipe stays full
        self._handlers = ExitStack()
        self._begun = False

    def stop_on_signals(self, stop: Callable[[], None]) -> None:
        """Have Ctrl-C and SIGTERM call `stop`, until everything is closed."""

        def handle(*_: object) -> None:
            self.waits_for_reader = False
            self._begin()
            stop()

        for number in signal.SIGINT, signal.SIGTERM:
            self._handlers.callback(signal.signal, number, signal.signal(number, handle))

    def __exit__(self, *raised: Any) -> None:
        self._begin()
        try:
            super().__exit__(*raised)
        finally:
            if not self.waits_for_reader:
                abandon_full_streams()
            self._handlers.close()
            signal.alarm(0)

    def _begin(self) -> None:
        if not self._begun:
            self._begun = True
            signal.alarm(_LONGEST_STOP_S)
