"""The announcer, which turns a game's rulings into cues, log lines and summaries."""

from typing import Final

from referee.messages.outputs import Cue, LogLine, Signal, Summarised
from referee.rules.ratscrew.events import Slap
from referee.rules.ratscrew.rulings import RulingKind
from referee.rules.ratscrew.umpire import AMNESTY_US
from referee.table.ratscrew.commentator import RatScrewCommentator
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.ratscrew.picture import time_is_up
from referee.table.ratscrew.summary import summary_of
from referee.table.ratscrew.words import line, outcome_line
from referee.table.ui.stage import Stage
from referee.text.language import english
from referee.timing.in_order import earliest

_SUMMING_US: Final = 60_000  # summing a game is slow, so the lamp and the picture go first
_ALARMS_US: Final = (0, 800_000, 1_600_000)  # once could be lost in the noise of the table
_SIGNALS: Final = {
    RulingKind.SLAP_WON: Signal.WON,
    RulingKind.SLAP_WRONG: Signal.WRONG,
    RulingKind.PILE_CLAIMED: Signal.CLAIMED,
    RulingKind.PILE_GIVEN: Signal.CLAIMED,
}


class Announcer:
    """Emits the cues, speech, log lines and summaries that a game's rulings call for."""

    def __init__(self, stage: Stage, live: LiveRatScrew) -> None:
        self._stage, self._live = stage, live
        self._log = live.game.umpire.log.rulings
        self._cued = self._said = len(self._log)
        self._cards_played = live.position.cards_played
        self._first: list[Slap] = []
        self._waiting: Slap | None = None
        self._time_up = time_is_up(live.position, live.us)
        self._alarms_us: list[int] = []
        self._winners = self._said_winners = live.position.winners
        self._say_us: int | None = None  # a win's line waits for the losers' margins
        self._sum_us: int | None = None
        self._lines = [(ruling.us, english(line(ruling, live.position))) for ruling in self._log]
        self._summed: object = None
        self._commentator = RatScrewCommentator(stage, live)
        self._sum_up()

    @property
    def deadline_us(self) -> int | None:
        return earliest(self._say_us, self._sum_us, self._commentator.deadline_us, *self._alarms_us)

    def run(self) -> None:
        position = self._live.position
        if position.cards_played > self._cards_played:
            challenged = position.challenge and position.challenge.owner == position.pile.player
            if challenged and position.turn:
                self._cue(Signal.CHALLENGE, position.turn)
            else:
                self._cue(Signal.CARD)
        self._cards_played = position.cards_played

        for ruling in self._log[self._cued :]:
            # By the time that an undisputed slap is counted, eyes are on the next pile.
            if ruling.kind in _SIGNALS and ruling.seat and not ruling.undisputed:
                self._cue(_SIGNALS[ruling.kind], ruling.seat)
            waits = ruling.kind is RulingKind.SLAP_WON
            self._say_us = self._stage.now_us + AMNESTY_US if waits else None
        self._cued = len(self._log)

        self._cue_the_question()
        self._commentator.run(self._first)
        was_up, self._time_up = self._time_up, time_is_up(position, self._live.us)
        if self._time_up and not was_up:
            self._alarms_us = [self._stage.now_us + us for us in _ALARMS_US]
        if self._alarms_us and self._stage.now_us >= self._alarms_us[0]:
            del self._alarms_us[0]
            self._cue(Signal.TIME_UP, *position.still_in)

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

    def _cue_the_question(self) -> None:
        question, position = self._live.game.question, self._live.position
        if question is None:
            return
        first = self._live.order(question.slaps)[0]
        if first != self._first and question.counted_on is None:
            self._first = first
            self._cue(Signal.FIRST, *(slap.seat for slap in first))
        late = question.waiting[-1] if question.waiting else None
        if (
            late
            and late != self._waiting
            and not late.drummed
            and self._live.us - late.us < AMNESTY_US
        ):
            self._waiting, player = late, position[late.seat]
            self._stage.refuse(f"{player.name}'s press waits for the answer", player.button)

    def finish(self) -> None:
        """Log any line that is still waiting, and save the final counts."""
        self._say()
        self._sum_up()

    def _say(self) -> None:
        position = self._live.position
        for ruling in self._log[self._said :]:
            self._lines.append((ruling.us, words := english(line(ruling, position))))
            self._stage.emit(LogLine(words))
        if self._winners and self._winners != self._said_winners:
            self._stage.emit(LogLine(english(outcome_line(position))))
        self._said, self._said_winners, self._say_us = len(self._log), self._winners, None

    @property
    def _news(self) -> object:
        """A value that changes at each ruling, and again when a win's margins are in."""
        return len(self._log), self._said, self._winners

    def _sum_up(self) -> None:
        self._sum_us, self._summed = None, self._news
        self._stage.emit(Summarised(summary_of(self._live.game, self._lines)))

    def _cue(self, signal: Signal, *seats: int) -> None:
        position = self._live.position
        buttons = tuple(position[seat].button for seat in seats if position.has_seat(seat))
        self._stage.emit(Cue(signal, buttons))
