"""A close race's photo finish, which shows by itself beside the ruling while play goes on."""

from collections.abc import Sequence
from typing import Final

from referee.messages.views import Badge, Runner
from referee.rules.ratscrew.question import Question
from referee.rules.ratscrew.race import behind
from referee.rules.ratscrew.rulings import Behind, RulingKind
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.shared.times import brief_margin
from referee.text.language import english

CLOSE_US: Final = 30_000
_SHOWN_US: Final = 4_000_000
_MOST_RUNNERS: Final = 3


class CloseRace:
    """The watcher for close races. All but a count of the rulings waits for the view."""

    def __init__(self, live: LiveRatScrew) -> None:
        self._live, self._log = live, live.game.umpire.log.rulings
        self._seen, self._until_us = len(self._log), live.us

    def run(self) -> None:
        if len(self._log) != self._seen:
            self._seen, self._until_us = len(self._log), self._live.us + _SHOWN_US

    @property
    def deadline_us(self) -> int | None:
        return self._live.clock.box_us(self._until_us if self._live.us < self._until_us else None)

    def runners(self) -> tuple[Runner, ...]:
        """The winner and those just behind, or nobody if there is no close race to show."""
        if question := self._live.game.question:
            return self._before_the_ruling(question)
        if self._live.us >= self._until_us:
            return ()
        win = self._log[-1]
        if win.kind is not RulingKind.SLAP_WON or win.doubtful or not win.seat:
            return ()
        return self._runners(win.seat, win.behind, win.tied, win.resolution_us)

    def _before_the_ruling(self, question: Question) -> tuple[Runner, ...]:
        live = self._live
        (first, *level), rest = live.order(question.slaps)
        losers = [behind(live.position, slap, first) for slap in (*level, *rest)]
        resolution_us = max(slap.resolution_us for slap in question.slaps)
        return self._runners(first.seat, losers, len(level), resolution_us)

    def _runners(
        self, first: int, losers: Sequence[Behind], tied: int, resolution_us: int
    ) -> tuple[Runner, ...]:
        position = self._live.position
        resolution_us = max(resolution_us, self._live.game.setup.resolution_us)
        places = {first: (0.0, "dead heat" if tied else "first")}
        for place, (seat, by_us, _) in enumerate(losers):
            if place < tied:
                places.setdefault(seat, (0.0, "dead heat"))
            elif 0 < by_us <= CLOSE_US:
                places.setdefault(seat, (by_us / CLOSE_US, f"+{_brief(by_us, resolution_us)}"))
        runners = [
            Runner(Badge(position[seat].button, position[seat].name), *place)
            for seat, place in places.items()
        ]
        return tuple(runners[:_MOST_RUNNERS]) if len(runners) > 1 else ()


def _brief(us: int, resolution_us: int) -> str:
    return english(brief_margin(us, resolution_us))
