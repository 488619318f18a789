"""The guard against one key too many."""

from typing import Final

from referee.messages.keys import NO, YES

# Two people who answer together are up to a second apart. One finger that runs on is quicker.
_GUARD_US: Final = {YES: 1_000_000, NO: 600_000}


class KeyGuard:
    """A guard that drops a repeat of the key that has just answered, until another is pressed."""

    def __init__(self) -> None:
        self._key: str | None = None
        self._until_us = 0

    def guard(self, key: str, now_us: int) -> None:
        self._key, self._until_us = key, now_us + _GUARD_US[key]

    def wait_us(self, key: str, now_us: int) -> int:
        """How much longer this key would be dropped."""
        return max(0, self._until_us - now_us) if key == self._key else 0

    def admits(self, key: str, now_us: int) -> bool:
        if self.wait_us(key, now_us):
            return False
        self._key = None
        return True
