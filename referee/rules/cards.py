"""Playing cards and their names."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from referee.errors import RefereeError


class Rank(IntEnum):
    """A card's rank, or the joker."""

    JOKER = 0
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    def __str__(self) -> str:
        if self is Rank.JOKER:
            return self.name
        return str(self.value) if Rank.TWO <= self <= Rank.TEN else self.name[0]


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


class Card(NamedTuple):
    """A playing card."""

    rank: Rank
    suit: Suit | None = None  # the keypad gives ranks alone

    def __str__(self) -> str:
        return f"{self.rank}{self.suit or ''}"


JOKER = Card(Rank.JOKER)
RANKS = tuple(rank for rank in Rank if rank is not Rank.JOKER)
DECK = tuple(Card(rank, suit) for suit in Suit for rank in RANKS)

_BY_NAME = {str(card): card for card in (*DECK, *map(Card, Rank))}
_BY_NAME |= {name.replace("10", "T"): card for name, card in _BY_NAME.items()}


def card_named(name: str) -> Card | None:
    """The card that `name` spells, such as `7H`, `td`, `K` or `joker`, if it spells one."""
    return _BY_NAME.get(name.strip().upper())


def parse_card(name: str) -> Card:
    card = card_named(name)
    if card is None:
        raise RefereeError(
            f"{name[:20]!r} is not a card; write a rank (A, 2 to 10, J, Q, K) "
            "with an optional suit (S, H, D, C), or JOKER"
        )
    return card
