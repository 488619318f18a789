"""A reader that acts as a USB keyboard. Its reads come with the keys, so this only keeps time."""

from typing import Final

from referee.controls.bursts import PAUSE_US
from referee.runtime.source import Mailbox, Report

_KNOWN_WITHIN_US: Final = 2 * PAUSE_US  # the pause that ends a code, and a window's next pump


class TypingReader(Mailbox):
    """A source that holds rulings back until any card from before them has been typed."""

    def __init__(self, delay_us: int) -> None:
        super().__init__()
        self._delay_us = delay_us

    def collect(self, now_us: int) -> Report:
        return Report((), now_us - self._delay_us - _KNOWN_WITHIN_US)
