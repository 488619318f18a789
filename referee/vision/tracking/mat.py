"""The printed mat: where its penalty place is in the picture, and which card lies there."""

import cv2
import numpy as np

from referee.rules.cards import Card
from referee.vision import mat_layout
from referee.vision.recognition.model import Model, distinct
from referee.vision.recognition.pixels import Image, Place
from referee.vision.recognition.sightings import Outline, Sighting, sightings
from referee.vision.tracking import limits, patches
from referee.vision.tracking.motion import SmallFrame

_CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])  # of a marker, as OpenCV lists them
_PLACE_PIXELS = 130  # at this length, the place shows a card's indices at the finder's size
_MOST_INDICES = 6


def _points(numbers: Image) -> Image:
    return np.column_stack([numbers.real, numbers.imag])


def find_place(picture: Image, *, mirrored: bool = False) -> Outline | None:
    """The penalty place with a margin round it, if either of the mat's markers is in view."""
    options = cv2.aruco.DetectorParameters()
    options.detectInvertedMarker = True  # they are light on dark, so that the mat stays dark
    options.adaptiveThreshWinSizeMin = options.adaptiveThreshWinSizeMax = 23
    options.minMarkerPerimeterRate = 0.08
    options.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    codes = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    grey = cv2.extractChannel(picture, 1)
    found, numbers, _ = cv2.aruco.ArucoDetector(codes, options).detectMarkers(
        cv2.flip(grey, 1) if mirrored else grey
    )
    on_mat, in_picture = [], []
    for corners, number in zip(found, np.ravel(numbers) if found else (), strict=True):
        if number < len(mat_layout.MARKERS):
            on_mat.append(mat_layout.MARKERS[int(number)] + _CORNERS * mat_layout.MARKER_SIDE / 2)
            x, y = corners[0].T
            in_picture.append((grey.shape[1] - 1 - x if mirrored else x) + 1j * y)
    if not on_mat:
        return None
    # The place's centre, and a millimetre across and down it, in pixels.
    offsets = _points(np.concatenate(on_mat) - mat_layout.PLACE)
    terms = np.column_stack([offsets, np.ones(len(offsets))])
    across, down, centre = np.linalg.lstsq(terms, np.concatenate(in_picture), rcond=None)[0]
    half = (mat_layout.PLACE_SIZE + limits.PLACE_MARGIN_MM * (2 + 2j)) / 2
    slim = abs(across) * half.real / (abs(down) * half.imag)
    return Outline(complex(centre), complex(down * half.imag), float(slim))


class Mat:
    """Finds the mat's penalty place, and reads each card that comes to rest in it."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.place: Outline | None = None  # None without a mat
        self._searched_us: int | None = None
        self._misses = 0  # searches in a row that found no marker
        self._before: Image | None = None  # the place in the frame before
        self._looks = 0  # since anything last moved in it
        self._cards: set[Card] = set()  # those that lie in it
        self._glimpsed: Card | None = None  # a card of which one corner has been read once

    def search(self, us: int, picture: Image) -> None:
        """Look for the markers, unless that was done lately."""
        if self._searched_us is not None and us - self._searched_us < limits.MAT_SEARCH_US:
            return
        self._searched_us = us
        place, old = find_place(picture, mirrored=self._model.deck.mirrored), self.place
        self._misses = 0 if place else self._misses + 1
        if place and old and abs(place.centre - old.centre) < limits.MAT_MOVED * abs(old.half):
            return
        if place or self._misses >= limits.RETRIES:
            self.place = place

    def new_card(self, picture: Image, frame: SmallFrame) -> Card | None:
        """The card that has just been read in the place, if there is one."""
        before, now = self._before, frame.set_aside
        self._before = now
        if self.place is None or now is None or before is None:
            return None
        if np.count_nonzero(cv2.absdiff(now, before) > 3 * limits.NOISE) > limits.FEW_CELLS:
            self._looks = 0
            return None
        if self._looks >= limits.RETRIES:
            return None
        self._looks += 1
        if patches.is_plain(now):
            self._looks = limits.RETRIES
            self._cards.clear()
            return None
        return self._read(picture, self.place)

    def _read(self, picture: Image, place: Outline) -> Card | None:
        corners = _points(np.array(place.corners(0))).astype(np.int32)
        left, top, width, height = cv2.boundingRect(corners)
        origin = complex(max(left, 0), max(top, 0))
        part = picture[
            int(origin.imag) : max(top + height, 0), int(origin.real) : max(left + width, 0)
        ]
        if not part.size:
            return None
        side = _PLACE_PIXELS * max(part.shape[:2]) / abs(2 * place.half)
        places = [
            Place(at + origin, down) for at, down in self._model.find(part, side, _MOST_INDICES)
        ]
        indices = self._model.with_taught(picture, distinct(self._model.read(picture, places)))
        cards = [one for one in sightings(indices) if one.sure and _lies_in(one, place)]
        for one in cards:
            if one.card not in self._cards and (one.outline or one.card == self._glimpsed):
                self._cards.add(one.card)
                self._looks, self._glimpsed = limits.RETRIES, None
                return one.card
        if any(one.outline for one in cards):  # the card on top is an old one
            self._looks = limits.RETRIES
        self._glimpsed = next((one.card for one in cards if one.card not in self._cards), None)
        return None


def _lies_in(seen: Sighting, place: Outline) -> bool:
    """Whether the card's middle is in the place. A corner of the pile may reach into it."""
    at, down = seen.corners[0]
    return place.holds(seen.outline.centre if seen.outline else at + 2 * down)
