"""Game time, which starts at zero, stands still in a pause, and carries on after a reboot."""

from typing import Final

# The clock runs on this long into a pause, so that a press just before it can still be decided.
_SETTLE_US: Final = 50_000


class GameClock:
    """A game's clock. It converts between the box's monotonic time and game time."""

    def __init__(self, now_us: int, game_us: int = 0) -> None:
        self._offset_us = now_us - game_us
        self._floor_us = game_us
        self._stop_us: int | None = None

    @property
    def paused(self) -> bool:
        return self._stop_us is not None

    def game_us(self, us: int) -> int:
        game_us = max(self._floor_us, us - self._offset_us)
        return game_us if self._stop_us is None else min(game_us, self._stop_us)

    def box_us(self, game_us: int | None) -> int | None:
        """The box's time at that game time, or None if a pause keeps it from coming."""
        if game_us is None or (self._stop_us is not None and game_us > self._stop_us):
            return None
        return game_us + self._offset_us

    def pause(self, now_us: int) -> None:
        if self._stop_us is None:
            self._stop_us = self.game_us(now_us) + _SETTLE_US

    def resume(self, now_us: int) -> None:
        if self._stop_us is not None:
            self._floor_us = self.game_us(now_us)
            self._offset_us, self._stop_us = now_us - self._floor_us, None


def minutes_and_seconds(left_us: int) -> str:
    minutes, seconds = divmod(-(-max(0, left_us) // 1_000_000), 60)
    return f"{minutes}:{seconds:02}"
