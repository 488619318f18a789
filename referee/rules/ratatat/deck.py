"""Rat-a-Tat Cat's own deck."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from typing import Final

HAND_SIZE: Final = 4
HIGHEST_CARD: Final = 9
HIGHEST_HAND: Final = HAND_SIZE * HIGHEST_CARD


class PowerCard(Enum):
    """A card that has no number, and is replaced before a hand is scored."""

    PEEK = auto()
    SWAP = auto()
    DRAW_TWO = auto()


CatCard = int | PowerCard


def copies(number: int) -> int:
    return 9 if number == HIGHEST_CARD else 4


def too_many(numbers: Iterable[int]) -> dict[int, int]:
    """Each number that shows more often than the deck holds it, and how often."""
    return {number: seen for number, seen in Counter(numbers).items() if seen > copies(number)}
