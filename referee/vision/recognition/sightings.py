"""Groups indices into cards. An *index* is the rank and suit that are printed in a corner.

Indices that lie as a card's corners do, and agree, are one card, and vote on its name.
"""

import cmath
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from referee.rules.cards import Card, Rank, Suit
from referee.vision.recognition.model import Index
from referee.vision.recognition.pixels import Image, Place

SUITS = tuple(Suit)
_SURE_ALONE = 0.97  # the chance of a rank that makes one corner sure
_SURE_TOGETHER = 0.99  # the same, for the vote of several corners
_SURE_SUIT = 0.9
_PLAIN = 0.95  # a corner that is read this well can carry the vote by itself
_AGREED = 0.85  # the chance that opposite corners show one rank, if neither is plain
_NO_SUIT = 0.012  # each suit has this chance only if there may be none
_SUSPECT = 0.2  # the mean suspicion of a card's corners


class Outline(NamedTuple):
    """The rectangle that just holds a card's indices."""

    centre: complex
    half: complex  # from the centre to the middle of an end
    slim: float  # width over length

    def local(self, point: complex) -> complex:
        """The point with the ends at ±1, and the sides at ±1j."""
        at = (point - self.centre) / self.half
        return complex(at.real, at.imag / self.slim)

    @property
    def area(self) -> float:
        return 4 * abs(self.half) ** 2 * self.slim

    def corners(self, margin: float) -> list[complex]:
        ways = (1, 1), (1, -1), (-1, -1), (-1, 1)
        return [self.centre + self.half * complex(a, b * self.slim) * (1 + margin) for a, b in ways]

    def holds(self, point: complex, margin: float = 0) -> bool:
        at = self.local(point)
        return max(abs(at.real), abs(at.imag)) < 1 + margin

    def carried(self, before: Place, after: Place) -> "Outline":
        """Where it is once one of its indices has moved."""
        turn = cmath.rect(1, cmath.phase(after.down / before.down))
        return Outline(
            after.centre + (self.centre - before.centre) * turn, self.half * turn, self.slim
        )


@dataclass(frozen=True, eq=False)
class Sighting:
    """One card as it was read in one picture."""

    corners: tuple[Place, ...]
    outline: Outline | None  # known when opposite corners show: the card is then "whole"
    ranks: Image
    suits: Image
    suspect: bool = False  # a strange sign, a mirror image or colourless: never sure

    @cached_property
    def rank(self) -> Rank:
        return Rank(int(self.ranks.argmax()))

    @cached_property
    def card(self) -> Card:
        """The likeliest rank, with its suit only if that is plain."""
        plain = self.suits.max() > _SURE_SUIT and self.rank is not Rank.JOKER
        return Card(self.rank, SUITS[self.suits.argmax()] if plain else None)

    @cached_property
    def sure(self) -> bool:
        if self.suspect:
            return False
        if len(self.corners) == 1:  # a letter with no suit under it may be any print
            return bool(self.ranks.max() > _SURE_ALONE and self.card.suit)
        return bool(self.ranks.max() > _SURE_TOGETHER)

    def chance_of(self, card: Card) -> float:
        """The chance that it is this card, taking the likeliest rank as read."""
        if card.rank is not self.rank:
            return 0
        return float(self.suits[SUITS.index(card.suit)]) if card.suit else 1


def same_place(first: Place, second: Place, within: float) -> bool:
    """Whether two indices point the same way, no more than `within` of their size apart."""
    near = abs(first.centre - second.centre) < within * first.size
    return near and abs(cmath.phase(first.down / second.down)) < 0.15 + within / 2


def _outline(first: Place, second: Place) -> Outline | None:
    """The card of which these are opposite corners, if they can be. Loose, for slanted views."""
    if abs(cmath.log(-first.down / second.down)) > 0.55:
        return None
    down = (first.down - second.down) / 2
    span = (second.centre - first.centre) / down
    if not (span.real > 1.3 and abs(span) < 11 and 0.25 < abs(span.imag) / span.real < 1.9):
        return None
    length, width = span.real + 1.1, abs(span.imag) + 0.6
    return Outline((first.centre + second.centre) / 2, down * length / 2, width / length)


def _vote(indices: Sequence[Index], outline: Outline | None) -> Sighting:
    """The card that these indices make together."""
    corners = tuple(index.place for index in indices)
    suspect = sum(index.suspicion for index in indices) > _SUSPECT * len(indices)
    suspect |= indices[0].colourless
    if len(indices) == 1:
        return Sighting(corners, outline, indices[0].ranks, indices[0].suits, suspect)
    # A corner that cannot be read says little against those that can.
    blanks = np.array([max(1 - index.ranks.sum(), 0) for index in indices])[:, None]
    votes = np.hstack([np.array([index.ranks for index in indices]) + blanks / 14, blanks / 4])
    # Corners share a font and a lens, so their errors are not independent.
    ranks = np.prod(votes + 1e-4, 0) ** (0.75 if len(indices) == 2 else 0.6)
    suits = np.prod([index.suits + 1e-3 for index in indices], 0)
    ranks = ranks[:-1] / ranks.sum()
    # Many guesses make no certainty: one corner must be plain, or the opposite two must agree.
    plain = any(i.ranks.max() > _PLAIN and i.suits.max() > _SURE_SUIT for i in indices)
    if not plain and indices[0].ranks @ indices[1].ranks < _AGREED:
        ranks *= 0.95
    if ranks.argmax() != Rank.JOKER:  # letters with no suit under them are a joker's lettering
        suspect |= all(index.suits.min() > _NO_SUIT for index in indices)
    return Sighting(corners, outline, ranks, suits / suits.sum(), suspect)


def _agreement(first: Index, second: Index) -> float:
    return float(first.ranks @ second.ranks) * min(float(first.suits @ second.suits) * 2, 1)


def _at_corner(outline: Outline, place: Place) -> bool:
    at, heading = outline.local(place.centre), place.down / outline.half
    inwards = heading.real * at.real < 0 and abs(heading.imag) < 0.5 * abs(heading.real)
    return inwards and 0.45 < abs(at.real) < 1.15 and 0.5 < abs(at.imag) < 1.3


def _odd(index: Index) -> bool:
    """Whether it is no known sign. Courts' pictures are full of these, so it needs a mate."""
    return index.suspicion > 0.4 * float(index.ranks.sum())


def _real(first: Index, second: Index) -> bool:
    """Whether either is clearly an index. A carpet has many faint ones, and some will pair."""
    return any(
        index.ranks.sum() > 0.97 or (index.ranks.sum() > 0.7 and index.suits.max() > _SURE_SUIT)
        for index in (first, second)
    )


def _exactly_opposite(first: Index, second: Index, outline: Outline) -> bool:
    matched = abs(cmath.log(-first.place.down / second.place.down)) < 0.25
    large = abs(outline.half) > 1.5 * first.place.size
    return matched and large and 0.5 < outline.slim < 0.85 and _agreement(first, second) > 0.15


def _printed_on(card: Sighting, indices: Sequence[Index]) -> bool:
    outline = card.outline
    return bool(outline and all(outline.holds(index.place.centre, 0.1) for index in indices))


def _belongs(index: Index, corners: Sequence[Index], outline: Outline) -> bool:
    """Whether it is a further corner of the card with these."""
    agreement = max(_agreement(index, one) for one in corners)
    alike = 0.7 < index.place.size / corners[0].place.size < 1.4
    if _at_corner(outline, index.place) and (
        not _odd(index) or (alike and index.suits.max() > 0.5)
    ):
        return agreement > 0.01
    # A slanted view puts the other two corners well away from the outline's.
    close = abs(index.place.centre - outline.centre) < 2.2 * abs(outline.half)
    return close and agreement > 0.25 and not _odd(index)


def sightings(indices: Sequence[Index]) -> list[Sighting]:
    """Every card that shows an index, whole ones first."""
    pairs = []
    for (a, first), (b, second) in itertools.combinations(enumerate(indices), 2):
        outline = _outline(first.place, second.place)
        if outline and _real(first, second) and (agreement := _agreement(first, second)) > 0.08:
            odd = _odd(first) + _odd(second)
            suited = min(first.suits.max(), second.suits.max()) > _SURE_SUIT
            if not odd or suited or _exactly_opposite(first, second, outline):
                pairs.append((agreement - abs(outline.slim - 0.68) / 2 - odd, a, b, outline))
    left, found = dict(enumerate(indices)), list[Sighting]()
    for _, a, b, outline in sorted(pairs, key=lambda pair: -pair[0]):
        if a in left and b in left:
            mine = [left.pop(a), left.pop(b)]
            if all(map(_odd, mine)) and any(_printed_on(card, mine) for card in found):
                continue
            near = {key for key, index in left.items() if _belongs(index, mine, outline)}
            # With two decks, a corner nearby may be that of a second copy, and have its own mate.
            far = left.keys() - near
            mated = {key for fit, c, d, _ in pairs if fit > 0.85 and {c, d} & far for key in (c, d)}
            for key in sorted(near):
                if key not in mated or _at_corner(outline, left[key].place):
                    mine.append(left.pop(key))
            legible = [index for index in mine[2:] if index.ranks.max() > 0.4]
            found.append(_vote(mine[:2] + legible, outline))
    left = {key: index for key, index in left.items() if not _odd(index)}
    while left:
        mine = [left.pop(next(iter(left)))]
        mine += [left.pop(key) for key in list(left) if _agreement(left[key], mine[0]) > 0.6]
        if mine[0].ranks.sum() > 0.5:
            found.append(_vote(mine, None))
    return found
