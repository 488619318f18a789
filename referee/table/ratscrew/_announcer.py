"""Turns what happens in a game into cues for lamps and sound, the log, and the history."""

from functools import partial
from typing import Final

from referee.rules._events import Slap
from referee.rules._race import race_time_us
from referee.rules._rulings import Kind
from referee.rules._umpire import AMNESTY_US
from referee.table._outputs import Cue, Said, Signal, Summed
from referee.table._stage import Stage
from referee.table.ratscrew._live import Live
from referee.table.ratscrew._words import line, outcome
from referee.table.records._ratscrew import summary_of
from referee.timing._in_order import earliest

_SUMMING_US: Final = 60_000  # it goes through the whole game, so the lamp and the picture go first
_SIGNALS: Final = {
    Kind.SLAP_WON: Signal.WON,
    Kind.SLAP_WRONG: Signal.WRONG,
    Kind.PILE_CLAIMED: Signal.CLAIMED,
    Kind.PILE_GIVEN: Signal.CLAIMED,
}


class Announcer:
    def __init__(self, stage: Stage, live: Live) -> None:
        self._stage, self._live = stage, live
        self._log = live.game.umpire.record.log
        self._cued = self._said = len(self._log)
        self._cards_played = live.position.cards_played
        self._first: Slap | None = None
        self._winners = self._said_winners = live.position.winners
        self._say_us: int | None = None  # a win's line waits for the losers' margins
        self._sum_us: int | None = None
        self._lines = [(ruling.us, line(ruling, live.position)) for ruling in self._log]
        self._summed: object = None
        self._sum_up()

    @property
    def deadline_us(self) -> int | None:
        return earliest(self._say_us, self._sum_us)

    def run(self) -> None:
        position, question = self._live.position, self._live.game.question
        if position.cards_played > self._cards_played:
            challenged = position.challenge and position.challenge.owner == position.pile.player
            if challenged and position.turn:
                self._cue(Signal.CHALLENGE, position.turn)
            else:
                self._cue(Signal.CARD)
        self._cards_played = position.cards_played

        for ruling in self._log[self._cued :]:
            if ruling.kind in _SIGNALS and ruling.seat:
                self._cue(_SIGNALS[ruling.kind], ruling.seat)
            waits = ruling.kind is Kind.SLAP_WON
            self._say_us = self._stage.now_us + AMNESTY_US if waits else None
        self._cued = len(self._log)

        first = min(question.slaps, key=partial(race_time_us, position)) if question else None
        if first and first != self._first:
            self._cue(Signal.FIRST, first.seat)
        self._first = first

        if position.winners and position.winners != self._winners:
            self._cue(Signal.GAME_WON, *position.winners)
        self._winners = position.winners

        now_us = self._stage.now_us
        if self._say_us is None or now_us >= self._say_us:
            self._say()
        if self._sum_us is None and self._news != self._summed:
            self._sum_us = now_us + _SUMMING_US
        if self._sum_us is not None and now_us >= self._sum_us:
            self._sum_up()

    def finish(self) -> None:
        """Say what is still owed, and keep the counts as they are left."""
        self._say()
        self._sum_up()

    def _say(self) -> None:
        position = self._live.position
        for ruling in self._log[self._said :]:
            self._lines.append((ruling.us, words := line(ruling, position)))
            self._stage.emit(Said(words))
        if self._winners and self._winners != self._said_winners:
            self._stage.emit(Said(" ".join(outcome(position))))
        self._said, self._said_winners, self._say_us = len(self._log), self._winners, None

    @property
    def _news(self) -> object:
        """It changes at each ruling, and again when a win's margins are in."""
        return len(self._log), self._said, self._winners

    def _sum_up(self) -> None:
        self._sum_us, self._summed = None, self._news
        self._stage.emit(Summed(summary_of(self._live.game, self._lines)))

    def _cue(self, signal: Signal, *seats: int) -> None:
        players = self._live.position.players
        buttons = tuple(players[seat - 1].button for seat in seats if seat <= len(players))
        self._stage.emit(Cue(signal, buttons))
