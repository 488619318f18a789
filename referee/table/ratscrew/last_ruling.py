"""How long the last ruling stays on the screen."""

from dataclasses import replace
from itertools import islice
from typing import Final

from referee.messages.views import Banner
from referee.rules.ratscrew.question import ORDER_US, Silence
from referee.rules.ratscrew.rulings import Ruling, RulingKind
from referee.table.ratscrew.live import LiveRatScrew, News
from referee.table.ratscrew.words import latest_banner, line
from referee.text.wording import Text, Wording

_FADES_AFTER_CARDS: Final = 2
_GOES_AFTER_CARDS: Final = 4
_FADES_AFTER_US: Final = 10_000_000  # where the box sees no cards
_FILLS_FOR_US: Final = ORDER_US + 2_000_000  # so that the last press to be listed can be read
_BEFORE_US: Final = 30_000_000  # a slap longer ago than this is not being argued about
_OF_SLAPS: Final = (RulingKind.SLAP_WON, RulingKind.SLAP_WRONG, RulingKind.SLAP_LAPSED)


class LastRuling:
    """The last ruling's banner, which fades as play moves on, and the slap before it."""

    def __init__(self, live: LiveRatScrew) -> None:
        self._live, self._log = live, live.game.umpire.log
        self._made_on = live.position.cards_played
        self._fills, self._fresh = live.timer(), live.timer()
        self._fresh.start(_FADES_AFTER_US)

    def follow(self, news: News) -> None:
        if not news.ruled:
            return
        self._made_on = self._live.position.cards_played
        self._fresh.start(_FADES_AFTER_US)
        self.dismiss()
        if news.rulings[-1].only_first:
            self._fills.start(_FILLS_FOR_US)

    @property
    def filling(self) -> Ruling | None:
        """The first press in `ask`, while its player's name still fills the screen."""
        return self._log.rulings[-1] if self._fills.running else None

    def dismiss(self) -> None:
        self._fills.stop()

    def banner(self) -> Banner | None:
        position = self._live.position
        cards = position.cards_played - self._made_on
        if not self._log.rulings or (cards >= _GOES_AFTER_CARDS and not position.winners):
            return None
        stale = not (position.source.follows_play or self._fresh.running)
        banner = latest_banner(self._log, position)
        return replace(banner, faded=True) if stale or cards >= _FADES_AFTER_CARDS else banner

    def before(self) -> Wording:
        """The slap before the one that is shown, in case this one is only a stray press."""
        question, position = self._live.game.question, self._live.position
        rulings = [r for r in islice(reversed(self._log), 16) if r.kind in _OF_SLAPS]
        if question and question.silence is Silence.WAITS:
            return ""
        if question:
            shown_us = question.first.us
        elif rulings and rulings[0] is self._log.rulings[-1] and not position.source.follows_play:
            shown_us = min((rulings[0].us, *(loser.us for loser in rulings[0].behind)))
        else:
            return ""
        # In `ask`, wrong slaps that are this close were one question.
        apart_us = 1 if question or rulings[0].kind is not RulingKind.SLAP_WRONG else ORDER_US
        earlier = next((r for r in rulings if apart_us <= shown_us - r.us <= _BEFORE_US), None)
        if earlier is None:
            return ""
        brief = replace(earlier, behind=earlier.losers[: max(1, earlier.tied)])
        return Text("Before that, {ruling}", ruling=line(brief, position))
