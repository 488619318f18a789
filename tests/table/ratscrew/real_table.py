"""People with a real deck. It knows the standard rules by itself, as a check on the box."""

from collections import Counter, deque

from referee.rules.cards import DECK, RANKS

KEYS = dict(zip(RANKS, "A234567890BCD", strict=True))
FLIPS = {11: 1, 12: 2, 13: 3, 1: 4}


class RealTable:
    def __init__(self, seats, chance, deck=DECK):
        deck = chance.sample(deck, len(deck))
        self.stacks = [deque(deck[seat::seats]) for seat in range(seats)]
        self.pile, self.picked_up, self.due, self.owner, self.flips = [], [], 0, None, 0
        self.chance, self.pause_ms, self.under = chance, 0, []
        self.piles = [0] * seats
        self.biggest, self.led = Counter(), Counter()  # by seat, from 1

    @property
    def counts(self):
        return [len(stack) for stack in self.stacks]

    @property
    def winners(self):
        holders = tuple(seat for seat, stack in enumerate(self.stacks, 1) if stack)
        return holders if len(holders) == 1 and not self.pile else ()

    def play(self):
        """The next card, and who slaps it. Ann is quick, so that games end."""
        player, self.pause_ms, self.picked_up = self.due, 0, []
        card = self.stacks[player].popleft()
        self.pile.append(card)
        ranks = [each.rank for each in self.pile]
        if card.rank in ranks[-3:-1] or (len(ranks) > 1 and card.rank == ranks[0]):
            slapper = self.chance.choice((0,) * 9 + tuple(range(len(self.stacks))))
            self._collect(slapper)
            return card, slapper + 1
        following = self._next_with_cards(player)
        if card.rank in FLIPS:
            self.owner, self.flips, self.due = player, FLIPS[card.rank], following
            if following in (None, player):
                self._collect(player)
        elif self.owner is not None:
            self.flips -= 1
            if not self.flips or not self.stacks[player]:
                self._collect(self.owner)
        elif following is None:
            self._collect(player)
        else:
            self.due = following
        return card, None

    def pay(self, seat):
        """A wrong slap's card goes face down under the pile. It must not be the player's last."""
        self.under.insert(0, self.stacks[seat - 1].popleft())

    def _next_with_cards(self, player):
        seats = [(player + step) % len(self.stacks) for step in range(1, len(self.stacks) + 1)]
        return next((seat for seat in seats if self.stacks[seat]), None)

    def _collect(self, player):
        self.stacks[player].extend(self.under + self.pile)
        self.biggest[player + 1] = max(self.biggest[player + 1], len(self.under + self.pile))
        if self.counts.count(most := max(self.counts)) == 1:
            self.led[self.counts.index(most) + 1] += 1
        self.under = []
        self.piles[player] += 1
        self.picked_up, self.pile, self.due, self.owner = self.pile, [], player, None
        self.pause_ms = 2600
