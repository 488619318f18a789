"""The date, as an input, because the core reads no clock."""

from datetime import date, timedelta

from referee.messages.inputs import WeekBegan
from referee.runtime.source import Mailbox, Report

_LOOK_US = 60_000_000  # the date can jump when the network sets the clock


class Calendar(Mailbox):
    """A source that says which week it is, at the start and whenever that changes."""

    _look_us = 0
    _monday = ""

    def collect(self, now_us: int) -> Report:
        if now_us < self._look_us:
            return Report((), None)
        self._look_us, before = now_us + _LOOK_US, self._monday
        today = date.today()
        self._monday = str(today - timedelta(today.weekday()))
        return Report([WeekBegan(now_us, self._monday)] * (self._monday != before), None)
