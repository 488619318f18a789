"""Card faces, each from a deck that nobody has printed."""

from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from referee.rules._cards import DECK, JOKER, Card, Rank, Suit
from referee.vision._pixels import Image
from referee.vision.training._glyphs import Glyphs

HEIGHT = 350
Colour = tuple[float, float, float]
Box = tuple[int, int, int, int]  # left, top, width, height

_SIDES = {4: (0,), 6: (0, 0.5), 8: (0, 0.5), 9: (0, 1 / 3), 10: (0, 1 / 3)}
_SIDES |= {5: _SIDES[4], 7: _SIDES[6]}
_MIDDLE = {1: (0.5,), 2: (0, 1), 3: (0, 0.5, 1), 5: (0.5,), 7: (0.25,), 8: (0.25, 0.75)}
_MIDDLE |= {9: (0.5,), 10: (1 / 6, 5 / 6)}


class Face(NamedTuple):
    card: Card | None  # None is a card's back
    picture: Image
    # For each index: its top, its foot, then nine points on the rank and nine on the suit.
    marks: Image


def any_colour(rng: Random) -> Colour:
    return rng.uniform(0, 255), rng.uniform(0, 255), rng.uniform(0, 255)


def stamp(picture: Image, mask: Image, box: Box, ink: Colour) -> None:
    left, top, width, height = box
    patch = picture[max(top, 0) : top + height, max(left, 0) : left + width]
    if patch.size and min(width, height) > 0:
        cover = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
        cover = cover[: patch.shape[0], : patch.shape[1], None] * np.float32(1 / 255)
        patch[:] = patch + (np.array(ink, np.float32) - patch) * cover


def scribble(rng: Random, picture: Image, strokes: int, reach: int) -> None:
    """Clutter in the manner of a court card, a printed cloth or a card's back."""
    height, width = picture.shape[:2]
    inks = [any_colour(rng), any_colour(rng), (30, 30, 200), (20, 20, 20), (40, 190, 230)]
    for _ in range(strokes):
        x, y, ink = rng.randrange(width), rng.randrange(height), rng.choice(inks)
        if rng.random() < 0.5:
            axes, start = (rng.randint(1, reach), rng.randint(1, reach)), rng.randrange(360)
            end, pen = start + rng.randint(90, 400), rng.choice((-1, 1, 1, 2, 3))
            cv2.ellipse(picture, (x, y), axes, start, start, end, ink, pen, cv2.LINE_AA)
        else:
            to = x + rng.randint(-reach, reach), y + rng.randint(-reach, reach)
            cv2.line(picture, (x, y), to, ink, rng.randint(1, 4), cv2.LINE_AA)


def _grid(box: Box) -> list[tuple[float, float]]:
    left, top, width, height = box
    shares = (0.12, 0.5, 0.88)
    return [(left + width * x, top + height * y) for x in shares for y in shares]


def _ink(rng: Random, suit: Suit | None) -> Colour:
    if suit in (Suit.HEARTS, Suit.DIAMONDS):
        green = rng.uniform(0, 70)
        return max(green + rng.uniform(-20, 35), 0), green, rng.uniform(150, 250)
    grey = rng.uniform(5, 60)
    return grey + rng.uniform(0, 20), grey, grey


class Printer:
    def __init__(self, glyphs: Glyphs) -> None:
        self.glyphs = glyphs
        atlas = np.asarray(cv2.imread(str(Path(__file__).with_name("courts.jpg"))))
        self._courts = np.hsplit(atlas, 12)

    def face(self, rng: Random) -> Face:
        width = rng.randint(218, 256)
        paper = 255 - rng.uniform(0, 30), 255 - rng.uniform(0, 12), 255 - rng.uniform(0, 10)
        picture: Image = np.empty((HEIGHT, width, 3), np.uint8)
        cv2.rectangle(picture, (0, 0), (width, HEIGHT), paper, -1)
        if rng.random() < 0.03:
            picture[14:-14, 14:-14] = any_colour(rng)
            scribble(rng, picture[14:-14, 14:-14], 300, 14)
            return Face(None, picture, np.empty((0, 20, 2)))
        card = JOKER if rng.random() < 0.025 else rng.choice(DECK)
        ink = _ink(rng, card.suit or rng.choice(list(Suit)))
        tall = rng.randint(24, 42) if rng.random() < 0.85 else rng.randint(42, 68)
        if card.suit is None:
            tall, font = rng.randint(14, 24), self.glyphs.font(rng)
            masks = [font[letter] for letter in "JOKER"]
            sizes = [(round(tall * rng.uniform(0.7, 1)), tall)] * 5
        else:
            masks = [self.glyphs.rank(rng, card.rank), self.glyphs.suit(rng, card.suit)]
            aspect = masks[0].shape[1] / masks[0].shape[0] * rng.uniform(0.55, 1.1)
            pip = tall * rng.uniform(0.5, 0.95)
            sizes = [
                (round(tall * min(max(aspect, 0.33), 1.05)), tall),
                (round(pip * rng.uniform(0.68, 1.05)), round(pip)),
            ]
        column = max(across for across, _ in sizes)
        middle, top, gap = rng.randint(4, 16) + column // 2, rng.randint(8, 24), rng.randint(2, 11)
        self._body(rng, picture, card, ink, middle + column // 2 + rng.randint(0, 9))
        marks = []
        for x in (middle, width - middle) if rng.random() < 0.35 else (middle,):
            boxes, y = [], top
            for across, down in sizes:
                boxes.append((x - across // 2, y, across, down))
                y += down + gap
            for _ in range(2):
                for mask, box in zip(masks, boxes, strict=True):
                    stamp(picture, mask, box, ink)
                picture = cv2.flip(picture, -1)
            _, last_top, _, last_height = boxes[:3][-1]
            points = np.array(
                [(x, top), (x, last_top + last_height), *_grid(boxes[0]), *_grid(boxes[1])]
            )
            marks += [points - 0.5, (width, HEIGHT) - points - 0.5]
        return Face(card, picture, np.array(marks))

    def _body(self, rng: Random, picture: Image, card: Card, ink: Colour, margin: int) -> None:
        width, top = picture.shape[1], rng.randint(22, 55)
        pip = self.glyphs.suit(rng, card.suit or Suit.CLUBS)
        tall = min(rng.randint(40, 70), (width - 2 * margin) // 2 - 8)
        wide = round(tall * rng.uniform(0.72, 1))
        inside = picture[top:-top, margin:-margin]
        if card.rank not in _SIDES and card.rank not in _MIDDLE:
            art = cv2.resize(
                rng.choice(self._courts)[:, :: rng.choice((1, -1))], inside.shape[1::-1]
            )
            if rng.random() < 0.5:
                art = art[:, :, rng.sample(range(3), 3)]
            inside[:] = np.minimum(inside, art)
            scribble(rng, inside, rng.choice((0, 0, 40, 150)), 20)
            spots = [(0.0, 0.0), (1.0, 1.0)] if rng.random() < 0.7 else []
            for x, y in spots:
                inside[:: 1 - 2 * int(y), :: 1 - 2 * int(x)][: tall + 4, : wide + 4] = picture[0, 0]
        else:
            rows = {y for half in _SIDES.get(card.rank, ()) for y in (half, 1 - half)}
            spots = [(x, y) for x in (0, 1) for y in sorted(rows)]
            spots += [(0.5, y) for y in _MIDDLE.get(card.rank, ())]
        for x, y in spots:
            left, down = x * (inside.shape[1] - wide - 4), y * (inside.shape[0] - tall - 4)
            stamp(
                inside,
                pip[::-1] if y > 0.5 else pip,
                (int(left) + 2, int(down) + 2, wide, tall),
                ink,
            )
        if rng.random() < (0.75 if card.rank > Rank.TEN else 0.1):
            line = rng.choice((ink, (20, 20, 20), (160, 70, 30)))
            cv2.rectangle(
                picture, (margin, top), (width - margin, HEIGHT - top), line, rng.randint(1, 2)
            )
