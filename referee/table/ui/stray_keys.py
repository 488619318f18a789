"""The one policy on stray keys: a key that was aimed at the screen before does nothing."""

from typing import Final

from referee.messages.keys import KEYPAD_ROWS, NO, YES

# Two people who answer together are up to a second apart. One finger that runs on is quicker.
_REPEAT_US: Final = {YES: 1_000_000, NO: 600_000}
_LOOKING_UP_US: Final = 1_500_000  # someone who is keying cards has their eyes on the pile
_CARD_KEYS: Final = frozenset("".join(KEYPAD_ROWS)) - {YES, NO}


class StrayKeys:
    """The keys that are dropped for a moment after their meaning has changed.

    Any other key shows that the new screen has been read, and ends that moment.
    """

    def __init__(self) -> None:
        self._until_us: dict[str, int] = {}
        # Until play goes on, `*` may be one too many in leaving a menu, so it asks before it acts.
        self.after_a_menu = False

    def answered(self, key: str, now_us: int) -> None:
        self._until_us[key] = now_us + _REPEAT_US[key]

    def interrupted(self, now_us: int) -> None:
        self._until_us |= dict.fromkeys(_CARD_KEYS, now_us + _LOOKING_UP_US)

    def wait_us(self, key: str, now_us: int) -> int:
        """How much longer this key would be dropped."""
        return max(0, self._until_us.get(key, now_us) - now_us)

    def admits(self, key: str, now_us: int) -> bool:
        if self.wait_us(key, now_us):
            return False
        self._until_us.clear()
        return True
