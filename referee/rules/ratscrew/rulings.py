"""Rulings: what the referee decided, and why, as plain data."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from referee.rules.ratscrew.patterns import Sight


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
    """A slap that lost a race, and by how much."""

    seat: int
    by_us: int  # handicaps included; below zero only in a dead heat
    us: int  # the press's own time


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
    undisputed: bool = False  # the slap was good because nobody said otherwise
    guessed: bool = False  # a pile was claimed, but a doubtful card hides by whom
