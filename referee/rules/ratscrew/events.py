"""What a game of Rat Screw can be told, besides `Undo`, `Redo` and `Tick`. Seats count from 1."""

from dataclasses import dataclass

from referee.rules.cards import Card
from referee.rules.events import Event
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import RatScrewRules

# Buttons


@dataclass(frozen=True, slots=True)
class Edge(Event):
    """One raw edge of a slap button, bounce and all."""

    seat: int
    resolution_us: int = 1
    doubtful: bool = False  # the kernel lost an edge about here


@dataclass(frozen=True, slots=True)
class Down(Edge):
    """A slap button's contact closing."""


@dataclass(frozen=True, slots=True)
class Up(Edge):
    """A slap button's contact opening."""


@dataclass(frozen=True, slots=True)
class Slap(Event):
    """A press, at the time of its first edge. It is worked out from edges, and is not taped."""

    seat: int
    resolution_us: int = 1
    drummed: bool = False  # it follows close on the same player's last press


@dataclass(frozen=True, slots=True)
class Pause(Event):
    """A break in play. Game time stands still, so the next press only seems to follow the last."""


@dataclass(frozen=True, slots=True)
class NameTheFirst(Event):
    """Word that a game from an older tape goes on as if its set-up had `names_the_first`."""


# Cards


@dataclass(frozen=True, slots=True)
class Flip(Event):
    """A card that the box turned, at the time when it reached the screen.

    The live box must draw the card before it knows of the last few milliseconds' slaps, so it
    says which `card` it drew `onto` how many. If a slap changed either, the flip does not count.
    """

    card: Card | None = None
    onto: int | None = None


@dataclass(frozen=True, slots=True)
class Landed(Event):
    """A real card showing on the pile. A card that the box is not sure of decides no slap."""

    card: Card | None
    sure: bool = True
    tag: str | None = None  # what the reader read, by which it knows a repeat
    within_us: int = 0  # it may have landed up to this long after `us`


@dataclass(frozen=True, slots=True)
class Named(Event):
    """The name of a top card that the box was not sure of, and has now read."""

    card: Card


@dataclass(frozen=True, slots=True)
class Penalty(Event):
    """The name of the oldest real penalty card in this pile that has no name yet."""

    card: Card


@dataclass(frozen=True, slots=True)
class Sighting(Event):
    """Something that the camera tells of the pile, other than a card being played."""


@dataclass(frozen=True, slots=True)
class MaybeMissed(Sighting):
    """A warning that one card may have landed on the pile unseen."""


@dataclass(frozen=True, slots=True)
class Bare(Sighting):
    """The table going bare."""


@dataclass(frozen=True, slots=True)
class Paid(Sighting):
    """The name of the pile's newest penalty card. One that is not sure causes no penalty."""

    card: Card
    sure: bool = True


@dataclass(frozen=True, slots=True)
class SourceChanged(Event):
    """A change of card source in mid-game, as when a reader is unplugged or comes back."""

    source: CardSource


# The table's answers to a question about a slap


@dataclass(frozen=True, slots=True)
class Answer(Event):
    """The table's answer to a question about a slap."""


@dataclass(frozen=True, slots=True)
class Check(Answer):
    """The table's wish to key the cards of the slap that `ask` has named."""


@dataclass(frozen=True, slots=True)
class Keyed(Answer):
    """The card that the box asked for."""

    card: Card


@dataclass(frozen=True, slots=True)
class Confirm(Answer):
    """The answer that the box has every card: the caller has caught up, or the pile ends here."""


@dataclass(frozen=True, slots=True)
class Good(Answer):
    """The answer that the slap was good."""

    seat: int | None = None  # who takes a dead heat


@dataclass(frozen=True, slots=True)
class Bad(Answer):
    """The answer that the slap was wrong."""

    alone: bool = False  # only the first slapper pays, and the question passes to the next


@dataclass(frozen=True, slots=True)
class Dispute(Answer):
    """The answer that the slap was wrong, with who pays still to come. Only old tapes have it."""


@dataclass(frozen=True, slots=True)
class Erase(Answer):
    """The answer that the caller miskeyed the top card. The question stays open."""


# The table's corrections, which outrank the box


@dataclass(frozen=True, slots=True)
class Correction(Event):
    """Something that the table declares, and the box accepts."""


@dataclass(frozen=True, slots=True)
class Overturn(Correction):
    """A reversal of the last slap ruling."""


@dataclass(frozen=True, slots=True)
class Ok(Correction):
    """The table's word on an elimination or a win that rests on inferred counts."""

    agreed: bool = True


@dataclass(frozen=True, slots=True)
class TakeBack(Correction):
    """The removal of a card that was never played."""

    depth: int = 0  # how many cards were played after it


@dataclass(frozen=True, slots=True)
class Change(Correction):
    """The right name for a card that was misread or miskeyed."""

    card: Card
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Missed(Correction):
    """A card that was played, but that the box missed."""

    card: Card
    depth: int = 0
    tag: str | None = None


@dataclass(frozen=True, slots=True)
class Give(Correction):
    """The gift of the pile to a player."""

    seat: int


@dataclass(frozen=True, slots=True)
class Turn(Correction):
    """The table's word on whose turn it is."""

    seat: int


@dataclass(frozen=True, slots=True)
class Count(Correction):
    """The table's word on how many cards a player holds."""

    seat: int
    count: int | None  # None: they have cards, but nobody has counted them


@dataclass(frozen=True, slots=True)
class Join(Correction):
    """A latecomer's arrival. They take the next seat number, and sit left of seat `after`."""

    name: str
    after: int | None = None
    button: int | None = None
    handicap_ms: int = 0


@dataclass(frozen=True, slots=True)
class Leave(Correction):
    """A player's leaving the game."""

    seat: int


@dataclass(frozen=True, slots=True)
class Rename(Correction):
    """The right name for the player in a seat, with the handicap that goes with it."""

    seat: int
    name: str
    handicap_ms: int | None = None  # None keeps the present one


@dataclass(frozen=True, slots=True)
class Reseat(Correction):
    """A player's move to another button. Whoever is there takes theirs."""

    seat: int
    button: int


@dataclass(frozen=True, slots=True)
class Handicap(Correction):
    """A new handicap for a player."""

    seat: int
    handicap_ms: int


@dataclass(frozen=True, slots=True)
class NewRules(Correction):
    """The house rules from now on. Handicaps stay with their players."""

    rules: RatScrewRules


@dataclass(frozen=True, slots=True)
class ChooseSource(Correction):
    """The table's choice of another source of real cards."""

    source: CardSource


@dataclass(frozen=True, slots=True)
class StartClock(Correction):
    """The table's word that the cards are dealt, and a timed game has begun."""


@dataclass(frozen=True, slots=True)
class End(Correction):
    """An early end. Most cards wins, once the pile in play is finished or `at_once`."""

    at_once: bool = False


@dataclass(frozen=True, slots=True)
class Winner(Correction):
    """The table's word on who has won."""

    seat: int
    overrules: bool = False  # it stands even if the game is already over


def seat_in(event: Event) -> int | None:
    """The seat to which an event refers, if it refers to one."""
    return event.after if isinstance(event, Join) else getattr(event, "seat", None)
