"""What may be slapped, and what can be said of a pile that is only partly known."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise, product
from typing import Final, NamedTuple

from referee.rules.cards import JOKER, RANKS, Card, Rank, Suit, card_named
from referee.text.wording import Text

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
    """A pattern that may be slapped: its test, an example of it, and its words."""

    test: Callable[..., bool]
    example: tuple[Card | None, ...]  # as many cards as the test takes, top last; None is any
    name: Text  # inside a sentence
    title: Text  # in a menu, or over its picture
    meaning: Text
    call: Text  # what the voice says when it wins a pile
    difficulty: float = 1.15  # how much harder than a double a computer player finds it to spot


def _cards(names: str) -> tuple[Card | None, ...]:
    return tuple(map(card_named, names.split()))


PATTERNS: Final = {
    "double": Pattern(
        _match,
        _cards("7H 7S"),
        Text("double"),
        Text("Double"),
        Text("Two of a rank."),
        Text("A double!"),
        difficulty=1.0,
    ),
    "sandwich": Pattern(
        _match,
        _cards("7H x 7S"),
        Text("sandwich"),
        Text("Sandwich"),
        Text("Two of a rank, one card between."),
        Text("A sandwich!"),
    ),
    TOP_BOTTOM: Pattern(
        _match,
        _cards("4D 4C"),
        Text("top-bottom"),
        Text("Top-bottom"),
        Text("The top card matches the bottom card."),
        Text("Top and bottom!"),
        difficulty=1.35,
    ),
    "marriage": Pattern(
        _couple,
        _cards("KS QH"),
        Text("marriage"),
        Text("Marriage"),
        Text("A king and a queen."),
        Text("A marriage!"),
    ),
    "divorce": Pattern(
        _couple,
        _cards("KS x QH"),
        Text("divorce"),
        Text("Divorce"),
        Text("A king and a queen, one card between."),
        Text("A divorce!"),
    ),
    "tens": Pattern(
        _tens,
        _cards("3D 7C"),
        Text("tens"),
        Text("Tens"),
        Text("Two cards that add to ten."),
        Text("Adds to ten!"),
    ),
    "tens-across": Pattern(
        _tens_across,
        _cards("3D JS 7H"),
        Text("tens-across"),
        Text("Tens-across"),
        Text("Tens with a J, Q or K between."),
        Text("Adds to ten!"),
    ),
    "run-3": Pattern(
        _run,
        _cards("4C 5H 6S"),
        Text("run-3"),
        Text("Run-3"),
        Text("Three in a row, up or down."),
        Text("A run!"),
    ),
    "run-4": Pattern(
        _run,
        _cards("4C 5H 6S 7D"),
        Text("run-4"),
        Text("Run-4"),
        Text("Four in a row, up or down."),
        Text("A run!"),
    ),
    "hoagie": Pattern(
        _match,
        _cards("7H x x 7S"),
        Text("hoagie"),
        Text("Hoagie"),
        Text("Two of a rank, two cards between."),
        Text("A hoagie!"),
    ),
    "flush": Pattern(
        _flush,
        _cards("2H 9H 5H"),
        Text("flush"),
        Text("Flush"),
        Text("Three of a suit."),
        Text("A flush!"),
    ),
    "joker": Pattern(
        _joker,
        _cards("JOKER"),
        Text("joker"),
        Text("Joker"),
        Text("A joker."),
        Text("A joker!"),
        difficulty=0.9,
    ),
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
