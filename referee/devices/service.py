"""systemd, when the box runs as its service: the news that it wants, and powering off."""

import contextlib
import os
import shutil
import socket
import subprocess
from typing import Final, Self

from referee.messages.inputs import Status
from referee.messages.problems import POWER_OFF_REFUSED
from referee.runtime.source import Mailbox, Report
from referee.text.wording import Text, Wording

LOGIN_STATUS: Final = 3  # on this exit status, the unit starts a login prompt and not the box
_FEEDS_PER_LIMIT: Final = 10  # so that a stall may use nearly all of the watchdog's limit
_POWER_OFF: Final = ("systemctl", "--no-ask-password", "poweroff")
_ANSWER_WITHIN_S: Final = 60


class Service:
    """The box's line to systemd. It is a source too, which reports a refused power-off."""

    def __init__(self, address: str, watchdog_us: int | None) -> None:
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._mailbox = Mailbox()
        self._watchdog_us = watchdog_us
        self._fed_us: int | None = None
        self.can_power_off = shutil.which(_POWER_OFF[0]) is not None

    @classmethod
    def find(cls) -> Self | None:
        """The variables are taken, so that no child process speaks for the box."""
        address = os.environ.pop("NOTIFY_SOCKET", "")
        limit = os.environ.pop("WATCHDOG_USEC", "")
        return cls(address, int(limit) if limit.isdecimal() else None) if address else None

    def alive(self, now_us: int) -> None:
        """Call as often as the box is seen to work. The first call says that it is ready."""
        if self._fed_us is None:
            news = "READY=1"
        elif self._watchdog_us and now_us - self._fed_us >= self._watchdog_us / _FEEDS_PER_LIMIT:
            news = "WATCHDOG=1"
        else:
            return
        with contextlib.suppress(OSError):  # the next call tries again
            self._notify(news)
            self._fed_us = now_us

    def stopping(self) -> None:
        with contextlib.suppress(OSError):
            self._notify("STOPPING=1")

    def power_off(self) -> None:
        """Blocks until systemd answers. If it agrees, it stops the box with SIGTERM."""
        try:
            done = subprocess.run(
                _POWER_OFF,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_ANSWER_WITHIN_S,
            )
        except subprocess.TimeoutExpired:
            cause: Wording = Text("systemd does not answer")
        except OSError as error:
            cause = str(error.strerror)
        else:
            if done.returncode <= 0:  # that SIGTERM may reach systemctl too
                return
            cause = " ".join(done.stderr.split()).rpartition(": ")[2].rstrip(".") or Text("refused")
        self._mailbox.put(
            Status(POWER_OFF_REFUSED, Text("Cannot switch off: {cause}", cause=cause))
        )

    def fileno(self) -> int:
        return self._mailbox.fileno()

    def collect(self, now_us: int) -> Report:
        return self._mailbox.collect(now_us)

    def close(self) -> None:
        self._socket.close()
        self._mailbox.close()

    def _notify(self, news: str) -> None:
        self._socket.sendto(news.encode(), self._address)
