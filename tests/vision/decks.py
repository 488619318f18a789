"""A deck for tests, put together from the public-domain glyphs and courts."""

from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from referee.rules._cards import DECK, RANKS, Rank, Suit

_SIDES = {4: 2, 5: 2, 6: 3, 7: 3, 8: 3, 9: 4, 10: 4}  # pips in each outer column


def _print(face, mask, x, y, size, ink):
    cover = cv2.resize(mask, size, interpolation=cv2.INTER_AREA)[..., None] / 255
    patch = face[y : y + size[1], x : x + size[0]]
    patch[:] = patch * (1 - cover) + np.array(ink) * cover


@cache
def drawn_deck(four_indices=False):
    folder = files("referee.vision.training")
    glyphs = np.hsplit(cv2.imread(str(folder / "glyphs.png"), 0), 17)
    courts = np.hsplit(cv2.imread(str(folder / "courts.jpg")), 12)
    deck = {}
    for card in DECK:
        face, suit = np.full((350, 250, 3), 255, np.uint8), list(Suit).index(card.suit)
        ink = (40, 30, 210) if card.suit in "HD" else (25, 25, 25)
        rank, pip = glyphs[RANKS.index(card.rank)], glyphs[13 + suit]
        if card.rank > Rank.TEN:
            face[46:304, 44:206] = courts[suit * 3 + card.rank - Rank.JACK]
        else:
            side = _SIDES.get(card.rank, 0)
            middle = card.rank - 2 * side
            spots = [(x, y) for x in (38, 148) for y in np.linspace(35, 245, side)]
            reach = 0 if middle == 1 else 60 if side else 105
            for x, y in spots + [(93, y) for y in np.linspace(140 - reach, 140 + reach, middle)]:
                _print(face, pip[::-1] if y > 140 else pip, x, int(y), (64, 70), ink)
        for view in face, face[::-1, ::-1]:
            for x in (5, 209) if four_indices else (5,):
                _print(view, rank, x, 12, (36, 42), ink)
                _print(view, pip, x, 52, (36, 38), ink)
        deck[card] = (face * 0.92).astype(np.uint8)
    return deck
