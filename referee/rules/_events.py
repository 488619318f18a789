"""Everything that a game of Rat Screw can be told. `us` is game time; seats count from 1."""

from dataclasses import KW_ONLY, dataclass

from referee.rules._cards import Card
from referee.rules._house import CardSource


@dataclass(frozen=True, slots=True)
class Event:
    us: int
    _: KW_ONLY
    late_us: int = 0  # it happened this long before `us`, but came after a later event was used


@dataclass(frozen=True, slots=True)
class Tick(Event):
    """Time reached `us`. It lets a tape say that a clock ran out with nothing else happening."""


@dataclass(frozen=True, slots=True)
class Undo(Event):
    """Take back the last ruling or entry."""


# Buttons


@dataclass(frozen=True, slots=True)
class Edge(Event):
    seat: int
    resolution_us: int = 1
    doubtful: bool = False  # the kernel lost an edge about here


@dataclass(frozen=True, slots=True)
class Down(Edge):
    pass


@dataclass(frozen=True, slots=True)
class Up(Edge):
    pass


@dataclass(frozen=True, slots=True)
class Slap(Event):
    """A press, at the time of its first edge. It is worked out from edges, and is not taped."""

    seat: int
    resolution_us: int = 1


# Cards


@dataclass(frozen=True, slots=True)
class Flip(Event):
    """The box turned a card, and it reached the screen.

    The live box must draw the card before it knows of the last few milliseconds' slaps, so it
    says which `card` it drew `onto` how many. If a slap changed either, the flip does not count.
    """

    card: Card | None = None
    onto: int | None = None


@dataclass(frozen=True, slots=True)
class Landed(Event):
    """A real card showed on the pile. One that the box is not sure of decides no slap."""

    card: Card | None
    sure: bool = True
    tag: str | None = None  # what the reader read, by which it knows a repeat
    within_us: int = 0  # it may have landed up to this long after `us`


@dataclass(frozen=True, slots=True)
class Named(Event):
    """The top card, of which the box was not sure, has now been read."""

    card: Card


@dataclass(frozen=True, slots=True)
class Penalty(Event):
    """Names the oldest real penalty card in this pile that has no name yet."""

    card: Card


@dataclass(frozen=True, slots=True)
class SourceChanged(Event):
    source: CardSource


# The table's answers to a question about a slap


@dataclass(frozen=True, slots=True)
class Answer(Event):
    pass


@dataclass(frozen=True, slots=True)
class Keyed(Answer):
    """The card that the box asked for."""

    card: Card


@dataclass(frozen=True, slots=True)
class Confirm(Answer):
    """The box has every card: the caller has caught up, or the pile goes no deeper."""


@dataclass(frozen=True, slots=True)
class Good(Answer):
    seat: int | None = None  # who takes a dead heat


@dataclass(frozen=True, slots=True)
class Bad(Answer):
    alone: bool = False  # only the first slapper pays, and the question passes to the next


# The table outranks the box


@dataclass(frozen=True, slots=True)
class Correction(Event):
    pass


@dataclass(frozen=True, slots=True)
class Overturn(Correction):
    """The last slap ruling goes the other way."""


@dataclass(frozen=True, slots=True)
class Ok(Correction):
    """The table's word on an elimination or a win that rests on inferred counts."""

    agreed: bool = True


@dataclass(frozen=True, slots=True)
class TakeBack(Correction):
    depth: int = 0  # how many cards were played after it


@dataclass(frozen=True, slots=True)
class Change(Correction):
    card: Card
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Missed(Correction):
    card: Card
    depth: int = 0
    tag: str | None = None


@dataclass(frozen=True, slots=True)
class Give(Correction):
    seat: int


@dataclass(frozen=True, slots=True)
class Turn(Correction):
    seat: int


@dataclass(frozen=True, slots=True)
class Count(Correction):
    seat: int
    count: int | None  # None: they have cards, but nobody has counted them


@dataclass(frozen=True, slots=True)
class Join(Correction):
    """A latecomer takes the next seat number, and sits to the left of seat `after`."""

    name: str
    after: int | None = None
    button: int | None = None
    handicap_ms: int = 0


@dataclass(frozen=True, slots=True)
class Leave(Correction):
    seat: int


@dataclass(frozen=True, slots=True)
class End(Correction):
    """Most cards wins, once the pile in play is finished or `at_once`."""

    at_once: bool = False


@dataclass(frozen=True, slots=True)
class Winner(Correction):
    seat: int
