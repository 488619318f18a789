"""What cards are called on the screen. A language may have its own letters for the courts."""

from typing import Final

from referee.rules.cards import Card, Rank, Suit
from referee.text.wording import Term, Wording, joined

_INDEXES: Final = {
    Rank.ACE: Term("the index of an ace", "A"),
    Rank.JACK: Term("the index of a jack", "J"),
    Rank.QUEEN: Term("the index of a queen", "Q"),
    Rank.KING: Term("the index of a king", "K"),
    Rank.JOKER: Term("the index of a joker", "JOKER"),
}
_SUIT_LETTERS: Final = {
    Suit.SPADES: Term("the letter for spades", "S"),
    Suit.HEARTS: Term("the letter for hearts", "H"),
    Suit.DIAMONDS: Term("the letter for diamonds", "D"),
    Suit.CLUBS: Term("the letter for clubs", "C"),
}


def rank_index(rank: Rank) -> Wording:
    """What is printed in a card's corner: "7" or "K"."""
    return _INDEXES.get(rank, str(rank))


def card_label(card: Card) -> Wording:
    """A card's index, and its suit's letter if the suit is known: "KH"."""
    return joined("", (rank_index(card.rank), _SUIT_LETTERS[card.suit] if card.suit else ""))
