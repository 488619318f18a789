"""The race between slaps on one pile, and who wins it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from referee.rules.events import Event
from referee.rules.ratscrew.events import Slap
from referee.rules.ratscrew.patterns import Sight
from referee.rules.ratscrew.position import Position
from referee.rules.ratscrew.rulings import Behind


def race_time_us(position: Position, slap: Slap) -> int:
    """A slap's time with its player's handicap, which counts only for the order."""
    return slap.us + position[slap.seat].handicap_us


def behind(position: Position, slap: Slap, winner: Slap) -> Behind:
    by_us = race_time_us(position, slap) - race_time_us(position, winner)
    return Behind(slap.seat, by_us, slap.us, slap.resolution_us)


@dataclass(slots=True)
class Race:
    """The slaps that compete for one pile.

    The first correct slap opens the race, and the position stands still until it closes.
    """

    position: Position
    sight: Sight
    patterns: tuple[str, ...]
    resolution_us: int
    slaps: dict[int, Slap] = field(default_factory=dict)
    held: list[Event] = field(default_factory=list)  # real cards that landed meanwhile
    order: list[Slap] = field(default_factory=list)  # with handicaps
    closes_us: int = 0  # the first moment at which nobody could still beat or tie the leader
    order_ends_us: int | None = None  # presses until then were for this pile, however late
    undisputed: bool = False
    unseen: bool = False  # the box knows no card, and only names who was first

    def join(self, slap: Slap) -> None:
        self.slaps.setdefault(slap.seat, slap)
        self.resolution_us = max(self.resolution_us, slap.resolution_us)
        position = self.position
        self.order = sorted(self.slaps.values(), key=partial(race_time_us, position))
        last_tie_us = race_time_us(position, self.order[0]) + self.dead_heat_us
        self.closes_us = max(
            self.slaps[seat].us
            if seat in self.slaps
            else last_tie_us - position[seat].handicap_us + 1
            for seat in position.still_in
        )

    @property
    def dead_heat_us(self) -> int:
        return self.position.rules.dead_heat_for(self.resolution_us)

    @property
    def held_open(self) -> bool:
        """Whether a handicap keeps it open for longer than a dead heat would."""
        return self.closes_us > min(slap.us for slap in self.order) + self.dead_heat_us + 1

    @property
    def tied(self) -> list[int]:
        """The leader, and anyone in a dead heat with them."""
        order = self.order
        margins = (behind(self.position, slap, order[0]) for slap in order)
        return [margin.seat for margin in margins if margin.by_us <= self.dead_heat_us]

    @property
    def winner(self) -> int | None:
        """The winner, or None for a dead heat that the box knows too little to settle."""
        tied, position = self.tied, self.position
        if len(tied) == 1 or self.unseen:
            return tied[0]
        uncounted = (
            position[seat].cards is None or seat in position.counts_guessed for seat in tied
        )
        if position.pile.player is None or any(uncounted):
            return None
        clockwise = (seat for seat in position.clockwise(position.pile.player) if seat in tied)
        return min(clockwise, key=lambda seat: position[seat].cards or 0)


def race_among(position: Position, slaps: Iterable[Slap], resolution_us: int) -> Race:
    """The race that these presses make, as far as it has got. They are in time order."""
    race = Race(position, Sight(()), (), resolution_us)
    for slap in slaps:
        # A press after the race has closed ties with nobody, however roughly it was timed.
        if not race.slaps or slap.us < race.closes_us:
            race.join(slap)
    return race
