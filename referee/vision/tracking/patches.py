"""What lies within a card's outline, judged without reading it: paper, ink or a hand.

A hand can hide ink, but only a card can turn ink into paper. That is how a landing is noticed
when no index of the new card can be read. A *face* is a card's patch, and `colour` is its paper's.
"""

import cmath
import math

import cv2
import numpy as np

from referee.vision.recognition.pixels import Image, upright
from referee.vision.recognition.sightings import Outline
from referee.vision.tracking import limits

_WIDTH, _HEIGHT = 40, 60
SLIDE = 7  # pixels of a patch: about the centimetre that a card slides after it lands
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_FINGER = np.ones((7, 7), np.uint8)
_PIP = np.ones((17, 17), np.uint8)


def patch(picture: Image, outline: Outline, margin: int = 0) -> Image:
    """The card, upright and small."""
    width = round((_WIDTH + 2 * margin) * outline.slim * _HEIGHT / _WIDTH)
    step, height = outline.half * 2 / _HEIGHT, _HEIGHT + 2 * margin
    return cv2.resize(
        upright(picture, outline.centre, step, width, height), (_WIDTH + 2 * margin, height)
    )


def paper_colour(face: Image) -> Image:
    pixels = face[::2, ::2].reshape(-1, 3)
    order = np.minimum(pixels[:, 0], pixels[:, 2]).argsort()
    colour: Image = pixels[order[len(order) * 3 // 4 : len(order) * 19 // 20]].mean(0) + 1
    return colour


def paper(picture: Image, colour: Image, least: float = limits.PAPER) -> Image:
    """A mask of what is bright enough, and neither redder nor bluer than paper."""
    blue, green, red = (100 / colour).tolist()
    tint = limits.TINT * green
    tests = [[0, green, 0, 0], [blue, tint, -red, 100], [-blue, tint, red, 100]]
    return cv2.inRange(cv2.transform(picture, np.array(tests)), (100 * least, 100, 100), (255,) * 3)


def hand(face: Image, colour: Image) -> Image:
    """A mask of what is broad, smooth and not paper: a hand, or a table that is not pale."""
    slope = cv2.morphologyEx(cv2.extractChannel(face, 1), cv2.MORPH_GRADIENT, _NEIGHBOURS)
    smooth = cv2.threshold(slope, limits.SMOOTH * colour[1], 255, cv2.THRESH_BINARY_INV)[1]
    other = cv2.subtract(smooth, paper(face, colour, limits.SHADED_PAPER))
    return cv2.morphologyEx(other, cv2.MORPH_OPEN, _FINGER)


def share(mask: Image) -> float:
    return float(cv2.countNonZero(mask) / mask.size)


def ink(face: Image) -> Image:
    white = np.minimum(face[:, :, 0], face[:, :, 1])
    dark: Image = white < limits.INK * cv2.morphologyEx(white, cv2.MORPH_CLOSE, _PIP)
    return dark


def printed_ink(face: Image) -> Image:
    """The ink that is there upside down too, as a card's is and a hand's is not."""
    dark = ink(face)
    both: Image = dark & (cv2.dilate(dark[::-1, ::-1].astype(np.uint8), _NEIGHBOURS) > 0)
    return both


def beside(mask: Image) -> Image:
    return cv2.dilate(mask, _NEIGHBOURS)


def widened(mask: Image) -> Image:
    """By enough to take in the edges of fingers, which are not smooth."""
    return cv2.dilate(mask, _FINGER)


def with_pips(paper_cells: Image) -> Image:
    """A mask of paper, with the holes that its print makes filled in."""
    return cv2.morphologyEx(paper_cells, cv2.MORPH_CLOSE, _FINGER)


def erased(before: Image, face: Image, colour: Image) -> float:
    """The share of the ink `before` that is now well within paper."""
    gone = np.count_nonzero(cv2.erode(paper(face, colour), _NEIGHBOURS)[before])
    return float(gone / (np.count_nonzero(before) + 10))


def cardless(face: Image, colour: Image) -> bool:
    return bool(share(paper(face, colour)) < limits.NO_PAPER or ink(face).mean() < limits.NO_INK)


def is_plain(grey: Image) -> bool:
    """Whether a patch of the dark mat holds nothing as bright as paper. Its rim is left out."""
    least, most, _, _ = cv2.minMaxLoc(grey[8:-8, 8:-8])
    return most < least / limits.INK + 2 * limits.NOISE


def detail(face: Image) -> Image:
    """The print, without the light that falls on it."""
    green = cv2.extractChannel(face, 1).astype(np.float32)
    return cv2.subtract(cv2.GaussianBlur(green, (5, 5), 1), cv2.blur(green, (13, 13)))


def likeness(first: Image, second: Image, where: Image | None = None) -> float:
    """The correlation of two faces' `detail`."""
    a, b = (first.ravel(), second.ravel()) if where is None else (first[where], second[where])
    return float(a @ b) / (math.sqrt(float(a @ a) * float(b @ b)) + 1e3)


def symmetry(details: Image) -> float:
    """How like itself a face's `detail` is upside down: near 1 for a card with nothing on it."""
    return likeness(details, details[::-1, ::-1])


def found_near(details: Image, around: Image, outline: Outline) -> tuple[float, Outline]:
    """How well the face matches, and where, in the outline's patch with a margin of `SLIDE`."""
    match = cv2.matchTemplate(detail(around), details, cv2.TM_CCOEFF_NORMED)
    _, best, _, (x, y) = cv2.minMaxLoc(match)
    if not (0 < x < 2 * SLIDE and 0 < y < 2 * SLIDE):  # it is the slope of a match further off
        return 0, outline
    shift = complex((y - SLIDE) / _HEIGHT, (SLIDE - x) * outline.slim / _WIDTH)
    return best, outline._replace(centre=outline.centre + 2 * outline.half * shift)


def overlap(outline: Outline, other: Outline) -> Image:
    """Which pixels of `outline`'s patch are within `other`."""
    along, across = np.ogrid[-1 : 1 : _HEIGHT * 1j, -1 : 1 : _WIDTH * 1j]
    points = outline.centre + outline.half * (along - 1j * across * outline.slim)
    at = (points - other.centre) / other.half
    within: Image = (np.abs(at.real) < 1) & (np.abs(at.imag) < other.slim)
    return within


def lone_card(white: Image, cell: float, like: Outline) -> Outline | None:
    """A piece of paper of the size and shape of `like`, lying by itself in a mask of cells."""
    white = cv2.morphologyEx(white, cv2.MORPH_CLOSE, _NEIGHBOURS)
    # Not only the outermost pieces: on a pale table, the mat is a hole with the card inside it.
    contours, links = cv2.findContours(white, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for contour in (one for at, one in enumerate(contours) if links[0, at, 3] < 0):
        (x, y), (width, length), degrees = cv2.minAreaRect(contour)
        if width > length:
            width, length, degrees = length, width, degrees + 90
        fits = 0.9 < length * cell / abs(2 * like.half) < 1.35 and 0.55 < width / length < 0.85
        if fits and cv2.contourArea(cv2.convexHull(contour)) > 0.85 * width * length:
            half = cmath.rect(abs(like.half), math.radians(degrees + 90))
            return Outline(complex(x + 0.5, y + 0.5) * cell, half, like.slim)
    return None


def lone_print(printed: Image, cell: float, like: Outline) -> Outline | None:
    """An outline of the size of `like` round a mask of cells, if they would fit on one card."""
    if cv2.countNonZero(printed) < 2 * limits.FEW_CELLS:
        return None
    (x, y), (width, length), degrees = cv2.minAreaRect(cv2.findNonZero(printed))
    if max(width, length) * cell > 1.35 * abs(2 * like.half):
        return None
    half = cmath.rect(abs(like.half), math.radians(degrees + (0 if width > length else 90)))
    return Outline(complex(x + 0.5, y + 0.5) * cell, half, like.slim)
