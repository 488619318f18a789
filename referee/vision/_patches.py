"""What lies within a card's outline, judged without reading it: paper, ink or a hand.

A hand can hide ink, but only a card can turn ink into paper. That is how a landing is noticed
when no index of the new card can be read.
"""

import cmath
import math

import cv2
import numpy as np

from referee.vision._pixels import Image, upright
from referee.vision._sightings import Outline

_WIDTH, _HEIGHT = 40, 60
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_FINGER = np.ones((7, 7), np.uint8)


def patch(picture: Image, outline: Outline, margin: int = 0) -> Image:
    """The card, upright and small."""
    step = outline.half * 2 / _HEIGHT
    width = round(_HEIGHT * outline.slim) + 2 * margin
    large = upright(picture, outline.centre, step / 2, 2 * width, 2 * (_HEIGHT + 2 * margin))
    return cv2.resize(
        large, (_WIDTH + 2 * margin, _HEIGHT + 2 * margin), interpolation=cv2.INTER_AREA
    )


def paper_colour(face: Image) -> Image:
    pixels = face.reshape(-1, 3)
    order = pixels.min(1).argsort()
    colour: Image = pixels[order[len(order) * 3 // 4 : len(order) * 19 // 20]].mean(0) + 1
    return colour


def paper(picture: Image, colour: Image) -> Image:
    blue, green, red = cv2.split(np.divide(picture, colour, dtype=np.float32))
    white: Image = (green > 0.7) & (np.abs(red - blue) < 0.13 * green)
    return white.astype(np.uint8)


def ink(face: Image, colour: Image) -> Image:
    dark: Image = face[:, :, 1] < 0.62 * colour[1]
    return dark


def printed_ink(face: Image, colour: Image) -> Image:
    """The ink that is there upside down too, as a card's is and a hand's is not."""
    dark = ink(face, colour)
    both: Image = dark & (cv2.dilate(dark[::-1, ::-1].astype(np.uint8), _NEIGHBOURS) > 0)
    return both


def erased(before: Image, face: Image, colour: Image) -> float:
    """The share of the ink `before` that is now well within paper."""
    return float(cv2.erode(paper(face, colour), _NEIGHBOURS)[before].sum() / (before.sum() + 10))


def obscured(face: Image, colour: Image) -> float:
    """The share of it that is broad, smooth and not paper: a hand, or the table."""
    smooth = cv2.morphologyEx(face[:, :, 1], cv2.MORPH_GRADIENT, _NEIGHBOURS) < 0.22 * colour[1]
    other = (smooth & (paper(face, colour) == 0)).astype(np.uint8)
    return float(cv2.morphologyEx(other, cv2.MORPH_OPEN, _FINGER).mean())


def cardless(face: Image, colour: Image) -> bool:
    return bool(paper(face, colour).mean() < 0.06 or ink(face, colour).mean() < 0.004)


def _detail(face: Image) -> Image:
    green = face[:, :, 1].astype(np.float32)
    detail: Image = cv2.GaussianBlur(green, (0, 0), 1) - cv2.blur(green, (13, 13))
    return detail


def likeness(first: Image, second: Image, where: Image | None = None) -> float:
    """The correlation of two patches' detail, from -1 to 1."""
    a, b = _detail(first), _detail(second)
    if where is not None:
        a, b = a[where], b[where]
    return float((a * b).sum() / (math.sqrt((a * a).sum() * (b * b).sum()) + 1e3))


def symmetry(face: Image) -> float:
    """How like itself it is upside down: near 1 for a card with nothing on it."""
    return likeness(face, np.ascontiguousarray(face[::-1, ::-1]))


def lies_near(face: Image, picture: Image, outline: Outline) -> bool:
    """Whether the face is in the picture, within about a centimetre of the outline."""
    around = _detail(patch(picture, outline, 7))
    match = cv2.matchTemplate(around, _detail(face), cv2.TM_CCOEFF_NORMED)
    # A best match at the edge is the slope of one that is further off.
    return bool(match[1:-1, 1:-1].max() == match.max() > 0.55)


def paper_around(picture: Image, outline: Outline, colour: Image) -> bool:
    """Whether other cards stick out from under this one."""
    around = paper(patch(picture, outline, 14), colour)
    around[7:-7, 7:-7] = 0
    return bool(around.mean() > 0.02)


def overlap(outline: Outline, other: Outline) -> Image:
    """Which pixels of `outline`'s patch are within `other`."""
    along, across = np.ogrid[-1 : 1 : _HEIGHT * 1j, -1 : 1 : _WIDTH * 1j]
    points = outline.centre + outline.half * (along - 1j * across * outline.slim)
    at = (points - other.centre) / other.half
    within: Image = (np.abs(at.real) < 1) & (np.abs(at.imag) < other.slim)
    return within


def lone_card(picture: Image, colour: Image, like: Outline) -> Outline | None:
    """A piece of paper of the size and shape of `like`, lying by itself."""
    step = max(round(abs(like.half) / 20), 1)
    white = cv2.morphologyEx(paper(picture[::step, ::step], colour), cv2.MORPH_CLOSE, _NEIGHBOURS)
    for contour in cv2.findContours(white, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), (width, length), degrees = cv2.minAreaRect(contour)
        if width > length:
            width, length, degrees = length, width, degrees + 90
        fits = 0.9 < length * step / abs(2 * like.half) < 1.35 and 0.55 < width / length < 0.85
        if fits and cv2.contourArea(cv2.convexHull(contour)) > 0.85 * width * length:
            half = cmath.rect(abs(like.half), math.radians(degrees + 90))
            return Outline(complex(x, y) * step, half, like.slim)
    return None
