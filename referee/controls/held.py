"""Which of a device's buttons are down."""

from typing import Final, Generic, TypeVar

Button = TypeVar("Button")

_LEAST_HOLD_US: Final = 2_000  # a shorter press would be debounced away as noise


class HeldButtons(Generic[Button]):
    """The buttons that are down. USB devices debounce their own, so every press must count."""

    def __init__(self) -> None:
        self.down: list[Button] = []
        self._last_edge_us: dict[Button, int] = {}

    def move(self, button: Button, us: int, *, closed: bool) -> int | None:
        """The time to give this edge, or None if the button was already that way."""
        if closed == (button in self.down):
            return None
        (self.down.append if closed else self.down.remove)(button)
        earliest_us = self._last_edge_us.get(button, us) + (0 if closed else _LEAST_HOLD_US)
        us = self._last_edge_us[button] = max(us, earliest_us)
        return us
