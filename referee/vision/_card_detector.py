"""Frames to sightings, at as little cost as the frame allows."""

import statistics
from collections import deque

import cv2
import numpy as np

from referee.vision._model import Index, Model, distinct, scaled
from referee.vision._pixels import Image, Place
from referee.vision._sightings import Sighting, same_place, sightings

_STIRRED = 14  # grey levels, in a thumbnail: above a sensor's noise, below any card
_SEARCH_SIDES = (320, 480, 320, 200)
_BEST_SIZE = 20  # of an index, for the finder


def _within(thumbnail: Image, place: Place, zoom: float) -> Image:
    """The part of the thumbnail that holds an index."""
    at, reach = place.centre * zoom, 0.6 * place.size * zoom
    rows, columns = (slice(max(int(n - reach), 0), int(n + reach) + 1) for n in (at.imag, at.real))
    return thumbnail[rows, columns]


def _beyond_doubt(index: Index) -> bool:
    return bool(index.ranks.sum() < 0.02 or min(index.ranks.max(), index.suits.max()) > 0.98)


class CardDetector:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._thumbnail: Image | None = None
        self._sizes: deque[float] = deque(maxlen=30)  # of indices, as shares of the longer side
        self._plain: list[tuple[Place, Index]] = []  # not read again until something stirs there
        self._misses = 0
        self._looks_owed = 0
        self.changed = False
        self.indices: list[Index] = []
        self.sightings: list[Sighting] = []

    def look(self, picture: Image) -> None:
        thumbnail = scaled(picture, 80)
        before = self._thumbnail
        if before is None or before.shape != thumbnail.shape:
            stirred = np.ones_like(thumbnail, bool)
        else:
            stirred = cv2.absdiff(before, thumbnail) > _STIRRED
        self.changed = bool(stirred.any())
        if self.changed:
            zoom = len(thumbnail) / len(picture)
            self._plain = [one for one in self._plain if not _within(stirred, one[0], zoom).any()]
            self._thumbnail, self._looks_owed = thumbnail, len(_SEARCH_SIDES)
        # A picture that has come to rest with no whole card in it is tried at every scale.
        if self._looks_owed:
            self._looks_owed -= 1
            self._read(picture)

    def _read(self, picture: Image) -> None:
        readings, fresh = [], []
        for place in self._model.find(picture, self._side(), 16):
            if kept := next((one for one in self._plain if same_place(one[0], place, 0.1)), None):
                readings.append(kept)
            else:
                fresh.append(place)
        readings += zip(fresh, self._model.read(picture, fresh), strict=True)
        self._plain = [one for one in readings if _beyond_doubt(one[1])]
        found = (index for _, index in readings)
        self.indices = distinct([index for index in found if index.ranks.sum() > 0.1])
        self.sightings = sightings(self.indices)
        sizes = [seen.corners[0].size for seen in self.sightings if seen.outline and seen.sure]
        self._sizes.extend(size / max(picture.shape[:2]) for size in sizes)
        self._misses = 0 if sizes else self._misses + 1
        if sizes:
            self._looks_owed = 0

    def _side(self) -> float:
        if self._sizes and (self.changed or not self._misses):
            return min(max(_BEST_SIZE / statistics.median(self._sizes), 200), 480)
        return _SEARCH_SIDES[self._misses % len(_SEARCH_SIDES)]
