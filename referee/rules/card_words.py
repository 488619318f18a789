"""What cards are called on the screen. A language may have its own letters for the courts."""

from typing import Final

from referee.rules.cards import Card, Rank, Suit
from referee.text.wording import Term, Text, Wording, joined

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
_NAMES: Final = {
    Rank.JOKER: Term("a card", "joker"),
    Rank.ACE: Term("a card", "ace"),
    Rank.TWO: Term("a card", "two"),
    Rank.THREE: Term("a card", "three"),
    Rank.FOUR: Term("a card", "four"),
    Rank.FIVE: Term("a card", "five"),
    Rank.SIX: Term("a card", "six"),
    Rank.SEVEN: Term("a card", "seven"),
    Rank.EIGHT: Term("a card", "eight"),
    Rank.NINE: Term("a card", "nine"),
    Rank.TEN: Term("a card", "ten"),
    Rank.JACK: Term("a card", "jack"),
    Rank.QUEEN: Term("a card", "queen"),
    Rank.KING: Term("a card", "king"),
}
_OF_SUITS: Final = {
    Suit.SPADES: Text("{rank} of spades"),
    Suit.HEARTS: Text("{rank} of hearts"),
    Suit.DIAMONDS: Text("{rank} of diamonds"),
    Suit.CLUBS: Text("{rank} of clubs"),
}


def rank_index(rank: Rank) -> Wording:
    """What is printed in a card's corner: "7" or "K"."""
    return _INDEXES.get(rank, str(rank))


def card_label(card: Card) -> Wording:
    """A card's index, and its suit's letter if the suit is known: "KH"."""
    return joined("", (rank_index(card.rank), _SUIT_LETTERS[card.suit] if card.suit else ""))


def card_name(card: Card) -> Text:
    """A card's name inside a sentence: "king of hearts"."""
    name = _NAMES[card.rank]
    return _OF_SUITS[card.suit].given(rank=name) if card.suit else name
