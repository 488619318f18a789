"""Rulings: what the referee decided, and why, as plain data."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Final, NamedTuple

from referee.rules.ratscrew.patterns import Sight

RACE_US: Final = 1_000_000  # a slap is a race if another player presses this close to it


class RulingKind(StrEnum):
    """What a ruling is about."""

    SLAP_WON = "slap-won"
    SLAP_WRONG = "slap-wrong"
    SLAP_FORGIVEN = "slap-forgiven"
    SLAP_LAPSED = "slap-lapsed"
    ELIMINATED = "eliminated"
    PILE_CLAIMED = "pile-claimed"
    # Rulings that the table asked for
    UNDONE = "undone"
    REDONE = "redone"
    PILE_GIVEN = "pile-given"
    CARDS_CORRECTED = "cards-corrected"
    COUNT_CORRECTED = "count-corrected"
    TURN_CORRECTED = "turn-corrected"
    JOINED = "joined"
    LEFT = "left"
    RENAMED = "renamed"
    RESEATED = "reseated"
    HANDICAP_CHANGED = "handicap-changed"
    RULES_CHANGED = "rules-changed"
    SOURCE_CHOSEN = "source-chosen"
    CLOCK_STARTED = "clock-started"
    ENDED = "ended"
    REPRIEVED = "reprieved"


class Behind(NamedTuple):
    """A press that came after the winning one, and by how much."""

    seat: int
    by_us: int  # handicaps included; below zero only in a dead heat
    us: int  # the press's own time
    resolution_us: int = 1


@dataclass(frozen=True, slots=True)
class Ruling:
    """One decision of the referee, with the evidence for it."""

    us: int
    kind: RulingKind
    seat: int | None = None
    cards: int | None = None  # won, paid, counted or to take back; None where the box does not know
    patterns: tuple[str, ...] = ()  # none for a slap that the table called good
    sight: Sight = field(default=Sight(()))  # what the slap was judged on
    card_us: int | None = None  # when the top card landed, if the box knows
    behind: tuple[Behind, ...] = ()
    tied: int = 0  # how many of `behind`, from the first, were in a dead heat with the winner
    doubtful: bool = False  # a close race in which the kernel lost an edge
    resolution_us: int = 1
    undid: "Ruling | None" = None  # what was undone, or for a redo what had been
    handicap_us: int = 0  # the winning slap's, or the new one
    undisputed: bool = False  # the slap stands because nobody said otherwise
    guessed: bool = False  # a pile was claimed, but a doubtful card hides by whom
    unseen: bool = False  # it was made in `ask`, and `behind` has every press, the winner's too

    @property
    def only_first(self) -> bool:
        """Whether the box knows that this slap was first, and nothing more."""
        return self.unseen and not self.patterns

    @property
    def unsettled(self) -> bool:
        """Whether this is a dead heat that is left to the table."""
        return self.unseen and self.tied > 0

    @property
    def level(self) -> tuple[int, ...]:
        """The winner, and anyone in a dead heat with them."""
        return (self.seat, *(press.seat for press in self.behind[: self.tied])) if self.seat else ()

    @property
    def losers(self) -> tuple[Behind, ...]:
        """Each other player's first press."""
        firsts: dict[int, Behind] = {}
        for press in self.behind:
            if press.seat != self.seat:
                firsts.setdefault(press.seat, press)
        return tuple(firsts.values())

    def measured(self, press: Behind) -> bool:
        """Whether the margin over this press is the real one, with no handicap in it."""
        return press.by_us == press.us - self.us

    @property
    def won_a_race(self) -> bool:
        gaps_us = (min(loser.by_us, abs(loser.us - self.us)) for loser in self.losers)
        return not self.unsettled and any(gap_us <= RACE_US for gap_us in gaps_us)


def races_won(rulings: Iterable[Ruling]) -> Counter[int]:
    """How many races each seat has won."""
    return Counter(ruling.seat for ruling in rulings if ruling.seat and ruling.won_a_race)
