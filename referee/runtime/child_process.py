"""Heavy work in its own process, at a lower priority, so that the kernel keeps the box prompt."""

import contextlib
import ctypes
import os
import signal
import socket
import struct
import subprocess
import sys
from collections.abc import Sequence
from multiprocessing.connection import Connection
from typing import Any, Final

from referee.runtime.fault_log import join_the_fault_log, log_a_crash

_NICENESS: Final = 10
_TIDYING_S: Final = 0.5  # time to finish a clip, or to hand the screen back
_PR_SET_PDEATHSIG: Final = 1


class ChildProcess:
    """The box's end: `python -m MODULE DESCRIPTOR ARGUMENTS`, and a line for pickled messages.

    `send` and `receive` raise OSError or EOFError if the child has died or is too slow.
    The child dies with the thread that made it.
    """

    def __init__(self, module: str, *arguments: str, shared: Sequence[int] = ()) -> None:
        self._socket, theirs = socket.socketpair()
        with theirs:
            # Not `multiprocessing`, which would import the whole box into the new process.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", module, str(theirs.fileno()), *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno(), *shared],
                process_group=0,  # Ctrl-C is for the box, which then closes the line
            )
        self._line: Connection[Any, Any] = Connection(self._socket.dup().detach())

    def fileno(self) -> int:
        return self._socket.fileno()

    def be_patient(self, seconds: int) -> None:
        """Set how long `send` and `receive` may wait, even half way through a message."""
        for limit in socket.SO_RCVTIMEO, socket.SO_SNDTIMEO:
            self._socket.setsockopt(socket.SOL_SOCKET, limit, struct.pack("ll", seconds, 0))

    def send(self, message: object) -> None:
        self._line.send(message)

    def receive(self) -> Any:
        return self._line.recv()

    def hang_up(self) -> None:
        """Cut the line, from any thread. A `send` or `receive` that is waiting then raises."""
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._line.close()
        self._socket.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_TIDYING_S)
        self._process.kill()
        self._process.wait()


def line_to_the_box() -> "Connection[Any, Any]":
    """The child's end. Call it first: it lowers the priority, and ties this life to the box's."""
    os.nice(_NICENESS)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd tells every process; the box decides
    die_with_parent()
    join_the_fault_log()
    sys.excepthook = log_a_crash
    return Connection(int(sys.argv[1]))


def die_with_parent() -> None:
    """A child that has hung would never notice its line closing."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
