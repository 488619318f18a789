"""What the box may have wrong about a real pile, as the other accounts that could be true.

An account is one way in which the pile may lie: with or without a card that may have been missed,
with or without a card that may be a phantom, and so on. A slap is ruled on only if every account
gives it the same verdict.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Final, NamedTuple

from referee.rules.cards import Card
from referee.rules.ratscrew.patterns import Sight, find

IN_VIEW: Final = 5
BARE: Final = Sight(())
ANYTHING: Final = Sight((), deeper=True)


class Verdict(Enum):
    """What one account makes of a slap."""

    GOOD = auto()
    WRONG = auto()
    NO_PILE = auto()
    UNKNOWN = auto()


class Earlier(NamedTuple):
    """An account without the latest cards, which may not have landed before `by_us`."""

    by_us: int
    sight: Sight


class Doubts(NamedTuple):
    """The doubts about one pile. With none, the box's own account is the only one."""

    others: frozenset[Sight] = frozenset()  # the other accounts of the played cards
    earlier: tuple[Earlier, ...] = ()
    gaps: tuple[int, ...] = ()  # a card may be missing on top of this many played cards
    miscounted: bool = False  # a card may be missing, or may never have been played
    bottom_unsure: bool = False  # a penalty may have been paid that the box did not charge

    def with_card(self, card: Card | None) -> "Doubts":
        if not self.others:
            return self
        return self._replace(others=frozenset(covered(sight, card) for sight in self.others))

    def allowing(self, accounts: Iterable[Sight]) -> "Doubts":
        return self._replace(others=self.others.union(accounts))

    def landing(self, by_us: int, before: Iterable[Earlier]) -> "Doubts":
        """These doubts, given a top card that had landed by then, as had every card under it."""
        return self._replace(earlier=tuple(Earlier(min(us, by_us), sight) for us, sight in before))

    def still_possible(self, us: int) -> list[Earlier]:
        return [earlier for earlier in self.earlier if us < earlier.by_us]


def covered(sight: Sight, card: Card | None) -> Sight:
    """An account with one more card played on it."""
    bottom = sight.bottom if sight.top or sight.deeper else card
    return Sight((*sight.top, card)[-IN_VIEW:], bottom, sight.deeper)


def verdict(sight: Sight, patterns: tuple[str, ...]) -> Verdict:
    found = find(sight, patterns)
    if found.patterns:
        return Verdict.GOOD
    if found.wants is not None:
        return Verdict.UNKNOWN
    return Verdict.WRONG if sight.top else Verdict.NO_PILE


def agree(accounts: Iterable[Sight], patterns: tuple[str, ...]) -> bool:
    """Whether a slap is good in every account, or wrong in every one."""
    return {verdict(sight, patterns) for sight in accounts} in ({Verdict.GOOD}, {Verdict.WRONG})
