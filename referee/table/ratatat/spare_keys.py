"""Guessing which digit of a round was keyed twice, and so made every later card one place late."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import inf
from typing import Final, NamedTuple

from referee.rules.ratatat.entries import Hand

_MOST_GUESSES: Final = 9


class KeyedDigit(NamedTuple):
    """One digit as it was keyed. Its time is None if the box has been off since."""

    digit: int
    us: int | None


class Guess(NamedTuple):
    """The round as it would be without the doubled digits."""

    cards: tuple[int, ...]  # four for each hand, in the order of keying
    doubled: tuple[int, ...]  # the digits that were keyed twice


def strokes_of(
    hands: Sequence[Hand], keyed: Mapping[Hand, Sequence[KeyedDigit]]
) -> list[KeyedDigit]:
    return [
        stroke
        for hand in hands
        for stroke in keyed.get(hand) or (KeyedDigit(card, None) for card in hand.cards)
    ]


def guesses(strokes: Sequence[KeyedDigit], spare: int) -> list[Guess]:
    """Each way to lose `spare` repeated digits. The quickest repeats are the likeliest slips."""

    def gap_us(index: int) -> float:
        first_us, second_us = strokes[index - 1].us, strokes[index].us
        return inf if first_us is None or second_us is None else second_us - first_us

    repeats = [i for i in range(1, len(strokes)) if strokes[i].digit == strokes[i - 1].digit]
    found: dict[tuple[int, ...], Guess] = {}
    for lost in sorted(combinations(repeats, spare), key=lambda lost: sum(map(gap_us, lost))):
        cards = tuple(stroke.digit for i, stroke in enumerate(strokes) if i not in lost)
        found.setdefault(cards, Guess(cards, tuple(strokes[i].digit for i in lost)))
    return list(found.values())[:_MOST_GUESSES]
