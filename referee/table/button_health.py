"""The watch for slap buttons that are stuck or chattering."""

from enum import Enum, auto
from typing import Final

from referee.messages.inputs import SlapEdge

STUCK_US: Final = 4_000_000
# No hand keeps a button busy like this: seconds on end with no rest, or hundreds of edges.
_REST_US: Final = 120_000
_RESTLESS_US: Final = 3_000_000
_FLOOD_EDGES: Final = 400
_NAMED_US: Final = 5_000_000  # how long the screen names it after it stops


class Fault(Enum):
    """What can be wrong with a button."""

    STUCK = auto()
    CHATTERING = auto()


class ButtonHealth:
    """The health of the slap buttons, judged from their raw edges."""

    def __init__(self) -> None:
        self._last: SlapEdge | None = None
        self._restless_since_us = 0
        self._edges = 0
        self._chattered_us: int | None = None

    def trusts(self, edge: SlapEdge) -> bool:
        """Take an edge. A chattering button is not believed until it rests."""
        last = self._last
        # A flooding line is muted while closed, so that silence does not count as a rest.
        muted = last is not None and last.closed and last.us == self._chattered_us
        if last is None or (edge.us - last.us >= _REST_US and not muted):
            self._restless_since_us, self._edges = edge.us, 0
        self._last = edge
        self._edges += 1
        if self._edges > _FLOOD_EDGES or edge.us - self._restless_since_us > _RESTLESS_US:
            self._chattered_us = edge.us
            return False
        return True

    def fault(self, now_us: int) -> Fault | None:
        if self._chattered_us is not None and now_us - self._chattered_us < _NAMED_US:
            return Fault.CHATTERING
        if self._last and self._last.closed and now_us - self._last.us >= STUCK_US:
            return Fault.STUCK
        return None
