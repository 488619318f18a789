"""Which of a game's figures beat those on record."""

from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from referee.messages.story import Bests, Feat
from referee.messages.summary import Summary, Tally
from referee.rules.players import name_key
from referee.table.shared.times import margin
from referee.text.wording import Plural, Text, Wording

_FEATS: Final = (Feat.FASTEST_HAND, Feat.CLOSEST_WIN, Feat.BEST_HAND)


class NewRecord(NamedTuple):
    """A figure that beats everybody's on record or, if it is only `personal`, its owner's."""

    personal: bool
    feat: Feat
    value: int
    resolution: int  # the least by which it can be said to beat another
    tally: Tally

    @property
    def headline(self) -> Text:
        if self.personal:
            return Text("{name}'s best yet!", name=self.tally.name)
        return Text("A new record!")

    @property
    def detail(self) -> Text:
        detail = Text("{feat}: {figure}") if self.personal else Text("{feat}: {name}, {figure}")
        return detail.given(feat=self.feat.label, name=self.tally.name, figure=self._figure)

    @property
    def _figure(self) -> Wording:
        if self.feat is Feat.BEST_HAND:
            return Plural("{count} point", "{count} points", self.value)
        return margin(self.value, self.resolution)

    def beats(self, other: int | None) -> bool:
        return other is not None and self.value + self.resolution <= other


def new_records(bests: Bests, summary: Summary, names: Mapping[int, str]) -> list[NewRecord]:
    """The records that this game has set, the greatest first. A first figure breaks none.

    `names` has whose records each seat counts for.
    """
    found = (new for feat in _FEATS for new in _beating(bests, feat, summary, names))
    return sorted(found, key=lambda new: new.personal)


def _beating(
    bests: Bests, feat: Feat, summary: Summary, names: Mapping[int, str]
) -> Iterator[NewRecord]:
    standing = bests.get(feat, {})
    people = (tally for tally in summary.tallies if not (tally.computer or tally.guest))
    claims = [NewRecord(False, feat, *best, t) for t in people if (best := _best(feat, t))]
    for new in claims:
        leads = new.value == min(claim.value for claim in claims)
        own = standing.get(name_key(names[new.tally.seat]))
        if leads and new.beats(min(standing.values(), default=None)):
            yield new
        elif new.beats(own) and feat is not Feat.CLOSEST_WIN:  # a narrow win is not progress
            yield new._replace(personal=True)


def _best(feat: Feat, tally: Tally) -> tuple[int, int] | None:
    """A player's best figure in this game, and its resolution."""
    if feat is Feat.CLOSEST_WIN:
        return tally.closest
    if feat is Feat.BEST_HAND:
        return None if tally.best_hand is None else (tally.best_hand, 1)
    times = tally.reactions_us
    return (min(times), tally.reaction_resolution_us or 1) if times else None
