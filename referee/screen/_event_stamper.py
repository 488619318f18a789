"""Times for SDL's events. It cannot say when between two pumps a button moved."""

from typing import Final, Generic, TypeVar

from referee.messages._capabilities import USB_RESOLUTION_US

Button = TypeVar("Button")

_LEAST_HOLD_US: Final = 2_000  # a shorter press would be debounced away as noise


class EventStamper(Generic[Button]):
    """Dates each edge by the pump that brought it, and says how far off that may be."""

    def __init__(self) -> None:
        self._us: int | None = None
        self._last_edge_us: dict[Button, int] = {}
        self.resolution_us = USB_RESOLUTION_US

    def ran(self, now_us: int) -> None:
        gap_us = 0 if self._us is None else now_us - self._us
        self._us, self.resolution_us = now_us, max(USB_RESOLUTION_US, gap_us)

    def stamp(self, button: Button, *, closed: bool) -> int:
        """The time of an edge that this pump brought."""
        now_us = self._us or 0
        earliest_us = self._last_edge_us.get(button, now_us) + (0 if closed else _LEAST_HOLD_US)
        us = self._last_edge_us[button] = max(now_us, earliest_us)
        return us
