"""A ruling is data, with its reason."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from referee.rules._patterns import Sight


class Kind(StrEnum):
    SLAP_WON = "slap-won"
    SLAP_WRONG = "slap-wrong"
    SLAP_FORGIVEN = "slap-forgiven"
    SLAP_LAPSED = "slap-lapsed"
    ELIMINATED = "eliminated"
    PILE_CLAIMED = "pile-claimed"
    # The table's own doing
    UNDONE = "undone"
    PILE_GIVEN = "pile-given"
    CARDS_CORRECTED = "cards-corrected"
    COUNT_CORRECTED = "count-corrected"
    TURN_CORRECTED = "turn-corrected"
    JOINED = "joined"
    LEFT = "left"
    ENDED = "ended"
    REPRIEVED = "reprieved"


class Behind(NamedTuple):
    seat: int
    by_us: int  # handicaps included; below zero only in a dead heat
    us: int  # the press's own time


@dataclass(frozen=True, slots=True)
class Ruling:
    us: int
    kind: Kind
    seat: int | None = None
    cards: int | None = None  # won, paid, counted or to take back; None where the box does not know
    patterns: tuple[str, ...] = ()  # none for a slap that the table called good
    sight: Sight = field(default=Sight(()))  # what the slap was judged on
    card_us: int | None = None  # when the top card landed, if the box knows
    behind: tuple[Behind, ...] = ()
    tied: int = 0  # how many of `behind`, from the first, were in a dead heat with the winner
    doubtful: bool = False  # a close race in which the kernel lost an edge
    resolution_us: int = 1
    undid: "Ruling | None" = None
