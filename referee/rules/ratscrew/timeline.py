"""The one way into a game of Rat Screw, live or from a tape."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import replace

from referee.rules.events import Event
from referee.rules.ratscrew.events import Down, Edge, Slap
from referee.rules.ratscrew.game import RatScrew
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.timing.in_order import InOrder, earliest
from referee.timing.switch import Switch, Touch


class Timeline:
    """The queue before a game: it orders events by time, and turns edges into slaps.

    Nothing is used until `run_until` promises that no earlier event is still to come, and nothing
    passes a press that is still undecided.
    """

    def __init__(self, setup: RatScrewSetup) -> None:
        self.game = RatScrew(setup)
        self._arrived: InOrder[Event] = InOrder()
        self._waiting: deque[tuple[Event, Touch | None]] = deque()
        self._switches: dict[int, Switch] = defaultdict(lambda: Switch(setup.quiet_ms * 1000))
        self._used_us: int | None = None
        self.through_us: int | None = None  # the game has had every press from before this

    @property
    def deadline_us(self) -> int | None:
        """How far time must run before anything more can happen."""
        game_us = None if self._waiting else self.game.deadline_us
        return earliest(self._undecided_us(), game_us)

    @property
    def used_us(self) -> int | None:
        """The latest moment at which anything was acted on. A replay must run at least so far."""
        return self._used_us

    @property
    def idle(self) -> bool:
        """Whether the game has been given all that was added."""
        return not self._waiting and self._arrived.next_us is None

    def add(self, event: Event) -> Event:
        """Take an event, and return it as it must be taped for a replay to agree."""
        if self._used_us is not None and event.us < self._used_us:
            event = replace(event, us=self._used_us, late_us=self._used_us - event.us)
        self._arrived.add(event.us, event)
        return event

    def run_until(self, us: int) -> None:
        self._release(us)
        self.through_us = self._waiting[0][0].us if self._waiting else us
        self.game.run_until(self.through_us)
        self._use(self.game.now_us)

    def run_out(self) -> None:
        """Run to the end, given that no more events will come."""
        while (us := self._undecided_us()) is not None:
            self._release(us)
        self.game.run_out()

    def _undecided_us(self) -> int | None:
        switches = self._switches.values() if self._waiting else ()
        return earliest(self._arrived.next_us, *(switch.deadline_us for switch in switches))

    def _release(self, us: int) -> None:
        for _, event in self._arrived.through(us):
            self._use(event.us)
            if isinstance(event, Edge):
                self._debounce(event)
            else:
                self._waiting.append((event, None))
        if self._waiting:
            for switch in self._switches.values():
                self._use(switch.run_until(us))
        while self._waiting:
            event, touch = self._waiting[0]
            if touch and touch.pressed is None:
                return
            self._waiting.popleft()
            if touch is None or touch.pressed:
                self.game.feed(event)

    def _debounce(self, edge: Edge) -> None:
        if touch := self._switches[edge.seat].edge(edge.us, closed=isinstance(edge, Down)):
            self._waiting.append((Slap(edge.us, edge.seat, edge.resolution_us), touch))
        if edge.doubtful:
            self._waiting.append((edge, None))

    def _use(self, us: int | None) -> None:
        if us is not None and (self._used_us is None or us > self._used_us):
            self._used_us = us


def replayed(setup: RatScrewSetup, events: Iterable[Event]) -> Timeline:
    """A timeline that has been run up to the last of the events."""
    timeline, last_us = Timeline(setup), None
    for event in sorted(events, key=lambda event: event.us):
        timeline.add(event)
        last_us = event.us
    if last_us is not None:
        timeline.run_until(last_us)
    return timeline
