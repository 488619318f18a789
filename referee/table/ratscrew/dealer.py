"""The dealer, for games in which the box deals. A card counts once it reaches the screen."""

from typing import Final

from referee.messages.inputs import Shown
from referee.rules.ratscrew.events import Flip, Landed
from referee.rules.ratscrew.position import Position
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.ui.stage import Stage
from referee.timing.switch import CLOSED_US

_UNEVEN: Final = (0.6, 1.4)  # so that nobody can slap to the rhythm
_BREATH_US: Final = 1_500_000  # extra wait before a lead, so that players can read the ruling
_COMPUTER_BEAT_MS: Final = 1000


class Dealer:
    """The dealer: it turns each card, and tells the game when that card reaches the screen."""

    def __init__(self, stage: Stage, live: LiveRatScrew) -> None:
        self._stage, self._live = stage, live
        self._turning: Flip | None = None  # the card that is on its way to the screen
        self.receipt: int | None = None  # set until the turning card reaches the screen
        self._waiting_on: tuple[int, int | None] | None = None
        self._beat = live.timers.add(self._on_the_beat)

    @property
    def showing(self) -> Position:
        """The position to draw: with the turning card on the pile, before it counts."""
        position, flip = self._live.position, self._turning
        if flip is None or (flip.card, flip.onto) != (
            position.next_card,
            len(position.pile.played),
        ):
            return position
        position = position.copy()
        position.play(Landed(self._live.us, flip.card))
        return position

    def turn(self) -> None:
        if self._may_turn:
            position = self._live.position
            self._turning = Flip(0, position.next_card, len(position.pile.played))
            self.receipt = self._stage.now_us
            self._rest()

    def shown(self, shown: Shown) -> None:
        if self._turning and shown.receipt == self.receipt:
            self.receipt = None
            us = self._live.clock.game_us(shown.us)
            self._live.tell(Flip(us, self._turning.card, self._turning.onto))

    def stop(self) -> None:
        self._turning = self.receipt = None
        self._rest()

    def follow(self) -> None:
        if self.receipt is None and self._live.caught_up:
            self._turning = None
        position, stage = self._live.position, self._stage
        beat_ms = stage.settings.beat_ms
        if beat_ms is None and position.turn and position[position.turn].computer:
            beat_ms = _COMPUTER_BEAT_MS
        if beat_ms is None or not self._may_turn:
            self._rest()
        elif self._waiting_on != (position.cards_played, position.turn):
            self._waiting_on = position.cards_played, position.turn
            wait_us = round(beat_ms * 1000 * stage.chance.uniform(*_UNEVEN))
            self._beat.start(wait_us if position.pile.played else wait_us + _BREATH_US)

    def _on_the_beat(self) -> None:
        if self._live.caught_up:
            self.turn()
        else:  # a press is being debounced, and may stop play
            self._beat.start(CLOSED_US)

    def _rest(self) -> None:
        self._waiting_on = None
        self._beat.stop()

    @property
    def _may_turn(self) -> bool:
        live = self._live
        busy = self._turning or live.clock.paused or live.game.race or live.game.question
        return not busy and live.position.next_card is not None
