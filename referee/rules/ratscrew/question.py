"""A slap that the box cannot judge until the table tells it more."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Final

from referee.rules.cards import Card
from referee.rules.events import Event
from referee.rules.ratscrew.events import Landed, Slap
from referee.rules.ratscrew.patterns import PatternSearch, Sight, find
from referee.rules.ratscrew.pile import Pile
from referee.rules.ratscrew.position import Position
from referee.rules.ratscrew.race import Race
from referee.rules.ratscrew.rulings import Ruling

ORDER_US: Final = 3_000_000  # presses this soon after the first join the order behind it
ONE_QUESTION_US: Final = 1_000_000  # the same, in a game that does not keep the order
PATIENCE_US: Final = 30_000_000  # with no key for this long, a question lapses
# Where silence is an answer the box waits less, since the key may have been a stray one.
KEYING_PATIENCE_US: Final = 15_000_000
BRIEF_PATIENCE_US: Final = 6_000_000
MOVED_ON_CARDS: Final = 3  # a question also lapses when this many more cards land


class Phase(Enum):
    """What a question is waiting for."""

    CATCHING_UP = auto()  # the caller, to confirm the top card
    CARDS = auto()  # the cards that decide the slap, or the table's verdict
    VERDICT = auto()  # good or bad, since cards will not settle it
    DEAD_HEAT = auto()  # whose a good slap was


class Silence(Enum):
    """What comes of a question that nobody answers."""

    LAPSES = auto()
    WAITS = auto()  # the table opened it, and only the table closes it
    GOOD = auto()  # only on old tapes


@dataclass(slots=True)
class Question:
    """An open question about a slap, with its answers so far and the events that wait for it."""

    first: Slap
    order_ends_us: int
    lapses_us: int
    phase: Phase = Phase.CARDS
    silence: Silence = Silence.LAPSES
    held: list[Event] = field(default_factory=list)  # what has happened since, in order
    answers: list[Card | None] = field(default_factory=list)  # None: the pile goes no deeper
    confirmed: bool = False  # the caller has vouched for the cards in view
    caught_up: int = 0  # how many cards the caller has keyed since the slap
    dead_heat: Race | None = None  # the race that the table must settle
    keyed_us: int | None = None  # when the table last keyed a part of its answer
    disputed: bool = False  # on an old tape: it was called bad, and who pays is not known yet
    waiting: list[Slap] = field(default_factory=list)  # late presses, made during the keying
    counted_on: Pile | None = None  # the pile as it was, if the slap has been counted as good

    @property
    def slaps(self) -> list[Slap]:
        """Each player's first press on the pile in question."""
        slaps = dict(self.dead_heat.slaps) if self.dead_heat else {self.first.seat: self.first}
        for event in self.held:
            if isinstance(event, Landed):
                break
            if isinstance(event, Slap):
                slaps.setdefault(event.seat, event)
        return list(slaps.values())

    def presses(self, position: Position) -> list[Slap]:
        """The presses to list, in time order. A second one counts if a card may have come."""
        firsts = self.slaps
        if position.source.timed:
            return firsts
        later = (e for e in self.held if isinstance(e, Slap) and not (e.drummed or e in firsts))
        return sorted((*firsts, *later), key=lambda slap: slap.us)

    @property
    def after_next_card(self) -> list[Event]:
        """The held events, without the presses that an answer settles."""
        cards = (at for at, event in enumerate(self.held) if isinstance(event, Landed))
        cut = next(cards, len(self.held))
        return [e for at, e in enumerate(self.held) if at >= cut or not isinstance(e, Slap)]

    def takes(self, event: Event, position: Position) -> bool:
        """Whether the event can wait for the answer, or shows that play has moved on."""
        if isinstance(event, Slap):
            same_pile = position.source.timed and not any(isinstance(e, Landed) for e in self.held)
            return same_pile or event.us <= self.order_ends_us
        return sum(isinstance(held, Landed) for held in (*self.held, event)) < MOVED_ON_CARDS

    def keyed(self, us: int) -> None:
        """Note that the table is answering, and give it time to go on."""
        brief_us = BRIEF_PATIENCE_US if self.disputed or not self.answers else KEYING_PATIENCE_US
        self.keyed_us = us
        self.lapses_us = us + (brief_us if self.silence is Silence.GOOD else PATIENCE_US)

    def queue(self, slap: Slap, position: Position) -> None:
        """Keep a press for after the answer. If it is late, and no card came, it costs nothing."""
        in_time = slap.us <= self.order_ends_us or position.source.timed
        (self.held if in_time else self.waiting).append(slap)

    def take_back(self, us: int) -> None:
        """Take back the last part of an answer that was begun."""
        if self.disputed:
            self.disputed = False
        else:
            self.answers.pop()
        if self.silence is Silence.GOOD:
            self.keyed(us)

    def pile(self, position: Position) -> Pile:
        return position.pile if self.counted_on is None else self.counted_on

    def sight(self, position: Position) -> Sight:
        """The pile, with the answers so far. What the box saw of a partial one may be stale."""
        pile = self.pile(position)
        sight = Sight((), deeper=True) if pile.partial and not self.confirmed else pile.sight
        for card in self.answers:
            wanted = find(sight, position.rules.patterns).wants
            if card is None:
                sight = _whole(sight, penalised=bool(pile.penalties and sight.deeper))
            elif wanted is not None:
                sight = sight.knowing(wanted, card)
        return sight

    def finding(self, position: Position) -> PatternSearch:
        return find(self.sight(position), position.rules.patterns)


def slaps_of(win: Ruling) -> list[Slap]:
    """The presses on a pile that was won, in the order in which they were made."""
    presses = [(win.us, win.seat), *((loser.us, loser.seat) for loser in win.behind)]
    return [Slap(us, seat, win.resolution_us) for us, seat in sorted(presses) if seat]


def slaps_behind(win: Ruling) -> list[Slap]:
    """The same, without the winning press."""
    presses = sorted(win.behind, key=lambda press: press.us)
    # One roughly timed press must not make a dead heat of the others when they race again.
    return [
        Slap(p.us, p.seat, p.resolution_us if win.unseen else win.resolution_us) for p in presses
    ]


def _whole(sight: Sight, *, penalised: bool) -> Sight:
    """The sight of a pile that was keyed in full. Its bottom is unknown if it has a penalty."""
    return Sight(sight.top, bottom=None if penalised else sight.top[0])
