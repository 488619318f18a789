"""A card on its way to the pile, noticed unread: it is paper where there has been only table.

This is all that shows of a card that lands just before a slapping hand.
"""

from collections import deque

import cv2
import numpy as np

from referee.vision import _patches
from referee.vision._frames import Frame
from referee.vision._pixels import Image
from referee.vision._sightings import Outline

_CELLS = 100  # along the picture
_SHARE = 0.06  # of a card: more than a shove uncovers
_WHITER = 20  # grey levels
_STILL_FRAMES = 3
_PERIOD_US, _PERIODS = 500_000, 6  # cards are remembered for longer than a hand hides them
_NEARBY = np.ones((5, 5), np.uint8)


class Throws:
    def __init__(self) -> None:
        self._recent: deque[Image] = deque(maxlen=_STILL_FRAMES)
        self._whitest: deque[Image] = deque(maxlen=_PERIODS)  # of what lay still in each period
        self._period: int | None = None

    def in_the_air(self, frame: Frame, paper: Image, top: Outline) -> bool:
        step = max(max(frame.picture.shape[:2]) // _CELLS, 1)
        small = np.ascontiguousarray(frame.picture[::step, ::step])
        white = np.minimum(small[:, :, 0], small[:, :, 2])
        known = np.maximum.reduce(self._whitest) if self._whitest else white
        self._remember(frame.us, white)
        fresh = (cv2.subtract(white, cv2.dilate(known, _NEARBY)) > _WHITER).astype(np.uint8)
        # The top card is no news, though the hand that laid it may only now uncover it.
        corners = [(at.real / step, at.imag / step) for at in top.corners(0.15)]
        cv2.fillConvexPoly(fresh, np.array(corners, np.int32), 0)
        least, pixels = _SHARE * top.area / step**2, small[fresh > 0]
        return len(pixels) > least and bool(_patches.paper(pixels[None], paper).sum() > least)

    def _remember(self, us: int, white: Image) -> None:
        self._recent.append(white)
        still = np.minimum.reduce(self._recent)
        if us // _PERIOD_US == self._period:
            self._whitest[-1] = np.maximum(self._whitest[-1], still)
        else:
            self._period = us // _PERIOD_US
            self._whitest.append(still)
