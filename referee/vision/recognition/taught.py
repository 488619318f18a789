"""Cards that the box was shown in set-up, and knows by their whole picture.

A joker or an odd court may have no index at all, but it has a picture. Points of that picture are
matched with the camera's, and the match stands only if the whole face then looks the same.
"""

import itertools
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from referee.errors import RefereeError
from referee.rules.cards import Rank, card_named
from referee.text.wording import Text
from referee.vision.recognition.pixels import Image, Place

NO_CARD = Text("No card found: lay it alone, on a darker cloth")
TOO_PLAIN = Text("That card is too plain or too blurred to learn")
MOST = 16  # each taught card adds to the cost of every look

_WIDTH, _HEIGHT = 240, 336  # of a stored face
_FACE = np.array([(0, 0), (_WIDTH, 0), (_WIDTH, _HEIGHT), (0, _HEIGHT)], np.float32)
_SEARCH_SIDE = 560
_OUTLINE_SIDE = 400
_FEWEST_POINTS = 150  # on a face
_FEWEST_MATCHES = 10
_ALIKE = 0.65  # the correlation of a face's detail with its own, under other light
_SAME = 0.9  # that of the very same card, and not its like in another suit
_PARTS = 4, 3  # rows and columns, each of which is compared alone


class TaughtSighting(NamedTuple):
    """A taught card in a picture."""

    rank: Rank
    face: Image
    onto: Image  # the homography from its stored face to the picture
    likeness: float

    def _shares(self, point: complex) -> tuple[float, float]:
        x, y, scale = np.linalg.solve(self.onto, (point.real, point.imag, 1))
        return x / scale / _WIDTH, y / scale / _HEIGHT

    def _in_picture(self, across: float, down: float) -> complex:
        x, y, scale = self.onto @ (across * _WIDTH, down * _HEIGHT, 1)
        return complex(x, y) / float(scale)

    def on_face(self, place: Place) -> Place:
        """The place on the stored face that is this one in the picture."""
        ends = (self._shares(place.centre + way * place.down / 2) for way in (-1, 1))
        top, foot = (complex(x * _WIDTH, y * _HEIGHT) for x, y in ends)
        return Place((top + foot) / 2, foot - top)

    def holds(self, point: complex) -> bool:
        return all(0 < share < 1 for share in self._shares(point))

    def has_corner_at(self, point: complex) -> bool:
        return all(0.25 < abs(share - 0.5) < 0.5 for share in self._shares(point))

    @property
    def centre(self) -> complex:
        return self._in_picture(0.5, 0.5)

    @property
    def corners(self) -> list[Place]:
        """Where an ordinary card would have its two indices."""
        places = []
        for x, top, foot in (0.1, 0.04, 0.24), (0.9, 0.96, 0.76):
            start, end = self._in_picture(x, top), self._in_picture(x, foot)
            places.append(Place((start + end) / 2, end - start))
        return places


class _Taught(NamedTuple):
    """A taught card, ready to be matched."""

    rank: Rank
    picture: Image
    detail: Image
    points: Image
    descriptors: Image


def _grey(picture: Image) -> Image:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def _features(grey: Image, most: int, levels: int) -> tuple[Image, Image]:
    orb = cv2.ORB.create(most, 1.25, levels, edgeThreshold=12, patchSize=25, fastThreshold=12)
    points, descriptors = orb.detectAndCompute(grey, None)
    return np.array([point.pt for point in points], np.float32), descriptors


def _detail(face: Image) -> Image:
    """A face's print without its lighting, in a row for each of its parts."""
    small = cv2.resize(face, (_WIDTH // 4, _HEIGHT // 4), interpolation=cv2.INTER_AREA)
    inside = small[4:-4, 3:-3].astype(np.float32)
    detail = cv2.GaussianBlur(inside, (0, 0), 0.8) / (cv2.blur(inside, (11, 11)) + 8)
    rows, columns = _PARTS
    parts = np.array(
        [p.ravel() for row in np.vsplit(detail, rows) for p in np.hsplit(row, columns)]
    )
    centred: Image = parts - parts.mean(1, keepdims=True)
    return centred


def _likeness(first: Image, second: Image) -> float:
    """The correlation of two faces, lowered by their least alike parts."""
    shared, energy = (first * second).sum(1), np.sqrt((first**2).sum(1) * (second**2).sum(1))
    printed = np.maximum(first.std(1), second.std(1)) > 0.05
    if printed.sum() < 2:
        return 0
    return float(np.percentile(shared[printed] / (energy[printed] + 1e-6), 20))


def _outlines(picture: Image) -> list[Image]:
    """The four corners of each pale thing that is shaped like a card and is wholly in view."""
    smooth = cv2.GaussianBlur(picture, (3, 3), 0)
    height, width = picture.shape[:2]
    found = []
    for grey, level in itertools.product((smooth.min(2), _grey(smooth)), range(40, 250, 12)):
        pale = (grey > level).astype(np.uint8)
        for contour in cv2.findContours(pale, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            hull = cv2.convexHull(contour)
            area, (x, y, across, down) = cv2.contourArea(hull), cv2.boundingRect(hull)
            inside = x > 0 and y > 0 and x + across < width and y + down < height
            if inside and area > 0.015 * width * height and (quad := _quad(hull)) is not None:
                found.append(quad)
    return found


def _quad(hull: Image) -> Image | None:
    """The corners of a card's outline, clockwise from the start of a short side."""
    box = cv2.minAreaRect(hull)
    short, long = sorted(box[1])
    if not (0.52 < short / long < 0.85 and cv2.contourArea(hull) > 0.88 * short * long):
        return None
    corners: Image = cv2.boxPoints(box)
    first, second = np.linalg.norm(np.diff(corners[:3], axis=0), axis=1)
    return corners if first < second else np.roll(corners, 1, 0)


def cut_out(picture: Image) -> Image:
    """The face of the one card that lies in the picture."""
    zoom = min(_OUTLINE_SIDE / max(picture.shape[:2]), 1)
    small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    outlines = sorted((quad / np.float32(zoom) for quad in _outlines(small)), key=cv2.contourArea)
    if not outlines:
        raise RefereeError(NO_CARD)
    # The very largest may take in a halo, and a small one is only a frame printed on the card.
    large = [one for one in outlines if cv2.contourArea(one) > 0.8 * cv2.contourArea(outlines[-1])]
    onto = cv2.getPerspectiveTransform(large[len(large) // 2], 2 * _FACE)
    face = cv2.warpPerspective(picture, onto, (2 * _WIDTH, 2 * _HEIGHT))
    return cv2.resize(face, (_WIDTH, _HEIGHT), interpolation=cv2.INTER_AREA)


def _studied(rank: Rank, picture: Image) -> _Taught | None:
    picture = cv2.resize(picture, (_WIDTH, _HEIGHT), interpolation=cv2.INTER_AREA)
    grey = _grey(picture)
    points, descriptors = _features(grey, 500, 5)
    if len(points) < _FEWEST_POINTS:
        return None
    return _Taught(rank, picture, _detail(grey), points, descriptors)


def _matched(
    face: _Taught, grey: Image, points: Image, descriptors: Image
) -> TaughtSighting | None:
    nearest = cv2.BFMatcher(cv2.NORM_HAMMING).match(descriptors, face.descriptors)
    pairs = sorted(nearest, key=lambda pair: pair.distance)[:250]
    here = points[[pair.queryIdx for pair in pairs]]
    there = face.points[[pair.trainIdx for pair in pairs]]
    # A loose fit by turning and scaling finds the card; a homography then allows for the slant.
    rough, agreed = cv2.estimateAffinePartial2D(
        there[:100], here[:100], ransacReprojThreshold=8, maxIters=500
    )
    if agreed.sum() < _FEWEST_MATCHES:
        return None
    near = np.linalg.norm(there @ rough[:, :2].T + rough[:, 2] - here, axis=1) < 30
    onto, _ = cv2.findHomography(there[near], here[near], cv2.RANSAC, 2.5, maxIters=200)
    if onto is None or np.linalg.det(onto) < 1e-3:
        return None
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    seen = cv2.warpPerspective(grey, onto, (_WIDTH, _HEIGHT), flags=flags)
    likeness = _likeness(face.detail, _detail(seen))
    return TaughtSighting(face.rank, face.picture, onto, likeness) if likeness > _ALIKE else None


class TaughtCards:
    """The taught cards in a folder, each a picture with a name such as `JOKER-1.png`."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self._faces: dict[Path, _Taught] = {}
        for path in sorted(folder.glob("*.png")) if folder else ():
            card, picture = card_named(path.stem.partition("-")[0]), cv2.imread(str(path))
            if card and picture is not None and (face := _studied(card.rank, picture)):
                self._faces[path] = face

    @property
    def ranks(self) -> tuple[Rank, ...]:
        return tuple(sorted(face.rank for face in self._faces.values()))

    def learn(self, picture: Image, rank: Rank) -> None:
        """Keep the card that lies in the picture, in place of any earlier lesson on it."""
        assert self.folder is not None
        cut = cut_out(picture)
        face = _studied(rank, cut)
        if face is None:
            raise RefereeError(TOO_PLAIN)
        shown = _grey(cut), face.points, face.descriptors
        matches = {path: _matched(old, *shown) for path, old in self._faces.items()}
        same = [path for path, match in matches.items() if match and match.likeness > _SAME]
        if len(self._faces) - len(same) >= MOST:
            raise RefereeError(Text("{most} cards are the most that can be taught", most=MOST))
        names = (self.folder / f"{rank}-{number}.png" for number in itertools.count(1))
        path = next(name for name in names if not name.exists())
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(cv2.imencode(".png", cut)[1].tobytes())
        except OSError as error:
            raise RefereeError(
                Text("The card cannot be kept: {cause}", cause=error.strerror)
            ) from error
        self._faces = self._faces | {path: face}
        self._forget(same)

    def forget_all(self) -> None:
        self._forget(list(self._faces))

    def _forget(self, paths: list[Path]) -> None:
        try:
            for path in paths:
                path.unlink(missing_ok=True)
        except OSError as error:
            raise RefereeError(
                Text("A card cannot be forgotten: {cause}", cause=error.strerror)
            ) from error
        self._faces = {path: face for path, face in self._faces.items() if path not in paths}

    def find(self, picture: Image) -> list[TaughtSighting]:
        """The taught cards that lie uncovered in the picture."""
        if not self._faces or min(picture.shape[:2]) < _WIDTH // 4:
            return []
        zoom = min(_SEARCH_SIDE / max(picture.shape[:2]), 1)
        grey = cv2.resize(_grey(picture), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        points, descriptors = _features(grey, 600, 3)
        if len(points) < _FEWEST_MATCHES:
            return []
        matches = (_matched(face, grey, points, descriptors) for face in self._faces.values())
        found: list[TaughtSighting] = []
        for match in sorted(filter(None, matches), key=lambda match: -match.likeness):
            match = match._replace(onto=np.diag([1 / zoom, 1 / zoom, 1]) @ match.onto)
            if not any(better.holds(match.centre) for better in found):
                found.append(match)
        return found
