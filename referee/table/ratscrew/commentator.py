"""Rat Screw aloud. No pattern is named until it has been won, and no card unless asked for."""

from collections.abc import Sequence
from typing import Final

from referee.messages.speech import Phrase, Say, in_a_breath, named
from referee.rules.card_words import card_name
from referee.rules.cards import Card
from referee.rules.ratscrew.events import Slap
from referee.rules.ratscrew.patterns import PATTERNS
from referee.rules.ratscrew.position import FLIPS_TO_ANSWER
from referee.rules.ratscrew.race import behind
from referee.rules.ratscrew.rulings import Ruling, RulingKind
from referee.rules.ratscrew.umpire import AMNESTY_US
from referee.table.ratscrew.live import LiveRatScrew, News
from referee.table.ratscrew.picture import time_is_up
from referee.table.ratscrew.words import badge
from referee.table.shared.times import rounded_us
from referee.table.ui.stage import Stage
from referee.text.wording import Wording

_NAME_US: Final = 900_000  # only another first slapper may cut a name off sooner than this
_CLOSE_US: Final = 50_000
_HAIR_US: Final = 2_000
WARNING_US: Final = 60_000_000  # before time is up

_FLIPS: Final = {
    1: Phrase.HAS_ONE_FLIP,
    2: Phrase.HAS_TWO_FLIPS,
    3: Phrase.HAS_THREE_FLIPS,
    4: Phrase.HAS_FOUR_FLIPS,
}
_MORE: Final = {1: Phrase.ONE_MORE, 2: Phrase.TWO_MORE, 3: Phrase.THREE_MORE}
_OF_A_PLAYER: Final = {
    RulingKind.SLAP_FORGIVEN: Phrase.TOO_LATE,
    RulingKind.ELIMINATED: Phrase.IS_OUT,
    RulingKind.JOINED: Phrase.JOINS,
    RulingKind.LEFT: Phrase.LEAVES,
    RulingKind.TURN_CORRECTED: Phrase.STARTS,
}
_OF_THE_TABLE: Final = {
    RulingKind.SLAP_LAPSED: Phrase.NOT_RULED_ON,
    RulingKind.UNDONE: Phrase.UNDONE,
    RulingKind.REDONE: Phrase.REDONE,
    RulingKind.CARDS_CORRECTED: Phrase.CORRECTED,
    RulingKind.COUNT_CORRECTED: Phrase.CORRECTED,
}


class RatScrewCommentator:
    """Decides what is said about a game, and what may cut in on what."""

    def __init__(self, stage: Stage, live: LiveRatScrew) -> None:
        self._stage, self._live = stage, live
        position = live.position
        self._log = live.game.umpire.log.rulings
        self._turn = position.turn
        self._first: list[Slap] = []
        self._margin_is_due = self._was_asking = False
        self._has_won = False  # the slapper who was named last has been given the pile
        self._spared = live.timers.add()  # while it runs, what was last said is not cut off
        self._losers_in = live.timers.add(self._after_the_race)
        self._standing = self._how_things_stand()
        if not (self._log or position.cards_played):
            deal = "" if position.source.deals else Phrase.DEAL_AND_PLAY()
            start = Phrase.STARTS(name=self._names(position.turn)) if position.turn else ""
            stage.emit(Say(in_a_breath(deal, start)))

    def follow(self, news: News, first: list[Slap]) -> None:
        """`first` is whoever is first, or level, in the latest slap to be put to the table."""
        rulings = news.rulings
        for ruling in rulings:
            if ruling.kind is RulingKind.SLAP_WON and not ruling.only_first:
                self._won(ruling)
        if first != self._first:
            self._first = first
            self._first_in(first)
        for ruling in rulings:
            if ruling.only_first:
                self._only_first(ruling, after_a_penalty=ruling is not rulings[0])
            else:
                self._ruled(ruling, name_follows=rulings[-1].only_first)
        self._was_asking = self._live.game.question is not None
        card = self._card_to_call() if news.card_played else ""
        self._say(card, spared=False)
        self._challenge(news, waits=bool(card))

    def say_how_things_stand(self) -> None:
        before, self._standing = self._standing, self._how_things_stand()
        for fact in self._standing:
            if fact not in before:
                self._say(fact.wording, waits=fact.waits, headline=fact.headline)

    # Slaps

    def _won(self, win: Ruling) -> None:
        reason = PATTERNS[win.patterns[0]].call if win.patterns else Phrase.GOOD_SLAP()
        self._margin_is_due |= not self._was_asking
        self._has_won = True
        self._call(in_a_breath(self._names(*(win.level if win.unsettled else [win.seat])), reason))

    def _only_first(self, win: Ruling, *, after_a_penalty: bool) -> None:
        who = self._names(*win.level)
        words: Wording = Phrase.FIRST(name=who)
        if win.tied:
            words = in_a_breath(who, Phrase.DEAD_HEAT(), Phrase.TIE_BREAK())
        self._margin_is_due, self._has_won = not (win.tied or after_a_penalty), True
        if after_a_penalty:
            self._say(words, waits=True, headline=True)
        else:
            self._call(words)

    def _first_in(self, first: Sequence[Slap]) -> None:
        question = self._live.game.question
        asks = question and not question.dead_heat
        self._margin_is_due, self._has_won = True, False
        who = self._names(*(slap.seat for slap in first))
        self._call(in_a_breath(who, Phrase.WAS_IT_GOOD()) if asks else who)

    def _after_the_race(self) -> None:
        wins = (ruling for ruling in reversed(self._log) if ruling.kind is RulingKind.SLAP_WON)
        margin: Wording = ""
        count: Wording = ""
        if self._live.named and (question := self._live.game.question):
            margin = self._margin_among(question.slaps)
        elif self._has_won and (win := next(wins, None)):
            count = self._count(win.seat)
            if win.losers and (win.tied or win.measured(win.losers[0])):
                margin = _margin(0 if win.tied else win.losers[0].by_us, win.resolution_us)
        for words in margin if self._margin_is_due else "", count:
            self._say(words, waits=True)
        self._margin_is_due = False

    def _margin_among(self, slaps: Sequence[Slap]) -> Wording:
        if len(slaps) == 1:
            return ""
        first, *level = self._live.named
        rest = (behind(self._live.position, slap, first) for slap in slaps if slap != first)
        second = min(rest, key=lambda loser: loser.by_us)
        if not level and second.by_us != second.us - first.us:  # a handicap made the margin
            return ""
        by_us = 0 if level else second.by_us
        resolution_us = self._live.game.setup.resolution_us
        return _margin(by_us, max(resolution_us, *(slap.resolution_us for slap in slaps)))

    # Other news

    def _ruled(self, ruling: Ruling, *, name_follows: bool) -> None:
        who = "" if ruling.guessed else self._names(ruling.seat)
        if ruling.kind is RulingKind.SLAP_WRONG:
            phrase = Phrase.WRONG_SLAP_PAYS if ruling.cards else Phrase.WRONG_SLAP
            # With names only, a second name would sound like the first slapper's.
            alone = not (self._spared.running or name_follows)
            self._say(phrase(name=who, count=ruling.cards), headline=alone)
        elif ruling.kind in (RulingKind.PILE_CLAIMED, RulingKind.PILE_GIVEN) and who:
            self._say(Phrase.TAKES_THE_PILE(name=who), headline=True)
            self._say(self._count(ruling.seat), waits=True)
        elif ruling.kind in _OF_A_PLAYER and who:
            self._say(_OF_A_PLAYER[ruling.kind](name=who))
        elif ruling.kind in _OF_THE_TABLE:
            self._margin_is_due = False
            self._losers_in.stop()
            self._say(_OF_THE_TABLE[ruling.kind]())

    def _card_to_call(self) -> Wording:
        """The top card, with its suit only if a suit can make a pattern."""
        position = self._live.position
        if not (self._stage.settings.calls_cards and position.pile.top) or self._live.game.question:
            return ""
        if (card := position.pile.top[-1]) is None:
            return Phrase.UNREAD_CARD()
        suited = "flush" in position.rules.for_source(position.source).patterns
        return card_name(card if suited else Card(card.rank))

    def _challenge(self, news: News, *, waits: bool) -> None:
        position = self._live.position
        turn, self._turn = self._turn, position.turn
        if not (news.card_played and position.challenge and position.turn) or position.turn_guessed:
            return
        left = position.challenge.flips_left
        if left == FLIPS_TO_ANSWER[position.challenge.rank] or position.turn != turn:
            self._say(_FLIPS[left](name=self._names(position.turn)), waits, spared=False)
        else:
            self._say(_MORE[left](), waits, spared=False)

    def _how_things_stand(self) -> list[Say]:
        """Each of these is said when it becomes true."""
        position, us = self._live.position, self._live.us
        if winners := position.winners:
            who = self._names(*winners)
            won = Phrase.SHARE_THE_WIN(names=who) if winners[1:] else Phrase.WINS(name=who)
            return [Say(won, headline=True)]
        counted = (seat for seat in position.still_in if seat not in position.counts_guessed)
        empty = (seat for seat in counted if not position.has_cards(seat))
        news = [Say(Phrase.HAS_NO_CARDS(name=self._names(seat)), waits=True) for seat in empty]
        left_us = None if position.ends_us is None else position.ends_us - us
        if position.last_pile or time_is_up(position, us):
            if left_us is not None and left_us <= 0:
                news.append(Say(Phrase.TIME_IS_UP()))
            if not position.counting:
                news.append(Say(Phrase.LAST_PILE(), waits=True))
        elif left_us is not None and left_us <= WARNING_US and position.rules.minutes != 1:
            news.append(Say(Phrase.ONE_MINUTE_LEFT(), waits=True))
        if position.doomed:
            news.append(Say(Phrase.MAY_BE_OUT(name=self._names(position.doomed[0])), waits=True))
        elif leaders := position.leaders:
            asked = Phrase.MAY_HAVE_WON(names=self._names(*leaders), count=len(leaders))
            news.append(Say(asked, waits=True))
        elif position.counting:
            news.append(Say(Phrase.COUNT_YOUR_CARDS(), waits=True))
        return news

    # Speaking

    def _call(self, words: Wording) -> None:
        """Name a first slapper, whatever else is being said."""
        self._spared.stop()
        self._say(words, headline=True)
        self._losers_in.start(AMNESTY_US)

    def _say(
        self, words: Wording, waits: bool = False, headline: bool = False, spared: bool = True
    ) -> None:
        waits = waits or self._spared.running
        if words:
            self._stage.emit(Say(words, waits, headline))
        if words and spared and not waits:
            self._spared.start(_NAME_US)

    def _names(self, *seats: int | None) -> Wording:
        return named(*filter(None, (badge(self._live.position, seat) for seat in seats)))

    def _count(self, seat: int | None) -> Wording:
        position = self._live.position
        cards = position[seat].cards if seat and position.has_seat(seat) else None
        if not cards or position.leaders or seat in position.counts_guessed:
            return ""
        return Phrase.HAS_CARDS(name=self._names(seat), count=cards)


def _margin(by_us: int, resolution_us: int) -> Wording:
    """A close margin, which claims no more than the buttons could measure."""
    if by_us <= 0:
        return Phrase.DEAD_HEAT()
    if by_us > _CLOSE_US:
        return ""
    if resolution_us >= 1000:
        ms = max(2, rounded_us(by_us, resolution_us) // 1000)
        return Phrase.WON_BY_ABOUT(count=ms)
    if by_us < _HAIR_US:
        return Phrase.WON_BY_A_HAIR()
    return Phrase.WON_BY(count=round(by_us / 1000))
