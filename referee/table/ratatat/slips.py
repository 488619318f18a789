"""Mending a run of hands in which one had a digit too many or too few."""

from collections.abc import Sequence

from referee.rules.ratatat.deck import HAND_SIZE


def moved_along(digits: Sequence[int], hand: Sequence[int], over: int) -> list[int] | None:
    """The digits with their first hand put right, or None if that hand was not the slip.

    `over` is how many digits are too many, or below zero how many are too few. The first hand was
    the slip if it differs from `hand` only by some of those digits.
    """
    if list(digits[:HAND_SIZE]) == list(hand):
        return None
    for slips in range(1, abs(over) + 1):
        end = HAND_SIZE + (slips if over > 0 else -slips)
        shorter, longer = sorted((digits[:end], hand), key=len)
        rest = iter(longer)
        if all(digit in rest for digit in shorter):
            return [*hand, *digits[end:]]
    return None
