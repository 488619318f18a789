"""Piles of cards as a cheap camera would see them, with where each index is and what it says."""

import cmath
import math
from collections import deque
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from referee.vision.recognition.pixels import NO_SUIT, Image, Place
from referee.vision.recognition.signs import NO_INDEX
from referee.vision.training.faces import HEIGHT, DrawnCard, Printer, any_colour, scribble, stamp

SIDE = 384


class Label(NamedTuple):
    place: Place
    sign: int  # NO_INDEX if too much of it is covered
    suit: int
    showing: float  # the share of the rank that is in sight
    whole: bool = False  # whether the suit's place is in sight too


class Sample(NamedTuple):
    jpeg: Image
    labels: list[Label]

    def picture(self) -> Image:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR))


def _clouds(rng: Random, across: int, down: int, channels: int = 1) -> Image:
    coarse = np.random.default_rng(rng.getrandbits(32)).random((down, across, channels), np.float32)
    return cv2.resize(coarse, (SIDE, SIDE)).reshape(SIDE, SIDE, channels)


def _table(rng: Random, printer: Printer) -> Image:
    colour = rng.choice(
        (any_colour(rng), (40, 90, 30), (90, 140, 190), (25, 25, 25), (225, 230, 235))
    )
    grain = (
        1
        + (_clouds(rng, rng.choice((3, 8, 60, 200)), rng.choice((8, 60, 200))) - 0.5)
        * rng.random() ** 2
    )
    table: Image = (grain * np.array(colour, np.float32)).clip(0, 255).astype(np.uint8)
    if rng.random() < 0.1:  # a checked cloth
        checks = (np.arange(SIDE) // rng.randint(4, 40) % 2) * rng.uniform(0.2, 0.5)
        dye = np.add.outer(checks, checks)[..., None]
        table = (table * (1 - dye) + dye * any_colour(rng)).astype(np.uint8)
    if rng.random() < 0.25:
        scribble(rng, table, rng.randint(10, 200), rng.choice((10, 30, 120)))
    if rng.random() < 0.25:  # print on the table reads much like an index
        letters, tall = list(printer.glyphs.font(rng).values()), rng.randint(10, 36)
        ink, top = (
            rng.choice(((20, 20, 20), (30, 30, 200), (240, 240, 240))),
            rng.randrange(SIDE // 2),
        )
        for row in range(rng.randint(1, 4)):
            for left in range(rng.randrange(SIDE // 2), SIDE - tall, tall):
                if rng.random() < 0.8:
                    box = left, top + row * tall * 4 // 3, tall * 3 // 4, tall
                    stamp(table, rng.choice(letters), box, ink)
    return np.ascontiguousarray(np.rot90(table, rng.randrange(4)))


def _lay(rng: Random, picture: Image, face: DrawnCard, matrix: Image) -> Image:
    """Draw a card with its shadow, and return the mask of it."""
    height, width = face.picture.shape[:2]
    shrink = min(1.0, float(np.linalg.norm(matrix[:, :2], 2)) * 1.25)
    small = cv2.resize(face.picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    onto = matrix @ np.array(
        [[1 / shrink, 0, 0.5 / shrink - 0.5], [0, 1 / shrink, 0.5 / shrink - 0.5], [0, 0, 1]]
    )
    drawn = cv2.warpAffine(small, onto, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)
    corners = (width - 14, height - 14), (14, height - 14), (14, 14), (width - 14, 14)
    outline = np.array(
        [
            (x + 14 * math.cos(turn), y + 14 * math.sin(turn), 1)
            for quarter, (x, y) in enumerate(corners)
            for turn in np.linspace(quarter, quarter + 1, 4) * math.pi / 2
        ]
    )
    points = (outline @ matrix.T * 16).astype(np.int32)
    mask = np.zeros((SIDE, SIDE), np.uint8)
    cv2.fillConvexPoly(mask, points, 255, cv2.LINE_8, 4)
    cv2.copyTo(cv2.convertScaleAbs(drawn, alpha=rng.uniform(0.9, 1)), mask, picture)
    edge = rng.uniform(70, 225)
    cv2.polylines(
        picture, [points], True, (edge, edge, edge), rng.choice((1, 1, 2)), cv2.LINE_AA, 4
    )
    return mask


def _fingers(rng: Random, picture: Image, length: float) -> Image:
    mask = np.zeros((SIDE, SIDE), np.uint8)
    red = rng.uniform(70, 245)
    skin = np.array((rng.uniform(0.5, 0.8), rng.uniform(0.68, 0.85), 1)) * red
    tip, back = (
        complex(rng.randrange(SIDE), rng.randrange(SIDE)),
        cmath.rect(length, rng.uniform(0, 7)),
    )
    for finger in range(rng.randint(1, 4)):
        start = tip + back * complex(rng.uniform(0, 0.2), 0.21 * finger)
        ends = [(round(point.real), round(point.imag)) for point in (start, start + back)]
        for shade, thick in ((0.7, 0.19), (0.88, 0.16), (1, 0.1)):
            cv2.line(
                picture,
                ends[0],
                ends[1],
                (skin * shade).tolist(),
                round(length * thick),
                cv2.LINE_AA,
            )
        cv2.line(mask, ends[0], ends[1], 255, round(length * 0.19))
    return mask


def _photographed(rng: Random, picture: Image, length: float) -> Image:
    light: Image = picture.astype(np.float32)
    shade = 1 - _clouds(rng, 3, 3) * rng.uniform(0, 0.5)
    if rng.random() < 0.35:
        shade *= 1 - ((_clouds(rng, 5, 5) - 0.5) * rng.uniform(5, 60)).clip(0, 1) * rng.uniform(
            0.15, 0.6
        )
    if rng.random() < 0.3:
        glare = ((_clouds(rng, 6, 6) - 0.45) * 2.5).clip(0, rng.uniform(0.3, 0.8))
        light += (270 - light) * glare
    cast = np.array(
        [rng.uniform(0.72, 1.1), rng.uniform(0.9, 1), rng.uniform(0.78, 1.1)], np.float32
    )
    light *= shade * (cast * rng.choice((rng.uniform(0.3, 1), rng.uniform(0.8, 1.35))))
    if rng.random() < 0.3:
        streak = np.zeros((17, 17), np.float32)
        half = cmath.rect(min(rng.uniform(0.003, 0.028) * length, 8), rng.uniform(0, 7))
        ends = [
            (round((8 + way * half.real) * 16), round((8 + way * half.imag) * 16))
            for way in (1, -1)
        ]
        cv2.line(streak, ends[0], ends[1], 1, 1, cv2.LINE_8, 4)
        light = cv2.filter2D(light, -1, streak / streak.sum())
    light = cv2.GaussianBlur(light, (0, 0), 0.3 + rng.random() ** 2 * length / 170)
    if rng.random() < 0.25:  # webcams sharpen
        light = cv2.addWeighted(light, 2, cv2.GaussianBlur(light, (0, 0), 1.5), -1, 0)
    noise = np.random.default_rng(rng.getrandbits(32)).standard_normal((SIDE, SIDE, 1), np.float32)
    light += noise * rng.random() ** 2 * 8
    return light.clip(0, 255).astype(np.uint8)


def _label(face: DrawnCard, points: Image, owners: Image, layer: int) -> Label:
    top, foot = complex(*points[0]), complex(*points[1])
    x, y = points[2:].round().astype(int).T
    inside = (x >= 0) & (x < SIDE) & (y >= 0) & (y < SIDE)
    seen = inside & (owners[y.clip(0, SIDE - 1), x.clip(0, SIDE - 1)] == layer)
    showing = float(seen[:9].mean())
    suit = face.suit if seen[9:].mean() > 0.6 else NO_SUIT
    sign = face.sign if showing > 0.75 else NO_INDEX
    return Label(
        Place((top + foot) / 2, foot - top), sign, suit, showing, bool(seen[9:].mean() > 0.6)
    )


def scenes(rng: Random, printer: Printer) -> Iterator[Sample]:
    faces = deque((printer.face(rng) for _ in range(60)), maxlen=60)
    while True:
        faces.extend(printer.face(rng) for _ in range(4))
        picture, owners = _table(rng, printer), np.zeros((SIDE, SIDE), np.uint8)
        length = 110 * 3.1 ** rng.random()
        slant = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 180), 1)[:, :2]
        view = slant.T @ np.diag([1, 1 - 0.45 * rng.random() ** 2.5]) @ slant * length / HEIGHT
        spread, heading = rng.uniform(20, 110), rng.uniform(0, 360)
        untidy = rng.choice((8, 40, 180, 180))
        laid = []
        for layer, face in enumerate(rng.sample(faces, rng.randint(2, 7)), 1):
            turn = view @ cv2.getRotationMatrix2D((0, 0), rng.gauss(heading, untidy), 1)[:, :2]
            centre = np.array([rng.gauss(SIDE / 2, spread), rng.gauss(SIDE / 2, spread)])
            matrix = np.column_stack(
                [turn, centre - turn @ (face.picture.shape[1] / 2, HEIGHT / 2)]
            )
            owners[_lay(rng, picture, face, matrix) > 0] = layer
            laid += [(face, marks @ turn.T + matrix[:, 2], layer) for marks in face.marks]
        if rng.random() < 0.3:
            owners[_fingers(rng, picture, length) > 0] = 0
        quality = cv2.IMWRITE_JPEG_QUALITY, rng.randint(40, 95)
        _, jpeg = cv2.imencode(".jpg", _photographed(rng, picture, length), quality)
        labels = [_label(face, points, owners, layer) for face, points, layer in laid]
        yield Sample(jpeg, [label for label in labels if label.showing > 0.2])
