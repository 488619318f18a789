"""The announcer, which turns a game's rulings into cues, log lines and summaries."""

from collections.abc import Callable
from typing import Final

from referee.messages.outputs import Cue, LogLine, Signal, Summarised
from referee.rules.ratscrew.events import Slap
from referee.rules.ratscrew.question import ORDER_US, Silence
from referee.rules.ratscrew.rulings import RACE_US, RulingKind
from referee.rules.ratscrew.umpire import AMNESTY_US
from referee.table.ratscrew.commentator import WARNING_US, RatScrewCommentator
from referee.table.ratscrew.live import LiveRatScrew, News
from referee.table.ratscrew.picture import time_is_up
from referee.table.ratscrew.summary import summary_of
from referee.table.ratscrew.words import line, outcome_line
from referee.table.ui.stage import Stage
from referee.text.language import english
from referee.text.wording import Text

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

    def __init__(self, stage: Stage, live: LiveRatScrew, summed_up: Callable[[], None]) -> None:
        self._stage, self._live, self._summed_up = stage, live, summed_up
        self._log, position = live.game.umpire.log.rulings, live.position
        self._first: list[Slap] = []
        self._stopped = False  # play has stopped for a race that is still open
        self._waiting: Slap | None = None
        self._time_up = time_is_up(position, live.us)
        self._winners = self._logged_winners = position.winners
        self._unlogged: list[int] = []  # places in the log
        self._lines = [(ruling.us, english(line(ruling, position))) for ruling in self._log]
        self._margins_in = live.timers.add(self._write_lines)
        self._summing = live.timers.add(self._sum_up)
        self._race_known = live.timers.add(self._sum_up_soon)
        self._alarms = [live.timers.add(self._sound_the_alarm) for _ in _ALARMS_US]
        self._clock_watch = live.timer(self._watch_the_clock)
        self._commentator = RatScrewCommentator(stage, live)
        stage.emit(Summarised(summary_of(live.game, self._lines)))

    def follow(self, news: News) -> None:
        position = self._live.position
        if news.card_played:
            challenged = position.challenge and position.challenge.owner == position.pile.player
            if challenged and position.turn and not position.turn_guessed:
                self._cue(Signal.CHALLENGE, position.turn)
            else:
                self._cue(Signal.CARD)
        # A name's cue puts the other lamps out, so a penalty in the same news comes after it.
        self._cue_the_race()
        for ruling in sorted(news.rulings, key=lambda ruling: not ruling.unseen):
            if ruling.only_first or ruling.unsettled:
                self._cue(Signal.FIRST, *ruling.level)
            elif ruling.kind in _SIGNALS and ruling.seat and not ruling.guessed:
                self._cue(_SIGNALS[ruling.kind], ruling.seat)
        self._refuse_a_late_press()
        self._commentator.follow(news, self._first)
        self._watch_the_clock()
        winners, self._winners = self._winners, position.winners
        if position.winners and position.winners != winners:
            self._cue(Signal.GAME_WON, *position.winners)
        if news.ruled or position.winners != winners:
            self._record(news)

    def _record(self, news: News) -> None:
        """Log the news and sum it up. A win's line waits for the losers' margins."""
        self._unlogged += news.ruled
        if news.ruled and news.rulings[-1].kind is RulingKind.SLAP_WON:
            self._margins_in.start(ORDER_US if news.rulings[-1].only_first else AMNESTY_US)
            self._race_known.start(RACE_US)
        elif news.ruled or not self._margins_in.running:
            self._write_lines()
        self._sum_up_soon()

    def _watch_the_clock(self) -> None:
        position, us = self._live.position, self._live.us
        was_up, self._time_up = self._time_up, time_is_up(position, us)
        if self._time_up and not was_up:
            for alarm, after_us in zip(self._alarms, _ALARMS_US, strict=True):
                alarm.start(after_us)
        self._commentator.say_how_things_stand()
        ends_us = position.ends_us
        marks_us = () if ends_us is None else (ends_us - WARNING_US, ends_us)
        self._clock_watch.start_at(next((mark for mark in marks_us if mark > us), None))

    def _sound_the_alarm(self) -> None:
        self._cue(Signal.TIME_UP, *self._live.position.still_in)

    def _cue_the_race(self) -> None:
        live = self._live
        race, was_stopped = live.open_race, self._stopped
        self._stopped = race is not None and race.held_open
        if self._stopped and not was_stopped:
            self._cue(Signal.STOP, *live.position.still_in)
        if (first := live.named) and first != self._first:
            self._first = first
            self._cue(Signal.FIRST, *(slap.seat for slap in first))

    def _refuse_a_late_press(self) -> None:
        question = self._live.game.question
        late = question.waiting[-1] if question and question.waiting else None
        if not (question and late) or late == self._waiting or late.drummed:
            return
        self._waiting, player = late, self._live.position[late.seat]
        why = Text("{name}'s press waits for the answer")
        if question.silence is Silence.WAITS:
            why = Text("The cards are being checked: {name}'s press does not count")
        self._stage.refuse(why.given(name=player.name), player.button)

    def finish(self) -> None:
        """Log any line that is still waiting, and save the final counts."""
        self._write_lines()
        self._stage.emit(Summarised(summary_of(self._live.game, self._lines)))

    def _write_lines(self) -> None:
        position = self._live.position
        for ruling in (self._log[place] for place in self._unlogged):
            self._lines.append((ruling.us, words := english(line(ruling, position))))
            self._stage.emit(LogLine(words))
        if self._winners and self._winners != self._logged_winners:
            self._stage.emit(LogLine(english(outcome_line(position))))
        self._unlogged, self._logged_winners = [], self._winners
        self._margins_in.stop()
        self._sum_up_soon()

    def _sum_up_soon(self) -> None:
        if not self._summing.running:
            self._summing.start(_SUMMING_US)

    def _sum_up(self) -> None:
        self._stage.emit(Summarised(summary_of(self._live.game, self._lines)))
        self._summed_up()

    def _cue(self, signal: Signal, *seats: int) -> None:
        position = self._live.position
        buttons = tuple(position[seat].button for seat in seats if position.has_seat(seat))
        self._stage.emit(Cue(signal, buttons))
