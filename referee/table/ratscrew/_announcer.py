"""The announcer, which turns a game's rulings into cues, log lines and summaries."""

from functools import partial
from typing import Final

from referee.messages._outputs import Cue, LogLine, Signal, Summarised
from referee.rules.ratscrew._events import Slap
from referee.rules.ratscrew._race import race_time_us
from referee.rules.ratscrew._rulings import RulingKind
from referee.rules.ratscrew._umpire import AMNESTY_US
from referee.table._stage import Stage
from referee.table.ratscrew._live import LiveRatScrew
from referee.table.ratscrew._words import line, outcome
from referee.table.records._ratscrew import summary_of
from referee.timing._in_order import earliest

_SUMMING_US: Final = 60_000  # summing a game is slow, so the lamp and the picture go first
_SIGNALS: Final = {
    RulingKind.SLAP_WON: Signal.WON,
    RulingKind.SLAP_WRONG: Signal.WRONG,
    RulingKind.PILE_CLAIMED: Signal.CLAIMED,
    RulingKind.PILE_GIVEN: Signal.CLAIMED,
}


class Announcer:
    """The voice of a game: it emits the cues, log lines and summaries that rulings call for."""

    def __init__(self, stage: Stage, live: LiveRatScrew) -> None:
        self._stage, self._live = stage, live
        self._log = live.game.umpire.log.rulings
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
            waits = ruling.kind is RulingKind.SLAP_WON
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
        """Log any line that is still waiting, and save the final counts."""
        self._say()
        self._sum_up()

    def _say(self) -> None:
        position = self._live.position
        for ruling in self._log[self._said :]:
            self._lines.append((ruling.us, words := line(ruling, position)))
            self._stage.emit(LogLine(words))
        if self._winners and self._winners != self._said_winners:
            self._stage.emit(LogLine(" ".join(outcome(position))))
        self._said, self._said_winners, self._say_us = len(self._log), self._winners, None

    @property
    def _news(self) -> object:
        """A value that changes at each ruling, and again when a win's margins are in."""
        return len(self._log), self._said, self._winners

    def _sum_up(self) -> None:
        self._sum_us, self._summed = None, self._news
        self._stage.emit(Summarised(summary_of(self._live.game, self._lines)))

    def _cue(self, signal: Signal, *seats: int) -> None:
        players = self._live.position.players
        buttons = tuple(players[seat - 1].button for seat in seats if seat <= len(players))
        self._stage.emit(Cue(signal, buttons))
