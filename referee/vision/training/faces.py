"""Card faces, each from a deck that nobody has printed."""

from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from referee.rules.cards import Rank, Suit
from referee.vision.recognition.pixels import NO_SUIT, Image
from referee.vision.recognition.signs import MIRRORED, NO_INDEX, RANK_OF, SIGNS, STRANGE, SYMMETRIC
from referee.vision.training.glyphs import RUSSIAN_JOKER, Glyphs

HEIGHT = 350
Colour = tuple[float, float, float]
Box = tuple[int, int, int, int]  # left, top, width, height

_SIDES = {4: (0,), 6: (0, 0.5), 8: (0, 0.5), 9: (0, 1 / 3), 10: (0, 1 / 3)}
_SIDES |= {5: _SIDES[4], 7: _SIDES[6]}
_MIDDLE = {1: (0.5,), 2: (0, 1), 3: (0, 0.5, 1), 5: (0.5,), 7: (0.25,), 8: (0.25, 0.75)}
_MIDDLE |= {9: (0.5,), 10: (1 / 6, 5 / 6)}


# How often each kind of face is printed, beside 1 for a sign of the English deck.
_KINDS = {sign: 1 if sign == str(rank) else 0.75 for sign, rank in RANK_OF.items()}
_KINDS |= {"JOKER": 0.7, "8": 1.2, "10": 1.5, "Q": 2.5, "B": 1.1, "D": 1.1}
_KINDS |= {"strange": 2.2, "emblem": 1, "back": 0.6}

# The inks of four-colour decks, in blue-green-red.
_BLUE, _SKY, _GREEN, _LIME = (170, 60, 20), (215, 130, 30), (60, 115, 25), (50, 160, 50)
_OTHER_INKS = {
    Suit.SPADES: (_GREEN, _LIME, _BLUE),
    Suit.HEARTS: ((40, 30, 130), (90, 40, 220)),
    Suit.DIAMONDS: (_BLUE, _BLUE, _SKY, (20, 130, 240), (50, 195, 235), (20, 165, 220)),
    Suit.CLUBS: (_GREEN, _GREEN, _LIME, (100, 125, 45), _BLUE),
}


class DrawnCard(NamedTuple):
    """A drawn card, and the reader's classes for its indices."""

    sign: int
    suit: int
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


def _ink(rng: Random, suit: Suit) -> Colour:
    if rng.random() < (0.3 if suit in (Suit.DIAMONDS, Suit.CLUBS) else 0.12):
        blue, green, red = (level + rng.uniform(-20, 20) for level in rng.choice(_OTHER_INKS[suit]))
        return blue, green, red
    if suit in (Suit.HEARTS, Suit.DIAMONDS):
        green = rng.uniform(0, 85)
        return max(green + rng.uniform(-20, 35), 0), green, rng.uniform(150, 250)
    grey = rng.uniform(5, 60)
    return grey + rng.uniform(0, 20), grey, grey


class _Column(NamedTuple):
    """What is printed down a corner."""

    masks: list[Image]
    sizes: list[tuple[int, int]]  # width and height of each
    first: int = 0  # where the index starts, since a star may stand above it


def _mirrored(face: DrawnCard) -> DrawnCard:
    plain = face.sign < len(SIGNS) and SIGNS[face.sign] not in SYMMETRIC
    marks = face.marks * (-1, 1) + (face.picture.shape[1] - 1, 0)
    return DrawnCard(MIRRORED if plain else face.sign, face.suit, cv2.flip(face.picture, 1), marks)


class Printer:
    """Prints one card after another, each in a style of its own."""

    def __init__(self, glyphs: Glyphs) -> None:
        self.glyphs = glyphs
        atlas = np.asarray(cv2.imread(str(Path(__file__).with_name("courts.jpg"))))
        self._courts = np.hsplit(atlas, 12)

    def face(self, rng: Random) -> DrawnCard:
        width = rng.randint(218, 256)
        paper = 255 - rng.uniform(0, 35), 255 - rng.uniform(0, 16), 255 - rng.uniform(0, 12)
        picture: Image = np.empty((HEIGHT, width, 3), np.uint8)
        cv2.rectangle(picture, (0, 0), (width, HEIGHT), paper, -1)
        (kind,) = rng.choices(list(_KINDS), list(_KINDS.values()))
        if kind == "back":
            picture[14:-14, 14:-14] = any_colour(rng)
            scribble(rng, picture[14:-14, 14:-14], 300, 14)
            return DrawnCard(NO_INDEX, NO_SUIT, picture, np.empty((0, 20, 2)))
        suit = rng.choice(list(Suit))
        if kind == "JOKER":
            column = self._spelled(rng)
        elif kind == "emblem":
            column = self._emblem(rng)
        else:
            column = self._index(rng, kind, suit)
        picture, marks = self._print(rng, picture, column, RANK_OF.get(kind, Rank.KING), suit)
        face = DrawnCard(
            SIGNS.index(kind) if kind in SIGNS else STRANGE,
            NO_SUIT if kind in ("JOKER", "emblem") else list(Suit).index(suit),
            picture,
            marks,
        )
        return _mirrored(face) if rng.random() < 0.12 else face

    def _index(self, rng: Random, kind: str, suit: Suit) -> _Column:
        tall = rng.randint(22, 42) if rng.random() < 0.87 else rng.randint(42, 68)
        mask = self.glyphs.sign(rng, kind) if kind in SIGNS else self.glyphs.strange(rng)
        aspect = mask.shape[1] / mask.shape[0] * rng.uniform(0.52, 1.15)
        aspect = min(max(aspect, 0.2 if kind == "1" else 0.33), 1.35 if kind == "Kn" else 1.15)
        pip = tall * (rng.uniform(0.5, 0.95) if rng.random() < 0.8 else rng.uniform(0.4, 1.15))
        return _Column(
            [mask, self.glyphs.suit(rng, suit)],
            [(round(tall * aspect), tall), (round(pip * rng.uniform(0.68, 1.08)), round(pip))],
        )

    def _spelled(self, rng: Random) -> _Column:
        word = rng.choice(("JOKER",) * 8 + ("JOLLY", RUSSIAN_JOKER))
        tall, font = rng.randint(13, 24), self.glyphs.font(rng, word)
        masks = [font[letter] for letter in word]
        starred = rng.random() < 0.3
        if starred:
            masks.insert(0, self.glyphs.star(rng))
        return _Column(masks, [(round(tall * rng.uniform(0.6, 1.05)), tall)] * len(masks), starred)

    def _emblem(self, rng: Random) -> _Column:
        tall, blank = rng.randint(22, 46), np.zeros((1, 1), np.uint8)
        small = tall * 2 // 3
        if rng.random() < 0.2:  # a J with no suit under it is no jack
            masks = [
                self.glyphs.sign(rng, "J"),
                rng.choice((self.glyphs.star(rng),) * 3 + (blank,)),
            ]
            return _Column(masks, [(small, tall), (small, small)])
        masks = [self.glyphs.emblem(rng), self.glyphs.emblem(rng) if rng.random() < 0.2 else blank]
        return _Column(masks, [(round(tall * rng.uniform(0.6, 1.05)), tall), (small, small)])

    def _print(
        self, rng: Random, picture: Image, column: _Column, rank: Rank, suit: Suit
    ) -> tuple[Image, Image]:
        """The printed card, and the marks of its indices."""
        width, ink = picture.shape[1], _ink(rng, suit)
        paper = picture[0, 0].tolist()
        inks = [ink if rng.random() < 0.96 else (25, 25, 25)] + [ink] * len(column.masks)
        half = max(across for across, _ in column.sizes) // 2
        middle, top, gap = rng.randint(4, 16) + half, rng.randint(7, 24), rng.randint(1, 11)
        # Many continental courts fill the card, and leave only a notch for each index.
        filled = rank not in _SIDES and rank not in _MIDDLE and rng.random() < 0.4
        margin = rng.randint(4, middle) if filled else middle + half + rng.randint(-2, 9)
        self._body(rng, picture, rank, suit, ink, margin)
        marks, room = [], rng.randint(1, 7)
        framed = rng.random() < 0.08
        for x in (middle, width - middle) if rng.random() < 0.42 else (middle,):
            boxes, y = [], top
            for across, down in column.sizes:
                boxes.append((x - across // 2, y, across, down))
                y += down + gap
            for _ in range(2):
                if filled:
                    cv2.rectangle(picture, (x - half - room, 0), (x + half + room, y), paper, -1)
                for mask, box, colour in zip(column.masks, boxes, inks, strict=False):
                    stamp(picture, mask, box, colour)
                picture = cv2.flip(picture, -1)
            boxes = boxes[column.first :][:3]
            ends = (x, boxes[0][1]), (x, boxes[-1][1] + boxes[-1][3])
            points = np.array([*ends, *_grid(boxes[0]), *_grid(boxes[1])])
            marks += [points - 0.5, (width, HEIGHT) - points - 0.5]
        if framed:
            inset = max(min(middle - half, top) - rng.randint(2, 5), 1)
            cv2.rectangle(picture, (inset, inset), (width - inset, HEIGHT - inset), (50, 50, 50))
        return picture, np.array(marks)

    def _body(
        self, rng: Random, picture: Image, rank: Rank, suit: Suit, ink: Colour, margin: int
    ) -> None:
        width, top = picture.shape[1], rng.randint(12, 55)
        pip = self.glyphs.suit(rng, suit)
        tall = max(min(rng.randint(40, 70), (width - 2 * margin) // 2 - 8), 12)
        wide = round(tall * rng.uniform(0.72, 1))
        inside = picture[top:-top, margin:-margin]
        if rank not in _SIDES and rank not in _MIDDLE:
            art = cv2.resize(
                rng.choice(self._courts)[:, :: rng.choice((1, -1))], inside.shape[1::-1]
            )
            if rng.random() < 0.5:
                art = art[:, :, rng.sample(range(3), 3)]
            inside[:] = np.minimum(inside, art)
            scribble(rng, inside, rng.choice((0, 0, 40, 150)), 20)
            spots = [(0.0, 0.0), (1.0, 1.0)] if rng.random() < 0.7 and margin > 22 else []
            for x, y in spots:
                inside[:: 1 - 2 * int(y), :: 1 - 2 * int(x)][: tall + 4, : wide + 4] = picture[0, 0]
        else:
            rows = {y for half in _SIDES.get(rank, ()) for y in (half, 1 - half)}
            spots = [(x, y) for x in (0, 1) for y in sorted(rows)]
            spots += [(0.5, y) for y in _MIDDLE.get(rank, ())]
        for x, y in spots:
            left, down = x * (inside.shape[1] - wide - 4), y * (inside.shape[0] - tall - 4)
            stamp(
                inside,
                pip[::-1] if y > 0.5 else pip,
                (int(left) + 2, int(down) + 2, wide, tall),
                ink,
            )
        if rng.random() < (0.6 if rank > Rank.TEN else 0.1):
            line = rng.choice((ink, (20, 20, 20), (160, 70, 30)))
            cv2.rectangle(
                picture, (margin, top), (width - margin, HEIGHT - top), line, rng.randint(1, 2)
            )
