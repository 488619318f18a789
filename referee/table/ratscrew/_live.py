"""A game of Rat Screw as it happens: its clock, its buttons and its tape."""

from collections.abc import Sequence
from typing import Final

from referee.rules._events import Down, Edge, Event, Tick, Up
from referee.rules._position import Position
from referee.rules._setup import RatScrewSetup
from referee.table._clock import GameClock
from referee.table._inputs import SlapEdge
from referee.table._outputs import Began, Taped
from referee.table._stage import Stage
from referee.timing._in_order import earliest
from referee.timing._timeline import replayed

_TICK_US: Final = 1_000_000  # the most of a timed game's clock that a power cut can lose


class Live:
    """Starts a new game or, given the `past` events of one, carries it on."""

    def __init__(
        self, stage: Stage, setup: RatScrewSetup, past: Sequence[Event] | None = None
    ) -> None:
        self._stage = stage
        self._timeline = replayed(setup, past or ())
        self.game = self._timeline.game
        self._taped_us = max((event.us for event in past or ()), default=0)
        self.clock = GameClock(stage.now_us, self._taped_us)
        # Whether each seat's button is down. A seat joins at the start of its next press, so that
        # letting go of a button held over from a menu is never a slap.
        self._down = {e.seat: isinstance(e, Down) for e in past or () if isinstance(e, Edge)}
        if past is None:
            stage.emit(Began(setup))
        self._let_go()
        self.tell(Tick(self.us))

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def us(self) -> int:
        """Now, in game time."""
        return self.clock.game_us(self._stage.now_us)

    @property
    def caught_up(self) -> bool:
        return self._timeline.idle

    @property
    def deadline_us(self) -> int | None:
        return self.clock.box_us(earliest(self._timeline.deadline_us, self._tick_us()))

    def seat_at(self, button: int) -> int | None:
        players = enumerate(self.position.players, 1)
        return next((s for s, p in players if p.button == button and not p.gone), None)

    def tell(self, *events: Event) -> None:
        """Tape the events, and run the game up to now."""
        for event in events:
            self._tape(self._timeline.add(event))
        self._timeline.run_until(self.us)
        # A deadline has passed, and a tape that stopped before it would not show what it did.
        if (passed_us := self.game.now_us) is not None and passed_us > self._taped_us:
            self.tell(Tick(self.us))
        if (tick_us := self._tick_us()) is not None and self.us >= tick_us:
            self.tell(Tick(self.us))

    def edge(self, seat: int, edge: SlapEdge, *, begins: bool) -> None:
        if begins or seat in self._down:
            self._down[seat] = edge.closed
            kind = Down if edge.closed else Up
            self.tell(kind(self.clock.game_us(edge.us), seat, edge.resolution_us, edge.doubtful))

    def pause(self) -> None:
        self._let_go()
        self.clock.pause(self._stage.now_us)

    def resume(self) -> None:
        self.clock.resume(self._stage.now_us)

    def _tick_us(self) -> int | None:
        """Not in a claim window, so that one cut off by a power cut is given again in full."""
        position = self.position
        if position.ends_us is None or position.last_pile or position.stopped:
            return None
        if position.claim_us is not None or self._taped_us >= position.ends_us:
            return None
        return self._taped_us + _TICK_US

    def _let_go(self) -> None:
        held, self._down = self._down, {}
        for seat in (seat for seat, down in held.items() if down):
            self.tell(Up(self.us, seat))

    def _tape(self, event: Event) -> None:
        self._taped_us = max(self._taped_us, event.us)
        self._stage.emit(Taped(event))
