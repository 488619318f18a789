"""Decks for films: drawn from the public-domain glyphs and courts, photographed, or Debian's."""

import subprocess
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from referee.rules.cards import DECK, RANKS, Card, Rank, Suit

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


def cut_out(path):
    picture = cv2.imread(str(path))
    _, bright = cv2.threshold(cv2.blur(picture.max(2), (5, 5)), 0, 255, cv2.THRESH_OTSU)
    contours, _ = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    x, y = max(contours, key=cv2.contourArea)[:, 0].T
    ways = (-1, -1), (1, -1), (1, 1), (-1, 1)
    corners = [(x[at], y[at]) for at in ((x * a + y * b).argmax() for a, b in ways)]
    onto = np.float32([(7, 10), (293, 10), (293, 430), (7, 430)])
    face = cv2.warpPerspective(
        picture, cv2.getPerspectiveTransform(np.float32(corners), onto), (300, 440)
    )
    # They were photographed in differing light, and now lie under one lamp.
    paper = np.percentile(face.reshape(-1, 3), 75, axis=0)
    return (face * (228 / paper)).clip(0, 255).astype(np.uint8)


def photographed_deck(folder):
    for path in sorted(folder.rglob("10H.jpg")):
        files = {card: path.with_stem(str(card)) for card in DECK}
        if all(file.exists() for file in files.values()):
            return {card: cut_out(file) for card, file in files.items()}
    return None


def two_indexed(face):
    """The same card with its right-hand indices painted out."""
    face = face.copy()
    for view in face, face[::-1, ::-1]:
        view[8:112, 248:294] = np.percentile(view[8:112, 248:294].reshape(-1, 3), 70, axis=0)
    return face


def sheet_deck(path):
    """The faces of an SVG sheet of 13 cards by 5, as in `gnome-cards-data`."""
    command = "rsvg-convert", "--width=3250", "--background-color=white", path
    png = subprocess.run(command, capture_output=True, check=True).stdout
    sheet = (cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR) * 0.92).astype(np.uint8)
    suits = Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES
    return {
        Card(rank, suit): face[3:-3, 3:-3]
        for suit, strip in zip(suits, np.array_split(sheet, 5), strict=False)
        for rank, face in zip(RANKS, np.hsplit(strip, 13), strict=True)
    }
