"""Rat-a-Tat Cat aloud: enough to follow a game without the score sheet."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Final

from referee.messages.speech import Phrase, Say, in_a_breath, named
from referee.rules.events import Event, Redo, Tick, Undo
from referee.rules.ratatat import entries
from referee.rules.ratatat.game import RatATat
from referee.table.ratatat.words import badge
from referee.table.ui.stage import Stage
from referee.text.wording import Wording

_PLAIN: Final[dict[type[Event], Phrase]] = {
    Undo: Phrase.UNDONE,
    Redo: Phrase.REDONE,
    entries.Hands: Phrase.CORRECTED,
    entries.SwapHands: Phrase.CORRECTED,
    entries.Caller: Phrase.CORRECTED,
    entries.Void: Phrase.CORRECTED,
}


class RatATatCommentator:
    """Says each entry, and then whatever it has changed on the sheet."""

    def __init__(self, stage: Stage, game: RatATat) -> None:
        self._stage, self._game = stage, game
        self._rows, self._time_is_up = len(game.sheet.rows), False
        self._standing: list[Say] = []

    def told(self, event: Event) -> None:
        """Call it after the game has taken the event."""
        sheet = self._game.sheet
        closed, self._rows = len(sheet.rows) > self._rows, len(sheet.rows)
        before, self._standing = self._standing, list(self._how_things_stand())
        news = [each for each in self._standing if closed or each not in before]
        result = self._result() if closed else ()
        if not before:  # a new game does not wait for what was being said about the last one
            news[0] = replace(news[0], waits=False)
        for sentence in *self._entry(event), *result, *news, *self._time(event):
            self._stage.emit(sentence)

    def _time(self, event: Event) -> Iterator[Say]:
        up_us, was_up = self._game.sheet.time_up_us, self._time_is_up
        self._time_is_up = up_us is not None and event.us >= up_us
        if self._time_is_up and not was_up and isinstance(event, Tick) and not self._game.over:
            yield Say(in_a_breath(Phrase.TIME_IS_UP(), Phrase.LAST_ROUND()), waits=True)

    def _entry(self, event: Event) -> Iterator[Say]:
        match event:
            case entries.Hand(seat=seat):
                yield Say(Phrase.SCORES(name=self._names([seat]), points=event.points))
            case entries.Call(seat=seat):
                yield Say(Phrase.CALLS(name=self._names([seat])), headline=True)
                others = self._game.sheet.lineup.after(seat)[:-1]
                yield Say(Phrase.LAST_TURNS(names=self._names(others)), waits=True)
                if first := self._game.waiting[:1]:
                    yield Say(Phrase.KEYED_FIRST(name=self._names(first)), waits=True)
            case entries.JoinSheet():
                yield Say(Phrase.JOINS(name=self._names([len(self._game.players)])))
            case entries.ComeBack(seat=seat):
                yield Say(Phrase.COMES_BACK(name=self._names([seat])))
            case entries.LeaveSheet(seat=seat):
                yield Say(Phrase.LEAVES(name=self._names([seat])))
            case _ if type(event) in _PLAIN:
                yield Say(_PLAIN[type(event)]())

    def _result(self) -> Iterator[Say]:
        sheet = self._game.sheet
        row = sheet.rows[-1]
        if row.void:
            return
        if row.caller and row.penalty:
            yield Say(Phrase.PAYS(name=self._names([row.caller]), points=row.penalty), waits=True)
        for seat in row.scores:
            if sheet.is_out(seat) and seat not in sheet.winners:
                yield Say(Phrase.IS_OUT(name=self._names([seat])), waits=True)

    def _how_things_stand(self) -> Iterator[Say]:
        """Each of these is said when it becomes true, and again after every round."""
        sheet = self._game.sheet
        lineup, leaders = sheet.lineup, sheet.leaders
        who = self._names(leaders)
        if sheet.winners:
            won = Phrase.SHARE_THE_WIN(names=who) if leaders[1:] else Phrase.WINS(name=who)
            yield Say(won, waits=True, headline=True)
            return
        if lineup.counted:
            lead = Phrase.LEAD_WITH(names=who) if leaders[1:] else Phrase.LEADS_WITH(name=who)
            yield Say(lead.given(points=sheet.total(leaders[0])), waits=True)
        last = lineup.counted + 1 == lineup.rounds_agreed
        number = Phrase.LAST_ROUND() if last else Phrase.ROUND(number=len(sheet.rows) + 1)
        deals = Phrase.DEALS(name=self._names([sheet.dealer]))
        starts = Phrase.STARTS(name=self._names(lineup.after(sheet.dealer)[:1]))
        yield Say(in_a_breath(number, deals, starts), waits=True)
        # This is told while the round is open, so that a cheer for it cannot be the next call.
        if lowest := self._game.lowest:
            who = self._names(lowest)
            has = (
                Phrase.SHARE_LOWEST_HAND(names=who) if lowest[1:] else Phrase.LOWEST_HAND(name=who)
            )
            yield Say(has, waits=True, headline=True)

    def _names(self, seats: Iterable[int]) -> Wording:
        return named(*(badge(self._game, seat) for seat in seats))
