"""Which presses are new slaps, where no card has a time and the box can only go by the presses."""

from dataclasses import replace
from typing import Final

from referee.rules.ratscrew.events import Slap

DRUMMING_US: Final = 1_000_000  # a player's press this soon after their last is no new slap


class Presses:
    """A memory of recent presses, which tells a new slap from what is left of the last one."""

    def __init__(self) -> None:
        self._latest_us: dict[int, int] = {}
        self._paused_us: int | None = None
        self.answered_until_us: int | None = None  # presses until then were for a ruled slap

    def note(self, slap: Slap) -> Slap:
        """The slap, marked if its player is only drumming on."""
        last_us = self._latest_us.get(slap.seat)
        if last_us is not None and slap.us <= last_us:  # it was held, and is marked already
            return slap
        self._latest_us[slap.seat] = slap.us
        if last_us is None or (self._paused_us is not None and last_us <= self._paused_us):
            return slap
        return replace(slap, drummed=True) if slap.us - last_us <= DRUMMING_US else slap

    def pause(self, us: int) -> None:
        """No press after a break is drumming on one before it."""
        self._paused_us = us

    def is_new(self, slap: Slap) -> bool:
        answered = self.answered_until_us is not None and slap.us <= self.answered_until_us
        return not (slap.drummed or answered)
