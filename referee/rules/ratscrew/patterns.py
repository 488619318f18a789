"""What may be slapped, and what can be said of a pile that is only partly known."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise, product
from typing import Final, NamedTuple

from referee.rules.cards import JOKER, RANKS, Card, Rank, Suit, card_named

TOP_BOTTOM: Final = "top-bottom"
BOTTOM: Final = -1  # in place of a depth from the top


def _match(*cards: Card) -> bool:
    return cards[0].rank == cards[-1].rank


def _couple(*cards: Card) -> bool:
    return {cards[0].rank, cards[-1].rank} == {Rank.KING, Rank.QUEEN}


def _tens(under: Card, over: Card) -> bool:
    return JOKER not in (under, over) and under.rank + over.rank == 10


def _tens_across(under: Card, between: Card, over: Card) -> bool:
    return between.rank >= Rank.JACK and _tens(under, over)


def _run(*cards: Card) -> bool:
    steps = {(over.rank - under.rank) % 13 for under, over in pairwise(cards)}
    return JOKER not in cards and steps in ({1}, {12})


def _flush(*cards: Card) -> bool:
    return cards[0].suit is not None and len({card.suit for card in cards}) == 1


def _joker(card: Card) -> bool:
    return card == JOKER


class Pattern(NamedTuple):
    """A pattern that may be slapped: its test, and an example of it."""

    test: Callable[..., bool]
    example: tuple[Card | None, ...]  # as many cards as the test takes, top last; None is any
    meaning: str


def _pattern(test: Callable[..., bool], example: str, meaning: str) -> Pattern:
    return Pattern(test, tuple(map(card_named, example.split())), meaning)


PATTERNS: Final = {
    "double": _pattern(_match, "7H 7S", "two of a rank"),
    "sandwich": _pattern(_match, "7H x 7S", "two of a rank, one card between"),
    TOP_BOTTOM: _pattern(_match, "4D 4C", "the top card matches the bottom card"),
    "marriage": _pattern(_couple, "KS QH", "a king and a queen"),
    "divorce": _pattern(_couple, "KS x QH", "a king and a queen, one card between"),
    "tens": _pattern(_tens, "3D 7C", "two cards that add to ten"),
    "tens-across": _pattern(_tens_across, "3D JS 7H", "tens with a J, Q or K between"),
    "run-3": _pattern(_run, "4C 5H 6S", "three in a row, up or down"),
    "run-4": _pattern(_run, "4C 5H 6S 7D", "four in a row, up or down"),
    "hoagie": _pattern(_match, "7H x x 7S", "two of a rank, two cards between"),
    "flush": _pattern(_flush, "2H 9H 5H", "three of a suit"),
    "joker": _pattern(_joker, "JOKER", "a joker"),
}


def picture(name: str) -> tuple[Card | None, ...]:
    """A pile that shows the pattern, top card last. None is any card."""
    example = PATTERNS[name].example
    return (example[0], None, None, example[1]) if name == TOP_BOTTOM else example


class Sight(NamedTuple):
    """The box's view of the cards that can decide a slap. None is a card that it has not seen."""

    top: tuple[Card | None, ...]  # top card last
    bottom: Card | None = None
    deeper: bool = False  # there may be unseen cards under `top`, and nobody has counted them

    def cards_for(self, name: str) -> tuple[Card | None, ...] | None:
        """The cards that a pattern is about, or None if the pile is too small for it."""
        size = len(PATTERNS[name].example)
        if len(self.top) < size and not self.deeper:
            return None
        cards = ((None,) * size + self.top)[-size:]
        return (self.bottom, cards[-1]) if name == TOP_BOTTOM else cards

    def knowing(self, depth: int, card: Card) -> "Sight":
        if depth == BOTTOM:
            return self._replace(bottom=card)
        top = [None] * (depth + 1 - len(self.top)) + list(self.top)
        top[-1 - depth] = card
        return self._replace(top=tuple(top))


class PatternSearch(NamedTuple):
    """The result of looking for patterns in a pile that may be only partly known."""

    patterns: tuple[str, ...] = ()  # those that certainly show
    wants: int | None = None  # with none certain: the depth of a card that could still make one


@lru_cache(maxsize=1024)
def find(sight: Sight, names: tuple[str, ...]) -> PatternSearch:
    """Which of the named patterns show, or which card to ask for: top down, the bottom last."""
    certain, depths = [], []
    for name in names:
        cards = sight.cards_for(name)
        if cards is None:
            continue
        test = PATTERNS[name].test
        if all(test(*filled) for filled in _fillings(cards)):
            certain.append(name)
        elif None in cards and any(test(*filled) for filled in _fillings(cards)):
            depth = cards[::-1].index(None)
            depths.append(BOTTOM if name == TOP_BOTTOM and depth else depth)
    if certain:
        return PatternSearch(tuple(certain))
    return PatternSearch(
        wants=min(depths, key=lambda depth: (depth == BOTTOM, depth), default=None)
    )


def _fillings(cards: tuple[Card | None, ...]) -> Iterable[tuple[Card, ...]]:
    """Enough of what the unseen cards could be to make, and to break, any pattern."""
    suit = next((card.suit for card in cards if card), Suit.SPADES)
    unseen = (JOKER, *(Card(rank, suit) for rank in RANKS)) if None in cards else ()
    return product(*((card,) if card else unseen for card in cards))
