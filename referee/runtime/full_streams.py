"""Standard output and error whose reader has stopped reading."""

import os
import select
import signal
import sys
import threading
from contextlib import suppress
from typing import Final

_DRAINING_S: Final = 0.5


def abandon_full_streams() -> None:
    """Send each stream that stays full to nowhere, so that flushing it at exit cannot hang."""
    for stream in sys.stdout, sys.stderr:
        with suppress(OSError, TypeError):  # it is no file, so it cannot be full
            if not select.select((), [stream], (), _DRAINING_S)[1]:
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
                _restart_blocked_writes()


def _restart_blocked_writes() -> None:
    """A thread that is stuck writing keeps the stream's lock. A signal has it start again."""
    signal.signal(signal.SIGURG, lambda *_: None)
    for thread in threading.enumerate():
        if thread.ident:
            with suppress(ProcessLookupError):
                signal.pthread_kill(thread.ident, signal.SIGURG)
