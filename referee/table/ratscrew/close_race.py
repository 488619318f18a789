"""A close race's photo finish, which shows by itself beside the ruling while play goes on."""

from collections.abc import Sequence
from typing import Final

from referee.messages.views import Badge, Runner
from referee.rules.ratscrew.rulings import Behind, RulingKind
from referee.table.ratscrew.live import LiveRatScrew, News
from referee.table.shared.times import brief_margin
from referee.text.wording import Term, Text

CLOSE_US: Final = 30_000
_SHOWN_US: Final = 4_000_000
_MOST_RUNNERS: Final = 3


class CloseRace:
    """The last race, for as long as it is shown."""

    def __init__(self, live: LiveRatScrew) -> None:
        self._live, self._log = live, live.game.umpire.log.rulings
        self._shows = live.timer()

    def follow(self, news: News) -> None:
        if news.ruled:
            self._shows.start(_SHOWN_US)

    def runners(self) -> tuple[Runner, ...]:
        """The winner and those just behind, or nobody if there is no close race to show."""
        if self._live.game.question or self._live.open_race or not self._shows.running:
            return ()
        win = self._log[-1]
        if win.kind is not RulingKind.SLAP_WON or win.doubtful or win.unsettled or not win.seat:
            return ()
        return self._runners(win.seat, win.losers, win.tied, win.resolution_us)

    def _runners(
        self, first: int, losers: Sequence[Behind], tied: int, resolution_us: int
    ) -> tuple[Runner, ...]:
        position = self._live.position
        resolution_us = max(resolution_us, self._live.game.setup.resolution_us)
        level = 0.0, Text("dead heat")
        places = {first: level if tied else (0.0, Term("place in a race", "first"))}
        for place, (seat, by_us, *_) in enumerate(losers):
            if place < tied:
                places.setdefault(seat, level)
            elif 0 < by_us <= CLOSE_US:
                remark = Text("+{time}", time=brief_margin(by_us, resolution_us))
                places.setdefault(seat, (by_us / CLOSE_US, remark))
        runners = [
            Runner(Badge(position[seat].button, position[seat].name), *place)
            for seat, place in places.items()
        ]
        return tuple(runners[:_MOST_RUNNERS]) if len(runners) > 1 else ()
