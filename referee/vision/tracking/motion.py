"""Each frame made small, to show what has moved and where there is paper.

Exposure is cancelled by measuring it, and shake by letting every cell match its neighbours.
"""

from functools import cached_property, lru_cache

import cv2
import numpy as np

from referee.vision.capture.frames import Frame
from referee.vision.recognition.pixels import Image
from referee.vision.recognition.sightings import Outline
from referee.vision.tracking import limits, patches
from referee.vision.tracking.masks import some

_NEIGHBOURS = np.ones((3, 3), np.uint8)
_NEARBY = np.ones((5, 5), np.uint8)
_SHADE_AND_TINT = np.array([[0, 1, 0], [-1, 0, 1]])  # from blue, green and red


def _polygon(outline: Outline, margin: float, cell: float) -> Image:
    return np.array([(at.real / cell, at.imag / cell) for at in outline.corners(margin)], np.int32)


@lru_cache(maxsize=16)
def _mask(outline: Outline, margin: float, cell: float, shape: tuple[int, ...]) -> Image:
    return cv2.fillConvexPoly(np.zeros(shape, np.uint8), _polygon(outline, margin, cell), 255)


class SmallFrame:
    """One frame, made small. Outlines and points are given in the frame's own pixels."""

    def __init__(
        self, frame: Frame, before: "SmallFrame | None", aside: Outline | None = None
    ) -> None:
        """`aside` is a part of the picture that is not play. It is painted over."""
        self.us, picture = frame
        height, width = picture.shape[:2]
        self.before_us = before.us if before else self.us
        self.taken_us = self.us  # sooner, if it is a copy of an earlier frame
        self.cell = 2 * max(height, width) / limits.SMALL_SIDE
        size = max(round(width / self.cell), 1), max(round(height / self.cell), 1)
        self._small = cv2.resize(picture, (2 * size[0], 2 * size[1]))
        self.aside = aside
        self.set_aside: Image | None = None  # what lay there, in grey
        if aside:
            self.set_aside = cv2.extractChannel(self.patch(aside), 0)
            cv2.fillConvexPoly(
                self._small, _polygon(aside, 0, self.cell / 2), (limits.DARK_GREY,) * 3
            )
        self.tiny = cv2.resize(self._small, size, interpolation=cv2.INTER_AREA)
        blue, green, red = cv2.split(self.tiny)
        self._white = cv2.min(cv2.min(blue, green), red)  # ink of any colour is dark in this
        self._papers: tuple[Image, Image] | None = None
        self._differences: dict[int, Image] = {}
        self.light: Image = np.ones(3)  # the gain of each colour since the first frame
        self._gain = 1.0
        self._reference: SmallFrame | None = (
            None  # the last still frame, by which light is measured
        )
        self.moving: Image = np.zeros_like(self._white)
        self.changed = before is None  # whether any cell differs from the last still frame
        if before:
            self._follow(before)
        self.moves = before is None or some(self.moving)
        self.began_changing = bool(before and self.changed and not before.changed)

    @cached_property
    def _low(self) -> Image:
        return cv2.erode(self._white, _NEIGHBOURS)

    @cached_property
    def _high(self) -> Image:
        return cv2.dilate(self._white, _NEIGHBOURS)

    @cached_property
    def _samples(self) -> Image:
        """A row of scattered cells for each colour."""
        return np.add(self.tiny[::6, ::6].reshape(-1, 3).T, 1, dtype=np.float32, order="C")

    def _follow(self, before: "SmallFrame") -> None:
        """Measure the change of light since the frame before, and then what has moved."""
        reference = before._reference or before
        before._reference = None  # or every frame would keep all the earlier ones alive
        self.light, self._gain, self._reference = before.light, before._gain, reference
        self.changed = cv2.norm(self._white, reference._white, cv2.NORM_INF) > limits.NOISE
        if not (self.changed or before.changed):
            return
        if (light := self._light_by(reference)) is not None:
            self.light, self._gain = light, float(light[1])
        self.moving = before.moving if self._repeats(before) else self.differs(before)
        if not some(self.moving):
            self._reference = None

    def _light_by(self, other: "SmallFrame") -> Image | None:
        """This frame's light, measured against that one's, unless too much else has changed."""
        ratios = self._samples / other._samples
        ratios.partition(middle := ratios.shape[1] // 2)
        usual = ratios[:, middle]
        alike = np.count_nonzero(np.abs(ratios[1] - usual[1]) < limits.SAME_GAIN * usual[1])
        return other.light * usual if alike > limits.MOST_CELLS * ratios.shape[1] else None

    def _repeats(self, before: "SmallFrame") -> bool:
        """Whether this is a copy of the frame before, which would make a flying card seem still."""
        if self.us - before.taken_us > limits.REPEAT_US or not some(before.moving):
            return False
        if cv2.norm(self._white, before._white, cv2.NORM_INF) > limits.REPEATED:
            return False
        self.taken_us = before.taken_us
        return True

    def _above(self, mine: Image, other: "SmallFrame", theirs: Image) -> Image:
        """The cells in which `mine` is brighter than `theirs`, beyond light, shadow and noise."""
        gain = limits.SHADING * self._gain / other._gain
        return cv2.addWeighted(mine, 1, theirs, -gain, -limits.NOISE)

    def whiter(self, other: "SmallFrame") -> Image:
        return self._above(self._white, other, other._high)

    def darker(self, other: "SmallFrame") -> Image:
        return other._above(other._low, self, self._white)

    def differs(self, other: "SmallFrame") -> Image:
        if (mask := self._differences.get(other.us)) is None:
            brighter = cv2.max(self.whiter(other), other.darker(self))
            dimmer = cv2.max(other.whiter(self), self.darker(other))
            mask = self._differences[other.us] = cv2.max(brighter, dimmer)
        return mask

    @cached_property
    def _shade_and_tint(self) -> Image:
        """The logarithms of each cell's green, and of its red over its blue, in the first light."""
        colours = cv2.log(np.add(cv2.blur(self.tiny, (3, 3)), limits.NOISE, dtype=np.float32))
        offsets = -_SHADE_AND_TINT @ np.log(self.light)
        return cv2.transform(colours, np.column_stack([_SHADE_AND_TINT, offsets]))

    def covering(self, other: "SmallFrame") -> Image:
        """Where something broad has another colour than there was in that frame, as a hand has."""
        most = np.log([limits.OTHER_SHADE, limits.OTHER_TINT])
        # From frame to frame, each passing hand leaves a small error in the light, and they add up.
        light = self._light_by(other)
        error = 0 if light is None else _SHADE_AND_TINT @ np.log(light / self.light)
        same = cv2.inRange(self._shade_and_tint - other._shade_and_tint, error - most, error + most)
        return cv2.morphologyEx(cv2.bitwise_not(same), cv2.MORPH_OPEN, _NEARBY)

    @cached_property
    def unsettled(self) -> Image:
        """The cells that move, and those near them."""
        return cv2.dilate(self.moving, _NEARBY)

    @cached_property
    def printed(self) -> Image:
        """Where dark meets light."""
        return cv2.addWeighted(self._high, limits.PRINT_CONTRAST, self._low, -1, -limits.NOISE)

    def paper(self, colour: Image) -> Image:
        """Where there is paper, given its colour in the first frame's light."""
        if self._papers is None or self._papers[0] is not colour:
            self._papers = colour, patches.paper(self.tiny, colour * self.light)
        return self._papers[1]

    def mask(self, outline: Outline, margin: float = 0) -> Image:
        return _mask(outline, margin, self.cell, self._white.shape)

    def any_near(self, mask: Image, point: complex, reach: float) -> bool:
        rows, columns = (
            slice(max(int((n - reach) / self.cell), 0), max(int((n + reach) / self.cell) + 1, 0))
            for n in (point.imag, point.real)
        )
        return bool(mask[rows, columns].any())

    def patch(self, outline: Outline, margin: int = 0) -> Image:
        """What lies within the outline, upright and small."""
        zoom, half = 2 / self.cell, 0.5 + 0.5j
        small = Outline((outline.centre + half) * zoom - half, outline.half * zoom, outline.slim)
        return patches.patch(self._small, small, margin)

    @cached_property
    def _rim(self) -> tuple[Image, Image, Image]:
        """The colour of each cell round the edge, and the least and the most beside it."""
        rims = (
            np.concatenate([one[0], one[-1], one[:, 0], one[:, -1]]).astype(np.float32) + 1
            for one in (
                self.tiny,
                cv2.erode(self.tiny, _NEIGHBOURS),
                cv2.dilate(self.tiny, _NEIGHBOURS),
            )
        )
        return next(rims), next(rims), next(rims)

    def rim_differs(self, other: "SmallFrame") -> bool:
        """Whether the picture's edge has changed colour. A hand may be as bright as a table."""
        now, (then, least, most) = self._rim[0], other._rim
        now = now / np.sort(now / then, 0)[len(now) // 2]
        slack = limits.NOISE + limits.ARM_SHADE * then
        shaded = ((now < least - slack) | (now > most + slack)).any(1)
        change = (now + limits.NOISE) / (then + limits.NOISE)
        tinted = (change.max(1) > limits.SHADING * change.min(1)) & (most - least < slack).all(1)
        return bool(np.count_nonzero(shaded | tinted) > limits.ARM_CELLS)
