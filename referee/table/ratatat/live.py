"""A game of Rat-a-Tat Cat as it happens: its clock, its tape, and what it announces."""

from collections.abc import Callable, Sequence

from referee.messages.outputs import Cue, LogLine, Signal, Summarised
from referee.messages.settings import Sitter
from referee.rules.events import Event, Tick
from referee.rules.ratatat.entries import StayOpen
from referee.rules.ratatat.game import RatATat
from referee.rules.ratatat.setup import RatATatSetup
from referee.table.ratatat import words
from referee.table.ratatat.commentator import RatATatCommentator
from referee.table.ratatat.summary import summary_of
from referee.table.shared.live import LiveGame
from referee.table.shared.people import reseat
from referee.table.ui.stage import Scene
from referee.text.wording import Text, Wording
from referee.timing.in_order import earliest


class LiveRatATat(LiveGame):
    """A game of Rat-a-Tat Cat in play: it tapes each entry, and announces what follows."""

    def __init__(self, scene: Scene, setup: RatATatSetup, past: Sequence[Event] | None) -> None:
        super().__init__(scene, setup, past)
        self.game = RatATat(setup, past or ())
        self._entered = 0  # the stage's `to_save` after the last entry
        self._seated = dict(enumerate(RatATat(setup).players, 1))
        self._commentator = RatATatCommentator(self.stage, self.game)
        self.on_summary: Callable[[], object] = lambda: None
        self._tick = self.timer(lambda: self.tell(Tick(self.us)))
        self.tell(Tick(self.us))
        if not self.game.stays_open:  # an earlier release began this game
            self.tell(StayOpen(self.us))
        self.stage.emit(Summarised(summary_of(self.game)))

    @property
    def saving(self) -> Wording:
        """Whether every entry is on the disk, in a word; nothing if there is none to speak of."""
        saved = self.stage.saved
        if saved is None or not (self._entered or self.game.steps):
            return ""
        return Text("saved") if saved >= self._entered else Text("not saved yet")

    @property
    def left_us(self) -> int | None:
        """The time that is left, if the game is timed and not over."""
        time_up_us = self.game.sheet.time_up_us
        return None if time_up_us is None or self.game.over else time_up_us - self.us

    @property
    def seats(self) -> dict[int, int]:
        """The seat at each button. Players who are out still have theirs; those who left do not."""
        lineup = self.game.sheet.lineup
        return {self.button(seat): seat for seat in lineup.order if seat not in lineup.left}

    def button(self, seat: int) -> int:
        return self.game.players[seat - 1].button

    def tell(self, event: Event) -> bool:
        """Give the game an event, and return whether it took it. Only then is it taped."""
        game, stage = self.game, self.stage
        rows, winners, lowest = len(game.sheet.rows), game.sheet.winners, game.lowest
        totals, last = words.totals_line(game), game.sheet.rows[-1:]
        if game.feed(event):
            return False
        self._tape(event)
        self._tick.start_at(self._next_tick_us)
        self._keep_seats()
        self._commentator.told(event)
        if not isinstance(event, Tick | StayOpen):
            stage.emit(Summarised(summary_of(game)))
            self._entered = stage.to_save
        for number in range(rows + 1, len(game.sheet.rows) + 1):
            stage.emit(LogLine(words.round_line(game, number)))
        mended = len(game.sheet.rows) == rows > 0 and game.sheet.rows[-1].winners != last[0].winners
        if mended:
            stage.emit(LogLine(words.round_line(game, rows)))
        if game.lowest and game.lowest != lowest:
            self.cue(Signal.WON, game.lowest)
        if words.totals_line(game) != totals:
            stage.emit(LogLine(words.totals_line(game)))
        if game.sheet.winners != winners:
            stage.emit(LogLine(words.outcome_line(game)))
            if game.over:
                self.cue(Signal.GAME_WON, game.sheet.winners)
        self.on_summary()
        return True

    def _keep_seats(self) -> None:
        """Let a rematch seat the players as they sit now."""
        was, now = self._seated, {seat: self.game.players[seat - 1] for seat in self.seats.values()}
        if now == was:
            return
        self._seated = now
        # A player may have been renamed since this game was stored, and its tape does not know.
        names = {sitter.button: sitter.name for sitter in self.stage.settings.seating}

        def name(seat: int) -> str:
            same = seat in was and was[seat].name == now[seat].name
            return (same and names.get(was[seat].button)) or now[seat].name

        reseat(self.stage, [Sitter(player.button, name(seat)) for seat, player in now.items()])

    def cue(self, signal: Signal, seats: Sequence[int]) -> None:
        self.stage.emit(Cue(signal, tuple(map(self.button, seats))))

    @property
    def _ticks_until_us(self) -> int | None:
        return None if self.game.over else self.game.sheet.time_up_us

    @property
    def _next_tick_us(self) -> int | None:
        """The sheet has no deadlines of its own, so the last tick comes just as time is up."""
        tick_us = super()._next_tick_us
        return None if tick_us is None else earliest(tick_us, self._ticks_until_us)
