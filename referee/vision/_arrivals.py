"""Cards that have come into view and are not in the pile, each followed from frame to frame."""

from referee.vision._sightings import Sighting, same_place

_WATCHED_US = 60_000  # three frames, or two on a computer that drops some


class Arrival:
    def __init__(self, us: int, seen: Sighting) -> None:
        self.since_us = us
        self.seen = [(us, seen)]
        self.beneath = False  # it showed while the top card lay untouched, as a penalty card does
        self.overdue = False  # it has been there too long to hold rulings back

    @property
    def set_aside(self) -> bool:
        return self.beneath or self.overdue

    @property
    def last_us(self) -> int:
        return self.seen[-1][0]

    @property
    def last(self) -> Sighting:
        return self.seen[-1][1]

    @property
    def best(self) -> Sighting:
        """The best recent reading, where the card now lies."""
        recent = (seen for _, seen in reversed(self.seen[-6:]))
        best = max(recent, key=lambda seen: (bool(seen.outline), seen.sure, bool(seen.card.suit)))
        if self.near(best, 0.1):
            return best
        return self.last._replace(ranks=best.ranks, suits=best.suits)

    @property
    def sure(self) -> bool:
        return sum(seen.sure for _, seen in self.seen) >= 2

    @property
    def at_rest(self) -> bool:
        if self.last_us - self.since_us < _WATCHED_US:
            return False
        # One corner that stays is not enough: it may be an old card's, taken for this one's.
        now, before = self.last.corners, self.seen[-2][1].corners
        stayed = sum(any(same_place(a, b, 0.12) for b in before) for a in now)
        return stayed >= min(len(now), len(before), 2)

    @property
    def read_us(self) -> int:
        """When it was first read close to where it now lies."""
        here = (us for us, seen in self.seen if self.near(seen, 0.8))
        # One that was set aside may have begun as a misreading of what lay there before.
        return self.last_us if self.set_aside else min(here)

    def near(self, seen: Sighting, within: float) -> bool:
        return any(same_place(a, b, within) for a in self.last.corners for b in seen.corners)

    def takes(self, us: int, seen: Sighting) -> bool:
        """Add the sighting, if it is of this card."""
        if not (self.last.rank is seen.rank and self.last_us < us and self.near(seen, 1)):
            return False
        # A half-covered corner is often misread, and the card that it was taken for may land on it.
        if self.set_aside and seen.outline and not self._was(seen):
            return False
        self.seen = [*self.seen[-30:], (us, seen)]
        return True

    def _was(self, seen: Sighting) -> bool:
        return self.last.card == seen.card and self.near(seen, 0.25)
