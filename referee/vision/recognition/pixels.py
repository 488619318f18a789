"""What the two networks are given. Training and recognition share it, so they cannot disagree."""

import math
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]  # rows, columns and, in colour, blue-green-red

STRIDE = 8  # pixels to each of the finder's cells
USUAL_SIZE = 24  # the finder gives sizes as logarithms of their ratio to this
CROP_WIDTH, CROP_HEIGHT = 32, 48
_INDEX_HEIGHT = 36  # of an index in its crop

NO_SUIT = 4  # the reader's classes for a suit are the order of Suit, then this one for "hidden"


class Place(NamedTuple):
    """Where an index is. Points are complex numbers, x + yj, so that turning is multiplying."""

    centre: complex
    down: complex  # from the top of the rank to the foot of the suit

    @property
    def size(self) -> float:
        return abs(self.down)

    def nudged(self, shift: complex, twist: complex) -> "Place":
        """Moved by `shift` of its own length, and scaled and turned by the logarithm `twist`."""
        return Place(self.centre + shift * self.down, self.down * math.e**twist)


def _darkest(picture: Image) -> Image:
    """The darkest channel of each pixel, in which ink of any colour is dark."""
    blue, green, red = cv2.split(picture)
    return cv2.min(cv2.min(blue, green), red)


def contrast(picture: Image) -> Image:
    """The finder's input: ink against its surroundings, whatever the light."""
    grey = _darkest(picture).astype(np.float32)
    detail = grey - cv2.blur(grey, (21, 21))
    level: Image = detail / (cv2.blur(np.abs(detail), (21, 21)) + 6)
    return level


def upright(picture: Image, origin: complex, down: complex, width: int, height: int) -> Image:
    """The patch centred on `origin` in which one pixel downwards is `down` in the picture."""
    right = down * -1j
    corner = origin - right * (width - 1) / 2 - down * (height - 1) / 2
    matrix = np.array([[right.real, down.real, corner.real], [right.imag, down.imag, corner.imag]])
    return cv2.warpAffine(
        picture,
        matrix,
        (width, height),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )


def crop(picture: Image, place: Place) -> Image:
    """The reader's input: one index, upright."""
    step = place.down / _INDEX_HEIGHT
    over = round(abs(step))
    if over <= 1:
        return upright(picture, place.centre, step, CROP_WIDTH, CROP_HEIGHT)
    # Sampling a large index sparsely would lose its thin strokes.
    large = upright(picture, place.centre, step / over, CROP_WIDTH * over, CROP_HEIGHT * over)
    return cv2.resize(large, (CROP_WIDTH, CROP_HEIGHT), interpolation=cv2.INTER_AREA)


def index_likeness(before: Image, now: Image, place: Place) -> float:
    """The best correlation of the index at that place with anything near it in another picture."""
    step = place.down / USUAL_SIZE
    index = upright(now, place.centre, step, 20, 28)
    around = upright(before, place.centre, step, 20 + USUAL_SIZE, 28 + USUAL_SIZE)
    return float(cv2.matchTemplate(around, index, cv2.TM_CCOEFF_NORMED).max())


def peaks(cells: Image, least: float, most: int) -> list[Place]:
    """The places that the finder's output marks with a probability above `least`, best first."""
    score = cells[0]
    tops = (score >= cv2.dilate(score, np.ones((3, 3)))) & (score > math.log(least / (1 - least)))
    places = []
    for row, column in sorted(np.argwhere(tops).tolist(), key=lambda at: -score[*at])[:most]:
        _, x, y, across, along, size = cells[:, row, column].tolist()
        down = complex(across, along) or 1j
        length = USUAL_SIZE * math.exp(min(size, 2))
        places.append(Place(complex(column + x, row + y) * STRIDE, down / abs(down) * length))
    return places
