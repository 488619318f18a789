"""What both button back ends keep track of: whose line is whose, lost edges and floods."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from referee.messages.inputs import FlipEdge, SlapEdge, Status
from referee.messages.problems import BUTTONS_OUT
from referee.text.wording import Text

# No switch makes this many edges this fast; a loose lead beside a motor can.
FLOOD_EDGES: Final = 500
FLOOD_WINDOW_US: Final = 100_000
FLOOD_REST_US: Final = 1_000_000

ButtonEdge = SlapEdge | FlipEdge


def lost_buttons(cause: str) -> Status:
    return Status(
        BUTTONS_OUT, Text("The buttons stopped working ({cause}). Restart the box.", cause=cause)
    )


@dataclass(slots=True)
class _Line:
    """What is known of one pin."""

    button: int
    flips: bool
    closed: bool = False  # as last reported
    unchecked_us: int | None = 0  # the last edge, until the level has been read after it
    differed_us: int | None = None  # the level was then not `closed`, and no edge has come since
    window_us: int = 0
    edges_in_window: int = 0
    resting_until_us: int | None = None


class ButtonLines:
    """Turns a pin's edges into a button's. No clock, no I/O and no debounce.

    A line that floods is rested: the back end stops listening to it for a while, so that it cannot
    push the others' edges out of a shared buffer. Meanwhile it reads as closed. It is then named as
    stuck, and does not slap anew each time it is tried again.
    """

    def __init__(self, slaps: Sequence[int], flips: Mapping[int, int], resolution_us: int) -> None:
        self._resolution_us = resolution_us
        self._lines = {pin: _Line(button, flips=False) for button, pin in enumerate(slaps, 1)}
        self._lines |= {pin: _Line(button, flips=True) for button, pin in flips.items()}
        self.pins = tuple(self._lines)

    def edge(self, pin: int, us: int, closed: bool, doubtful: bool = False) -> list[ButtonEdge]:
        line = self._lines[pin]
        if line.resting_until_us is not None:
            return []
        if us - line.window_us > FLOOD_WINDOW_US:
            line.window_us, line.edges_in_window = us, 0
        line.edges_in_window += 1
        line.unchecked_us, line.differed_us = us, None
        if line.edges_in_window >= FLOOD_EDGES:
            line.resting_until_us = us + FLOOD_REST_US
            closed = True
        return [self._report(line, us, closed, doubtful)]

    def lost_an_edge(self, us: int) -> None:
        """It may have been any line's last, so all levels must be read."""
        for line in self._lines.values():
            line.unchecked_us = max(us, line.unchecked_us or 0)

    def is_resting(self, pin: int) -> bool:
        return self._lines[pin].resting_until_us is not None

    def resting(self, now_us: int) -> frozenset[int]:
        """The pins not to listen to now."""
        for line in self._lines.values():
            if line.resting_until_us is not None and line.resting_until_us <= now_us:
                line.resting_until_us, line.unchecked_us = None, now_us
        return frozenset(
            pin for pin, line in self._lines.items() if line.resting_until_us is not None
        )

    def unchecked(self, through_us: int) -> list[int]:
        """The pins whose level should be read: each at the start, and after every burst."""
        return [
            pin
            for pin, line in self._lines.items()
            if line.resting_until_us is None
            and line.unchecked_us is not None
            and line.unchecked_us <= through_us
        ]

    def level(self, pin: int, closed: bool, us: int) -> None:
        """The pin's level was read, no later than `us`."""
        line = self._lines[pin]
        line.unchecked_us, line.differed_us = None, None if closed == line.closed else us

    def corrections(self, through_us: int) -> list[ButtonEdge]:
        """The edges that were lost. Until `through_us` passes a reading, they may be on the way."""
        edges = []
        for line in self._lines.values():
            if line.differed_us is not None and line.differed_us <= through_us:
                edges.append(self._report(line, line.differed_us, not line.closed, doubtful=True))
                line.differed_us = None
        return edges

    def _report(self, line: _Line, us: int, closed: bool, doubtful: bool) -> ButtonEdge:
        line.closed = closed
        if line.flips:
            return FlipEdge(us, line.button, closed)
        return SlapEdge(us, line.button, closed, self._resolution_us, doubtful)
