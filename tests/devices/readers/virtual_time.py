"""One virtual clock for a reader's thread, its stand-in and the test."""

import math
import select
import threading
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from referee.devices.readers import reader
from tests.devices.readers import stand_ins
from tests.waiting import LOOK_S, is_readable, until

_THREADS = "card reader", "stand-in"
_TICK_US = 10_000


class Clock:
    """It moves only when the test says so, and only once both ends of the wire are waiting."""

    def __init__(self):
        self.us = 1_000_000
        self._others = set(threading.enumerate())
        self._lock = threading.Lock()
        self._waiting = {}  # for each thread: on which files, and until when

    def tick(self):
        """Let a little time pass, without overshooting anything that either end has to do."""
        wake_us = until(self._next_wake_us)
        self.skip(min(_TICK_US, wake_us - self.us))

    def skip(self, us):
        """Jump ahead, and let both ends catch up."""
        until(self._next_wake_us)
        self.us += us
        until(self._next_wake_us)

    def select(self, files, _writing, _failing, wait_s):
        thread = threading.current_thread()
        wake_us = math.inf if wait_s is None else self.us + round(wait_s * 1e6)
        with self._lock:
            self._waiting[thread] = files, wake_us
        while not (ready := select.select(files, [], [], LOOK_S)[0]) and self.us < wake_us:
            pass
        with self._lock:
            del self._waiting[thread]
        return ready, [], []

    def _next_wake_us(self):
        """None while either end has work to do."""
        with self._lock:
            threads = {t for t in threading.enumerate() if t.name in _THREADS} - self._others
            waits = self._waiting.values()
            if threads - self._waiting.keys() or any(
                wake_us <= self.us or any(map(is_readable, files)) for files, wake_us in waits
            ):
                return None
            return min((wake_us for _, wake_us in waits), default=math.inf)


@contextmanager
def virtual_time():
    clock = Clock()
    virtual = {"clock_us": lambda: clock.us, "select": SimpleNamespace(select=clock.select)}
    with patch.multiple(reader, **virtual), patch.multiple(stand_ins, **virtual):
        yield clock
