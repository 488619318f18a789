"""What both games need while they are being played: a clock and a tape."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Final

from referee.messages.outputs import GameBegan, Taped
from referee.rules.events import Event
from referee.rules.ratatat.setup import RatATatSetup
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.table.shared.clock import GameClock
from referee.table.ui.stage import Scene
from referee.table.ui.timers import Timer

_TICK_US: Final = 1_000_000  # the most of a timed game's clock that a power cut can lose


class LiveGame(ABC):
    """A game in play, with its clock and its tape.

    With no `past` it begins a new tape. Given the `past` events of a game, it carries that game on
    from the last of them. A timed game tapes a `Tick` every second, to save its clock.
    """

    def __init__(
        self, scene: Scene, setup: RatScrewSetup | RatATatSetup, past: Sequence[Event] | None
    ) -> None:
        self.stage, self.timers = scene.stage, scene.timers
        self.setup, self.events = setup, list(past or ())
        self._taped_us = max((event.us for event in past or ()), default=0)
        self.clock = GameClock(self.stage.now_us, self._taped_us)
        if past is None:
            self.stage.emit(GameBegan(setup))

    @property
    def us(self) -> int:
        """Now, in game time."""
        return self.clock.game_us(self.stage.now_us)

    def box_us(self, game_us: int | None) -> int | None:
        return self.clock.box_us(game_us)

    def timer(self, act: Callable[[], object] | None = None) -> Timer:
        """A timer of the game's scene that runs on game time, and so stands still in a pause."""
        return self.timers.add(act, self)

    @property
    @abstractmethod
    def _ticks_until_us(self) -> int | None:
        """When the game's time is up, or None while it needs no ticks."""

    @property
    def _next_tick_us(self) -> int | None:
        until_us = self._ticks_until_us
        if until_us is None or self._taped_us >= until_us:
            return None
        return self._taped_us + _TICK_US

    @property
    def _tick_is_due(self) -> bool:
        return (tick_us := self._next_tick_us) is not None and self.us >= tick_us

    def _tape(self, event: Event) -> None:
        self._taped_us = max(self._taped_us, event.us)
        self.events.append(event)
        self.stage.emit(Taped(event))
