"""What every input device looks like to the box."""

import contextlib
import socket
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from referee.messages.inputs import Input


def clock_us() -> int:
    """Now, on the clock with which the kernel stamps GPIO edges."""
    return time.monotonic_ns() // 1000


class Report(NamedTuple):
    """What a source has heard since it was last asked."""

    inputs: Sequence[Input]
    # Nothing earlier is still to come, so rulings up to here are safe. None holds nothing back.
    through_us: int | None


class Source(Protocol):
    """A device, or a thread, that has inputs for the table."""

    def fileno(self) -> int:
        """A descriptor that is readable while there is something to collect."""

    def collect(self, now_us: int) -> Report:
        """All that has arrived. Never blocks. `now_us` was read just before the call."""

    def close(self) -> None: ...


class Mailbox:
    """A source that other threads fill."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._inputs: list[Input] = []
        self._through_us: int | None = None
        self._rung = False
        self._bell, self._clapper = socket.socketpair()
        self._bell.setblocking(False)
        self._clapper.setblocking(False)

    def put(self, *inputs: Input) -> None:
        self.put_now(lambda _: inputs)

    def put_now(self, make: Callable[[int], Iterable[Input]]) -> None:
        """Stamp and post in one step, so that no ruling can slip between the two."""
        with self._lock:
            self._inputs.extend(make(clock_us()))
            if self._inputs:
                self.ring()

    def reported(self, through_us: int | None) -> None:
        """Promise that everything up to this time has been put."""
        with self._lock:
            self._through_us = through_us

    def ring(self) -> None:
        """Wake whoever waits on `fileno`."""
        with contextlib.suppress(OSError):  # full means already rung, closed means nobody waits
            self._clapper.send(b"!")
        self._rung = True

    def fileno(self) -> int:
        return self._bell.fileno()

    def collect(self, now_us: int) -> Report:
        with self._lock:
            if self._rung:  # a needless system call would hand the interpreter to another thread
                self._rung = False
                with contextlib.suppress(BlockingIOError):
                    self._bell.recv(65536)
            inputs, self._inputs = self._inputs, []
            return Report(inputs, self._through_us)

    def close(self) -> None:
        self._bell.close()
        self._clapper.close()
