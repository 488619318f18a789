"""Rat Screw between slaps: who holds what, turns, challenges, claim windows and the end.

A position makes no rulings and keeps no history. Its fields are all immutable, so a copy is cheap.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from operator import attrgetter
from typing import Any, Final, NamedTuple

from referee.rules.cards import Card, Rank
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.doubts import agree
from referee.rules.ratscrew.events import Landed
from referee.rules.ratscrew.house import RatScrewRules
from referee.rules.ratscrew.patterns import PatternSearch, find
from referee.rules.ratscrew.pile import Pile
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.rules.ratscrew.shared_list import SharedList

CLAIM_WINDOW_US: Final = 1_500_000
FLIPS_TO_ANSWER: Final = {Rank.JACK: 1, Rank.QUEEN: 2, Rank.KING: 3, Rank.ACE: 4}


class Player(NamedTuple):
    """One player's cards, counts and standing in the game."""

    name: str
    button: int
    cards: int | None  # None: they have cards, but the box does not know how many
    stack: SharedList[Card | None] = SharedList()  # only when the box deals
    handicap_us: int = 0
    computer: str | None = None
    piles: int = 0
    wrong_slaps: int = 0
    strikes: int = 0
    penalised_us: int | None = None
    penalised_on: int | None = None  # how many cards had been played at their last penalty
    out: bool = False
    gone: bool = False


class Challenge(NamedTuple):
    """A challenge in progress: who played the court card or ace, and who must answer it."""

    owner: int
    rank: Rank
    challenged: int
    flips_left: int


class Ending(Enum):
    """The reason why a game of Rat Screw ended."""

    EVERY_CARD = auto()
    LAST_ONE_IN = auto()
    MOST_CARDS = auto()
    DECLARED = auto()


@dataclass(slots=True)
class Position:
    """The state of a game at one moment: the players, the pile, the turn and any challenge."""

    rules: RatScrewRules
    source: CardSource
    chosen_source: CardSource  # `source` is `ask` while this one's device is away
    asks_ok: bool
    players: tuple[Player, ...]
    order: tuple[int, ...]  # the seats, clockwise
    pile: Pile = field(default=Pile())
    turn: int | None = None  # None in a claim window, and when the box does not know
    challenge: Challenge | None = None
    claim_us: int | None = None  # when the claim window runs out
    cards_played: int = 0
    played_unseen: bool = False  # some of the game was in `ask`, so nobody's piles are known
    picked_up: SharedList[str] = field(default=SharedList())  # the tags of the last pile to be won
    ends_us: int | None = None
    last_pile: bool = False
    counting: bool = False  # the last pile is finished, and most cards wins
    doomed: tuple[int, ...] = ()  # to be eliminated if the table agrees
    leaders: tuple[int, ...] = ()  # the winners, once `agreed`
    ending: Ending | None = None
    agreed: bool = False
    keeps_accounts: bool = False  # as in the set-up
    turn_guessed: bool = False
    counts_guessed: tuple[int, ...] = ()  # the seats whose counts rest on a guess

    @classmethod
    def dealt(cls, setup: RatScrewSetup) -> "Position":
        seats = tuple(range(1, len(setup.players) + 1))
        counts = tuple(map(len, setup.stacks)) or setup.counts or (None,) * len(seats)
        players = tuple(
            Player(
                setup.players[seat - 1],
                button=(setup.buttons or seats)[seat - 1],
                cards=counts[seat - 1],
                stack=SharedList(setup.stacks[seat - 1] if setup.stacks else ()),
                handicap_us=setup.rules.handicap_for(seat) * 1000,
                computer=setup.computers[seat - 1] if setup.computers else None,
            )
            for seat in seats
        )
        position = cls(setup.rules, setup.source, setup.source, setup.asks_ok, players, seats)
        position.keeps_accounts = setup.keeps_accounts
        position.turn = position.first_with_cards(setup.first)
        position.take_cards_from(setup.source)
        return position

    def copy(self) -> "Position":
        return Position(*_FIELDS(self))  # quicker than `replace`, and a lamp is waiting

    # Questions about the position

    def __getitem__(self, seat: int) -> Player:
        return self.players[seat - 1]

    def has_seat(self, seat: int | None) -> bool:
        """Whether there is such a seat. A latecomer's vanishes if their joining is undone."""
        return seat is not None and 1 <= seat <= len(self.players)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.leaders if self.agreed else ()

    @property
    def stopped(self) -> bool:
        return self.counting or self.agreed

    @property
    def still_in(self) -> list[int]:
        return [seat for seat in self.order if not self[seat].out]

    @property
    def present(self) -> list[int]:
        """The seats of all who have not left, clockwise."""
        return [seat for seat in self.order if not self[seat].gone]

    @property
    def presumes_good(self) -> bool:
        """On an old tape, whether a slap is good unless the table says that it is not."""
        return not self.source.follows_play and self.rules.undisputed == "good"

    @property
    def showing(self) -> PatternSearch:
        return find(self.pile.sight, self.rules.patterns)

    def in_doubt(self, us: int) -> bool:
        """Whether the pile has several accounts, and they do not settle a slap at this time."""
        accounts = self.pile.accounts(us)
        return len(accounts) > 1 and not agree(accounts, self.rules.patterns)

    @property
    def claim_waits(self) -> bool:
        """Whether a claim rests on cards that are in doubt, and waits for the pile to go."""
        in_doubt = self.claim_us is not None and self.pile.doubts.miscounted and not self.pile.gone
        return in_doubt and any(map(self.has_cards, self.order))

    @property
    def weighs_doubts(self) -> bool:
        return self.keeps_accounts and self.source.has_pictures

    @property
    def next_card(self) -> Card | None:
        """What a flip would turn now, if the box deals and may."""
        if not self.source.deals or self.turn is None or self.stopped:
            return None
        return self[self.turn].stack[0]

    @property
    def claimant(self) -> int:
        """Who gets the pile when the claim window runs out."""
        seat = self.challenge.owner if self.challenge else self.pile.player or self.order[0]
        return next(s for s in (seat, *self.clockwise(seat)) if not self[s].out)

    def clockwise(self, seat: int) -> Iterator[int]:
        """The seats in order, from this seat's left round to the seat itself."""
        at = self.order.index(seat) + 1
        return iter(self.order[at:] + self.order[:at])

    def has_cards(self, seat: int) -> bool:
        return self[seat].cards != 0

    def next_with_cards(self, seat: int) -> int | None:
        return next(filter(self.has_cards, self.clockwise(seat)), None)

    def first_with_cards(self, seat: int) -> int | None:
        return seat if self.has_cards(seat) else self.next_with_cards(seat)

    # Changes to the position

    def change(self, seat: int, **changes: Any) -> None:
        players = self.players
        self.players = (*players[: seat - 1], self[seat]._replace(**changes), *players[seat:])

    def start_clock(self, us: int) -> None:
        if self.ends_us is None and self.rules.minutes:
            self.ends_us = us + round(self.rules.minutes * 60_000_000)

    def take_cards_from(self, source: CardSource) -> None:
        self.source = source
        if not source.follows_play:  # play goes on unseen
            self.played_unseen = True
            self.pile = Pile(partial=not self.counting)
            self.turn = self.challenge = self.claim_us = None
            for seat in filter(self.has_cards, self.order):
                self.change(seat, cards=None)

    def play(self, landed: Landed) -> None:
        """Whoever is due puts a card on the pile. An unsure one is trusted only for challenges."""
        if self.claim_waits:
            self._play_on()
        us, card, seat = landed.us, landed.card, self.turn
        self.start_clock(us)
        if seat is None and self._may_have_been_claimed(us):
            self.pile = Pile(partial=True)
        self.cards_played += 1
        self.leaders = ()  # play has gone on, so the counts were wrong
        covers = self.rules.covered_grace_ms and self.showing != PatternSearch()
        pile = self._pile_with(landed)
        self.pile = pile._replace(
            tags=pile.tags.plus(landed.tag) if landed.tag else pile.tags,
            player=seat,
            landed_us=us if self.source.timed else None,
            covered_us=us if covers else pile.covered_us,
        )
        if seat is None:
            return
        self._draw(seat)
        if card and card.rank in FLIPS_TO_ANSWER:
            self._challenge(us, seat, card.rank)
        elif self.challenge is None:
            self._pass_turn(us, self.next_with_cards(seat))
        else:
            self.challenge = self.challenge._replace(flips_left=self.challenge.flips_left - 1)
            if self.challenge.flips_left:
                self.move_on_if_empty(us)
            else:
                self.open_claim(us)

    def penalise(self, us: int, seat: int) -> int:
        """Take a wrong slap's cards, or give a strike. Returns how many cards were paid."""
        player, owed = self[seat], self.rules.penalty_cards
        strikes = player.strikes + (player.cards == 0)
        self.change(
            seat,
            wrong_slaps=player.wrong_slaps + 1,
            penalised_us=us,
            penalised_on=self.cards_played,
            strikes=strikes,
        )
        if player.cards == 0 and strikes >= self.rules.strikes:
            if not self.asks_ok:
                self.put_out(us, seat)
            elif seat not in self.doomed:
                self.doomed += (seat,)
        paid = owed if player.cards is None else min(owed, player.cards)
        for _ in range(paid):
            self.pile = self.pile.with_penalty(self._draw(seat))
        if paid < owed and seat in self.counts_guessed:  # they may have had more to pay with
            self.doubt_the_bottom()
        self.move_on_if_empty(us)
        return paid

    def collect(self, seat: int) -> int | None:
        """The seat takes the pile and leads. Returns the pile's size."""
        player, size, unseen = self[seat], self.pile.size, not self.source.follows_play
        self.change(
            seat,
            cards=None if size is None or player.cards is None else player.cards + size,
            stack=player.stack.plus(*self.pile.cards()) if self.source.deals else player.stack,
            piles=player.piles + 1,
        )
        self.picked_up = self.pile.tags
        taken, self.pile = self.pile, Pile(partial=unseen and not self.last_pile)
        if taken.guessed_bottom and taken.sight.bottom != taken.bottom:  # won on a guess
            self.pile = self.pile.perhaps_over(taken)
        self.turn, self.turn_guessed = None if unseen else seat, False
        self.challenge = self.claim_us = None
        self.doomed = ()
        self.look_for_winners(between_piles=True)
        return size

    def claim(self) -> int | None:
        """The claimant takes the pile, by the box's account. Returns the pile's size."""
        pile, guessed, seat = self.pile, self.turn_guessed, self.claimant
        size = self.collect(seat)
        if guessed:  # it may have been anyone, so it goes on nobody's record
            self.turn_guessed = True
            self.change(seat, piles=self[seat].piles - 1)
        if self.weighs_doubts and (pile.may_remain or not pile.gone):
            self.pile = self.pile.perhaps_over(pile)
        return size

    def guess_from_here(self) -> None:
        """Note that a card is in doubt, and with it whose turn it is and everyone's count."""
        self.turn_guessed, self.counts_guessed = True, tuple(self.still_in)

    def doubt_the_bottom(self) -> None:
        """Note that a penalty may have been paid, which the box did not charge."""
        if self.weighs_doubts and self.rules.penalty_face_up and self.rules.penalty_cards:
            self.pile = self.pile.with_bottom_in_doubt()

    def open_claim(self, us: int) -> None:
        self.turn, self.claim_us = None, us + CLAIM_WINDOW_US

    def slap_unseen(self, seat: int) -> None:
        """The seat was first on a pile that the box cannot see, and so may have cards again."""
        self.change(seat, cards=None)
        self.pile = Pile(partial=True)

    def add_late_card(self, landed: Landed, winner: int, due: int) -> None:
        """A real card that was already on its way goes with the pile that was just won."""
        self.cards_played += 1
        if landed.tag:
            self.picked_up = self.picked_up.plus(landed.tag)
        if self.has_cards(due):
            self._draw(due)
            if (count := self[winner].cards) is not None:
                self.change(winner, cards=count + 1)
        self.look_for_winners(between_piles=True)

    def put_out(self, us: int, seat: int) -> None:
        self.change(seat, out=True, cards=0, stack=SharedList())
        self.doomed = tuple(other for other in self.doomed if other != seat)
        if seat in self.leaders:
            self.leaders = ()
        if len(self.still_in) == 1:
            self.finish(tuple(self.still_in), Ending.LAST_ONE_IN, agreed=True)
        elif self.challenge and self.challenge.owner == seat:
            challenged = self.challenge.challenged
            self.challenge = self.claim_us = None
            self._pass_turn(us, self.first_with_cards(challenged))
        else:
            self.move_on_if_empty(us)

    def move_on_if_empty(self, us: int) -> None:
        """If whoever is due has no cards, the turn or the challenge leaves them."""
        if self.turn is None or self.has_cards(self.turn):
            return
        following = self.next_with_cards(self.turn)
        if self.challenge is None:
            self._pass_turn(us, following)
        elif self.rules.short_challenge == "passes" and following not in (
            None,
            self.challenge.owner,
        ):
            self.turn = following
        else:
            self.open_claim(us)

    def call_last_pile(self, *, at_once: bool = False) -> None:
        self.last_pile = True
        if at_once or not self.pile.in_play:
            self.look_for_winners(between_piles=True)

    def look_for_winners(self, *, between_piles: bool) -> None:
        self.counting |= between_piles and self.last_pile
        self.leaders = ()
        holders = tuple(filter(self.has_cards, self.order))
        counts = {seat: self[seat].cards for seat in self.still_in}
        if between_piles and len(holders) == 1 and not (self.pile.played or self.pile.under):
            self.finish(holders, Ending.EVERY_CARD, agreed=not self.asks_ok)
        elif self.counting and None not in counts.values():
            most = max(count or 0 for count in counts.values())
            leaders = tuple(sorted(seat for seat, count in counts.items() if count == most))
            self.finish(leaders, Ending.MOST_CARDS, agreed=not self.asks_ok)

    def finish(self, leaders: tuple[int, ...], ending: Ending, *, agreed: bool) -> None:
        self.leaders, self.ending, self.agreed = leaders, ending, agreed

    def _pile_with(self, landed: Landed) -> Pile:
        before, card = self.pile, landed.card if landed.sure else None
        if not self.weighs_doubts and before.doubts.earlier:  # only the top card's time is doubted
            before = before._replace(doubts=before.doubts._replace(earlier=()))
        pile = before.with_card(card, face_up_penalties=self.rules.penalty_face_up)
        unsure = card is None and self.weighs_doubts and not before.partial
        if unsure:
            pile = pile.with_top_in_doubt(before)
        if unsure or (before.doubts.miscounted and not before.in_play):
            self.guess_from_here()
        return pile.with_top_landing(before, landed.us, landed.us + landed.within_us)

    def _play_on(self) -> None:
        """A card has landed on a pile that was to be claimed, so its challenge had not failed."""
        self.turn = self.next_with_cards(self.pile.player or self.order[0])
        self.challenge = self.claim_us = None
        self.pile = self.pile.perhaps_gone()

    def _may_have_been_claimed(self, us: int) -> bool:
        """Whether an unseen challenge may have ended, and the pile been claimed, by now."""
        pile = self.pile
        if not pile.partial or pile.landed_us is None or us - pile.landed_us < CLAIM_WINDOW_US:
            return False
        numbers = [card for card in pile.top if card and card.rank not in FLIPS_TO_ANSWER]
        return len(numbers) <= max(FLIPS_TO_ANSWER.values())

    def _draw(self, seat: int) -> Card | None:
        player = self[seat]
        count = None if player.cards is None else player.cards - 1
        self.change(
            seat, cards=count, stack=player.stack.rest() if self.source.deals else player.stack
        )
        return player.stack[0] if self.source.deals else None

    def _challenge(self, us: int, owner: int, rank: Rank) -> None:
        self.turn = self.next_with_cards(owner)
        challenged = self.turn if self.turn and self.turn != owner else next(self.clockwise(owner))
        self.challenge = Challenge(owner, rank, challenged, FLIPS_TO_ANSWER[rank])
        if self.turn in (None, owner):
            self.open_claim(us)

    def _pass_turn(self, us: int, seat: int | None) -> None:
        self.turn = seat
        collects = self.rules.lone_player == "collects" and seat == self.pile.player
        alone = seat is not None and self.next_with_cards(seat) == seat
        if self.pile.size != 0 and (seat is None or (collects and alone)):
            self.open_claim(us)


_FIELDS: Final = attrgetter(*(each.name for each in fields(Position)))
