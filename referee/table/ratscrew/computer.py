"""Computer players. They see what the table sees, and slap with a person's timing and mistakes."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Final, NamedTuple

from referee.rules.cards import Rank
from referee.rules.ratscrew.patterns import PATTERNS, Sight, find
from referee.rules.ratscrew.skill import LEVELS
from referee.timing.in_order import InOrder

_NO_STOPPING_US: Final = 200_000  # this close to the button, a hand cannot be called back
_HOLD_US: Final = (70_000, 140_000)
_BOUNCE_US: Final = (40, 400)


class Press(NamedTuple):
    """One edge of a computer player's button."""

    us: int
    who: int
    closed: bool


class Computers:
    """The computer players' eyes and hands: they see each pile, and plan their presses."""

    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._plans_us: dict[int, int] = {}
        self._edges: InOrder[Press] = InOrder()

    @property
    def next_us(self) -> int | None:
        times_us = (*self._plans_us.values(), self._edges.next_us)
        return min((us for us in times_us if us is not None), default=None)

    def see(
        self, us: int, sight: Sight, patterns: tuple[str, ...], levels: Mapping[int, str]
    ) -> None:
        """Plan the slaps on a pile that has changed. `levels` has the players still in."""
        self._plans_us = {w: at for w, at in self._plans_us.items() if at - us < _NO_STOPPING_US}
        if not sight.top:
            return
        showing = find(sight, patterns).patterns
        difficulty = min((PATTERNS[name].difficulty for name in showing), default=1.0)
        for who, level in levels.items():
            skill = LEVELS[level]
            odds = 1 - skill.misses * difficulty**2 if showing else skill.twitches * _tempts(sight)
            if who not in self._plans_us and self._chance.random() < odds:
                spread = self._chance.lognormvariate(0, 0.18)  # people have a long slow tail
                self._plans_us[who] = us + round(skill.reaction_ms * 1000 * difficulty * spread)

    def through(self, us: int) -> Iterator[Press]:
        """The edges of their buttons up to a time, bounce and all."""
        for who in [who for who, at_us in self._plans_us.items() if at_us <= us]:
            self._slap(who, self._plans_us.pop(who))
        return (press for _, press in self._edges.through(us))

    def _slap(self, who: int, us: int) -> None:
        for closed in (True, *(False, True) * self._chance.randint(0, 2)):
            self._edges.add(us, Press(us, who, closed))
            us += self._chance.randint(*_BOUNCE_US)
        us += self._chance.randint(*_HOLD_US)
        self._edges.add(us, Press(us, who, closed=False))


def _tempts(sight: Sight) -> bool:
    """Whether the top two cards look like a double at a glance: two courts, or close ranks."""
    ranks = [card.rank for card in sight.top[-2:] if card]
    return len(ranks) == 2 and (min(ranks) >= Rank.JACK or abs(ranks[0] - ranks[1]) <= 1)
