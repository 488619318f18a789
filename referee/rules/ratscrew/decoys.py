"""Piles for practice: a few cards that show nothing, and then one pattern."""

from random import Random
from typing import Final

from referee.rules.cards import DECK, JOKER, RANKS, Card, Suit
from referee.rules.ratscrew.patterns import Sight, find, picture

_MOST_LEADING: Final = 7  # cards before the pattern's own, so that nobody can guess its moment


def practisable(patterns: tuple[str, ...]) -> tuple[str, ...]:
    """The patterns that can be the first to show. A run of four is a run of three before that."""
    return tuple(name for name in patterns if name != "run-4" or "run-3" not in patterns)


def pile_ending_in(pattern: str, in_force: tuple[str, ...], chance: Random) -> tuple[Card, ...]:
    """Cards to turn in order. Nothing in force shows before the last, which makes the pattern."""
    while True:
        leading = (None,) * chance.randint(0, _MOST_LEADING)
        shift, suits = chance.randrange(len(RANKS)), chance.sample(list(Suit), len(Suit))
        pile = tuple(
            _varied(card, shift, suits) if card else chance.choice(DECK)
            for card in (*leading, *picture(pattern))
        )
        *before, last = (
            find(Sight(pile[:size], pile[0]), in_force).patterns for size in range(1, len(pile) + 1)
        )
        if pattern in last and before and not any(before) and len(set(pile)) == len(pile):
            return pile


def _varied(card: Card, shift: int, suits: list[Suit]) -> Card:
    """A card of a pattern's example, moved so that the example cannot be learnt by heart."""
    if card == JOKER or card.suit is None:
        return card
    return Card(RANKS[(card.rank + shift) % len(RANKS)], suits[list(Suit).index(card.suit)])
