"""The cards that the box can expect, since a won pile goes under a stack in order.

An expected card only settles the camera's doubt, and never overrules what it plainly saw. What
comes out is ordinary events, so a tape replays without any of this.
"""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from referee.messages.inputs import CardSeen
from referee.rules.cards import Card
from referee.rules.ratscrew import events
from referee.rules.ratscrew.game import RatScrew
from referee.rules.ratscrew.rulings import Ruling, RulingKind
from referee.rules.ratscrew.umpire import LATE_CARD_US

TAKEN: Final = RulingKind.SLAP_WON, RulingKind.PILE_CLAIMED, RulingKind.PILE_GIVEN
_TRUSTED: Final = 3  # cards in a row that came as expected
_TRUSTED_AFTER_A_SHUFFLE: Final = 8  # a small shuffled pile can be in order by luck


class _Due(NamedTuple):
    """A card in a stack. The first of a pile would be the first to show that it was shuffled."""

    card: Card | None
    first: bool


@dataclass
class _Stack:
    """The piles that one player has won, which lie under any cards that they were dealt."""

    due: deque[_Due] = field(default_factory=deque)
    streak: int = 0

    def draw_unseen(self) -> None:
        if self.streak and self.due:
            self.due.popleft()

    def draw(self, card: Card) -> bool:
        """Returns whether another card was expected."""
        cards = [due.card for due in self.due]
        if self.streak and cards[:1] == [None]:
            self.due.popleft()
            return False
        surprise = bool(self.streak and cards and cards[0] != card)
        self.streak = self.streak + 1 if cards[:1] == [card] else int(card in cards)
        for _ in range(cards.index(card) + 1 if card in cards else 0):
            self.due.popleft()
        return surprise


class ExpectedCards:
    """Follows a game's stacks, and turns what the camera sees into what the game is told."""

    def __init__(self, game: RatScrew) -> None:
        self._game = game
        self._stacks: defaultdict[int, _Stack] = defaultdict(_Stack)
        self._played: list[Card | None] = []
        self._penalties: list[Card | None] = []  # in this pile, oldest first
        self._paid = 0  # how many of those may still be on their way under
        self._won: Ruling | None = None
        self._landed_us: int | None = None
        self._trusted = _TRUSTED

    def landed(self, us: int, seen: CardSeen) -> list[events.Landed | events.Paid]:
        names, self._paid, self._landed_us = self._expected_penalty(us), 0, us
        card, sure, stack = seen.card, seen.sure, self._stack_in_play(seen.card)
        if not sure and (due := self._next_in(stack)) and due.card:
            agrees = card is not None and card.rank is due.card.rank
            sure = agrees and not seen.suspect
            card = due.card if agrees or card is None else card
        if sure and card and card.suit:
            self._draw(stack, card)
        else:
            stack.draw_unseen()
        won = self._won
        if won and won.seat and won.kind is RulingKind.SLAP_WON and us <= won.us + LATE_CARD_US:
            self._stacks[won.seat].due.append(_Due(card if sure else None, first=True))
        else:
            self._played.append(card if sure else None)
        return [*names, events.Landed(us, card, sure, within_us=seen.within_us)]

    def named(self, card: Card) -> None:
        if self._played[-1:] == [None]:
            self._played[-1] = card

    def tucked(self, us: int, card: Card) -> list[events.Paid]:
        """A glimpse of a card going under the pile, which may be misread."""
        return [events.Paid(us, card, sure=False)] if self.paid(card) else []

    def paid(self, card: Card) -> bool:
        """Name the newest penalty card. Of two that were paid together, this could be either."""
        if self._paid > 1 or not self._penalties:
            return False
        if self._penalties[-1] not in (None, card):
            self._shuffled()
        self._penalties[-1] = card
        return True

    def maybe_missed(self) -> None:
        """The turn is now a guess, so expect nothing until the cards come in order again."""
        for stack in self._stacks.values():
            stack.streak = 0

    def ruled(self, ruling: Ruling) -> None:
        if ruling.kind is RulingKind.SLAP_WRONG and ruling.seat:
            for _ in range(ruling.cards or 0):
                self._pay(self._stacks[ruling.seat])
        elif ruling.kind in TAKEN and ruling.seat:
            self._take(ruling, self._stacks[ruling.seat])
        elif ruling.kind not in (RulingKind.SLAP_FORGIVEN, RulingKind.SLAP_LAPSED):
            self._start_again()  # the table has put something right, and cards may have moved

    def _take(self, ruling: Ruling, stack: _Stack) -> None:
        # A claim is ruled on when the next pile's lead lands, if that comes first.
        led = ruling.kind is RulingKind.PILE_CLAIMED and ruling.us == self._landed_us
        lead = [self._played.pop()] if led and self._played else []
        cards = [*reversed(self._penalties), *self._played]
        first_seen = next((at for at, card in enumerate(cards) if card), 0)
        stack.due += (_Due(card, at <= first_seen) for at, card in enumerate(cards))
        self._played, self._penalties, self._paid, self._won = lead, [], 0, ruling

    def _pay(self, stack: _Stack) -> None:
        due = self._next_in(stack)
        self._penalties.append(due.card if due and not due.first else None)
        self._paid += 1
        stack.draw_unseen()

    def _expected_penalty(self, us: int) -> list[events.Paid]:
        """A guess at a penalty card that was just paid, if the camera has not seen it."""
        pile = self._game.position.pile
        card = self._penalties[-1] if self._paid else None
        unseen = len(pile.penalties) == len(self._penalties) and pile.seen.newest is None
        return [events.Paid(us, card, sure=False)] if card and unseen else []

    def _stack_in_play(self, card: Card | None) -> _Stack:
        """While a slap is being ruled on, only the card itself says whose it was."""
        game, position = self._game, self._game.position
        seat = position.turn if position.claim_us is None else position.claimant
        if seat and not (game.race or game.question):
            return self._stacks[seat]
        theirs = (it for it in self._stacks.values() if it.due and it.due[0].card == card)
        if card and (stack := next(theirs, None)):
            return stack
        for stack in self._stacks.values():
            stack.streak = min(stack.streak, 1)
        return _Stack()

    def _next_in(self, stack: _Stack) -> _Due | None:
        return stack.due[0] if stack.due and stack.streak >= self._trusted else None

    def _draw(self, stack: _Stack, card: Card) -> None:
        if stack.draw(card):
            self._shuffled()

    def _shuffled(self) -> None:
        self._trusted = _TRUSTED_AFTER_A_SHUFFLE
        self._start_again()

    def _start_again(self) -> None:
        self._penalties = [None] * len(self._penalties)
        for stack in self._stacks.values():
            stack.streak = 0
