"""A game of Rat-a-Tat Cat as it happens: its clock, its tape, and what it announces."""

from collections.abc import Sequence
from typing import Final

from referee.rules._events import Event, Tick
from referee.rules.ratatat._game import RatATat
from referee.rules.ratatat._setup import RatATatSetup
from referee.table._clock import GameClock
from referee.table._outputs import Began, Cue, Said, Signal, Summed, Taped
from referee.table._stage import Stage
from referee.table.ratatat import _words as words
from referee.table.records._ratatat import summary_of

_TICK_US: Final = 1_000_000  # the most of a timed game's clock that a power cut can lose


class Live:
    """Starts a new game or, given the `past` events of one, carries it on."""

    def __init__(self, stage: Stage, setup: RatATatSetup, past: Sequence[Event] | None) -> None:
        self.stage = stage
        self.game = RatATat(setup, past or ())
        self._taped_us = max((event.us for event in past or ()), default=0)
        self.clock = GameClock(stage.now_us, self._taped_us)
        if past is None:
            stage.emit(Began(setup))
        self._entered = 0  # what the stage had to save, after the last entry
        self.tell(Tick(self.us))
        stage.emit(Summed(summary_of(self.game)))

    @property
    def saving(self) -> str:
        """Whether every entry is on the disk, in a word; nothing if there is none to speak of."""
        saved = self.stage.saved
        if saved is None or not (self._entered or self.game.steps):
            return ""
        return "saved" if saved >= self._entered else "not saved yet"

    @property
    def us(self) -> int:
        """Now, in game time."""
        return self.clock.game_us(self.stage.now_us)

    @property
    def left_us(self) -> int | None:
        """Of a timed game that is not over."""
        time_up_us = self.game.sheet.time_up_us
        return None if time_up_us is None or self.game.over else time_up_us - self.us

    def seat_at(self, button: int) -> int | None:
        game = self.game
        return next((s for s in game.sheet.company.playing if self.button(s) == button), None)

    def button(self, seat: int) -> int:
        return self.game.players[seat - 1].button

    def tell(self, event: Event) -> bool:
        """Returns whether the game took the event. Only then is it taped."""
        game, stage = self.game, self.stage
        rows, winners = len(game.sheet.rows), game.sheet.winners
        totals = words.totals_line(game)
        if game.feed(event):
            return False
        self._taped_us = event.us
        stage.emit(Taped(event))
        if not isinstance(event, Tick):
            stage.emit(Summed(summary_of(game)))
            self._entered = stage.to_save
        for number in range(rows + 1, len(game.sheet.rows) + 1):
            stage.emit(Said(words.round_line(game, number)))
        if len(game.sheet.rows) > rows:
            self.cue(Signal.WON, game.sheet.rows[-1].winners)
        if words.totals_line(game) != totals:
            stage.emit(Said(words.totals_line(game)))
        if game.sheet.winners != winners:
            stage.emit(Said(" ".join(words.outcome(game))))
            if game.over:
                self.cue(Signal.GAME_WON, game.sheet.winners)
        return True

    def cue(self, signal: Signal, seats: Sequence[int]) -> None:
        self.stage.emit(Cue(signal, tuple(map(self.button, seats))))

    def run(self) -> None:
        if (due_us := self._tick_us()) is not None and self.us >= due_us:
            self.tell(Tick(self.us))

    @property
    def deadline_us(self) -> int | None:
        return self.clock.box_us(self._tick_us())

    def _tick_us(self) -> int | None:
        time_up_us = self.game.sheet.time_up_us
        if time_up_us is None or self.game.over or self._taped_us >= time_up_us:
            return None
        return min(time_up_us, self._taped_us + _TICK_US)
