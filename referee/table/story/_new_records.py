"""Which of a game's figures beat those on record."""

from collections.abc import Callable, Iterator, Mapping
from typing import Final, NamedTuple

from referee._wording import counted
from referee.messages._story import Bests, Feat
from referee.messages._summary import Summary, Tally
from referee.rules._players import name_key
from referee.table.ratscrew._words import margin

_FIGURES: Final[dict[Feat, Callable[[Tally], int | None]]] = {
    Feat.FASTEST_HAND: lambda tally: min(tally.reactions_us, default=None),
    Feat.CLOSEST_WIN: lambda tally: tally.closest.us if tally.closest else None,
    Feat.BEST_HAND: lambda tally: tally.best_hand,
}


class NewRecord(NamedTuple):
    """A figure that beats everybody's on record or, if it is only `personal`, its owner's."""

    personal: bool
    feat: Feat
    value: int
    tally: Tally

    @property
    def headline(self) -> str:
        return f"{self.tally.name}'s best yet!" if self.personal else "A new record!"

    @property
    def detail(self) -> str:
        who = "" if self.personal else f"{self.tally.name}, "
        return f"{self.feat.label}: {who}{self._figure}"

    @property
    def _figure(self) -> str:
        if self.feat is Feat.BEST_HAND:
            return counted(self.value, "point")
        if self.feat is Feat.CLOSEST_WIN and self.tally.closest:
            return margin(*self.tally.closest)
        return margin(self.value, self.tally.reaction_resolution_us or 1)


def new_records(bests: Bests, summary: Summary, names: Mapping[int, str]) -> list[NewRecord]:
    """The records that this game has set, the greatest first. A first figure breaks none.

    `names` has whose records each seat counts for.
    """
    found = (new for feat in _FIGURES for new in _beating(bests, feat, summary, names))
    return sorted(found, key=lambda new: new.personal)


def _beating(
    bests: Bests, feat: Feat, summary: Summary, names: Mapping[int, str]
) -> Iterator[NewRecord]:
    standing = bests.get(feat, {})
    people = (tally for tally in summary.tallies if not tally.computer)
    figures = [(value, t) for t in people if (value := _FIGURES[feat](t)) is not None]
    for value, tally in figures:
        leads = value == min(value for value, _ in figures)
        own = standing.get(name_key(names[tally.seat]), value)
        if leads and value < min(standing.values(), default=value):
            yield NewRecord(False, feat, value, tally)
        elif value < own and feat is not Feat.CLOSEST_WIN:  # a narrow win is luck, not progress
            yield NewRecord(True, feat, value, tally)
