"""The date, as an input, because the core reads no clock."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from queue import Empty, Queue
from typing import Final

from referee.messages.dates import Today
from referee.messages.inputs import DateChanged
from referee.messages.outputs import SetDate
from referee.runtime.source import Mailbox
from referee.runtime.wall_clock import WallClock
from referee.runtime.watched_thread import WatchedThread

_FILE: Final = "keyed-date.json"
_LOOK_S: Final = 10  # the network can set the clock at any time


class Calendar(Mailbox):
    """The listener that takes a keyed date, and the source that says what day it is."""

    name = "calendar"
    hears = SetDate
    may_block = False

    def __init__(self, clock: WallClock, folder: Path) -> None:
        super().__init__()
        self._clock, self._file = clock, folder / _FILE
        self._keyed: Queue[SetDate | None] = Queue()  # None: stop
        self._day: str | None = None
        self._thread = WatchedThread(self.name, self._run, self)
        self._thread.start()

    def take(self, keyed: SetDate) -> None:
        self._keyed.put(keyed)

    def close(self) -> None:
        self._keyed.put(None)
        self._thread.stop()
        super().close()

    def _run(self) -> None:
        self._clock.recall(self._file)
        while True:
            self._tell_any_change()
            with suppress(Empty):
                if (keyed := self._keyed.get(timeout=_LOOK_S)) is None:
                    return
                self._clock.set_to(datetime.fromisoformat(keyed.local).timestamp(), self._file)
            self._clock.look()

    def _tell_any_change(self) -> None:
        now = self._clock.now()
        day = date.fromtimestamp(now.date_s)
        monday = day - timedelta(day.weekday())
        today = Today(str(day), str(monday), now) if now.known else Today(since=now)
        if today.day != self._day:
            self._day = today.day
            self.put_now(lambda us: [DateChanged(us, today)])
