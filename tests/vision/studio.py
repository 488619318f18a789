"""The table, the light and the lens of a film: it turns sprites and their poses into frames."""

import cmath
import math
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

_MARGIN = 16  # pixels around the frame, into which the camera can shake
PLACE_MM = 135  # from the middle of the pile to the middle of the mat's penalty place
_SHAKE_HZ, _SHAKE_SECONDS = 9, 0.12


class Room(NamedTuple):
    """Where a film is made. The defaults are a steady camera, pointing straight down."""

    size: tuple[int, int] = 640, 480
    rate: int = 30
    pattern: str = "grain"  # or "checks" or "dots"
    tilt: float = 0  # radians from straight down
    shadows: bool = False  # of hands, and of people leaning in
    drift: float = 0  # the share by which exposure and white balance wander
    automatic: bool = False  # exposure follows the brightness of what is in view
    mat: float | None = None  # radians from the pile to the penalty place, if there is a mat


class Pose(NamedTuple):
    at: complex
    turn: float
    zoom: float = 1  # nearer the lens
    open: float = 1  # less than 1 while a card is being turned over


def _cloth(noise, colour, pattern, size, per_mm):
    shade = cv2.resize(noise.uniform(0.85, 1.1, (90, 12)), size)
    if min(colour) > 200:  # a pale table is smooth
        shade = 1 + (shade - 1) / 4
    y, x = np.ogrid[: size[1], : size[0]]
    across, along = (x + 0.2 * y) / per_mm / 24 % 1, (y - 0.2 * x) / per_mm / 24 % 1
    other = np.array((205, 210, 215) if max(colour) < 160 else (60, 50, 150))
    if pattern == "checks":
        share = ((across < 0.5) * 0.5 + (along < 0.5) * 0.5)[..., None]
    else:
        share = ((np.hypot(across - 0.5, along - 0.5) < 0.2) & (pattern == "dots"))[..., None]
    cloth = shade[..., None] * (np.array(colour) * (1 - share) + other * share)
    return cloth.clip(0, 255).astype(np.uint8)


def mat_sprite(per_mm=4):
    """The mat as a printer gives it, with its black a dark grey. Its middle is the pile's."""
    half = 180 * per_mm, 95 * per_mm

    def at(x, y):
        return half[0] + round(x * per_mm), half[1] + round(y * per_mm)

    sheet = np.zeros((2 * half[1], 2 * half[0], 4), np.uint8)
    line = 75, 73, 73, 255
    cv2.rectangle(sheet, at(-85, -95), at(180, 95), (38, 36, 36, 255), -1)
    cv2.circle(sheet, at(0, 0), 75 * per_mm, line, per_mm)
    cv2.rectangle(sheet, at(PLACE_MM - 38, -50), at(PLACE_MM + 38, 50), line, per_mm)
    codes = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    for number, y in enumerate((-75, 75)):
        dark = cv2.aruco.generateImageMarker(codes, number, 18 * per_mm) == 0
        left, top = at(PLACE_MM - 9, y - 9)
        sheet[top : top + len(dark), left : left + len(dark)][dark] = 135, 133, 133, 255
    return sheet, per_mm


class Studio:
    """Draws one frame after another. Cards that have not moved are not drawn again."""

    def __init__(self, room, colour, per_mm, seed):
        self._room, self._per_mm = room, per_mm
        self._size = size = room.size[0] + 2 * _MARGIN, room.size[1] + 2 * _MARGIN
        noise = np.random.default_rng(seed)
        self._cloth = _cloth(noise, colour, room.pattern, size, per_mm)
        self._lamp = noise.uniform(0.8, 1, (2, 3, 1)) * noise.uniform(0.9, 1, 3)
        self._phases = noise.uniform(0, 7, 6)
        self._noise = cache(
            lambda _: noise.normal(8, 2.5, (*room.size[::-1], 3)).clip(0).astype(np.uint8)
        )
        self._still, self._lit = ([], self._cloth), (None, None)
        self._usual, self._gain = None, 1
        lean = math.tan(room.tilt) / size[0]
        self._lens = np.array([[1, 0, size[0] / 2], [0, 1, size[1] / 2], [0, 0, 1]]) @ np.array(
            [[1, 0, 0], [0, math.cos(room.tilt), 0], [0, -lean, 1]]
        )
        if room.mat is not None:  # the camera points at the middle of the mat, and not at the pile
            pile = -cmath.rect(47 * per_mm, room.mat)
            self._lens = self._lens @ np.array([[1, 0, pile.real], [0, 1, pile.imag], [0, 0, 1]])
            self._draw(self._cloth, mat_sprite(), Pose(0j, room.mat), 0j)

    def frame(self, count, drawn, knocks):
        """`drawn` holds sprites, their poses and their blur; `knocks`, times and pixels."""
        time, (width, height) = count / self._room.rate, self._room.size
        shake = sum(
            by * math.exp((at - time) / _SHAKE_SECONDS) * math.sin(7 * _SHAKE_HZ * (time - at))
            for at, by in knocks
            if 0 < time - at < 1
        )
        x, y = (_MARGIN + round(min(max(n, -_MARGIN), _MARGIN)) for n in (shake.real, shake.imag))
        picture = self._composed(drawn)[y : y + height, x : x + width]
        gain = self._exposure(time, picture)
        picture = cv2.multiply(picture, self._light(time), scale=gain / 255)
        return cv2.add(cv2.GaussianBlur(picture, (3, 3), 0.6), self._noise(count % 5))

    def _exposure(self, time, picture):
        if self._room.automatic:
            level = picture[::20, ::20].mean() + 30
            self._usual = self._usual or level
            self._gain += ((self._usual / level) ** 0.6 - self._gain) * 4 / self._room.rate
        return self._gain * (1 + self._room.drift * math.sin(time * 1.3 + self._phases[0]))

    def _light(self, time):
        room = self._room
        time = round(time, 1) if room.shadows or room.drift else 0
        if self._lit[0] != time:
            lamp = cv2.resize(self._lamp, (16, 12))
            lamp *= 1 - room.drift / 6 * (1 + np.sin(time * 0.7 + self._phases[1:4]))
            if room.shadows:
                y, x = np.ogrid[-1:1:12j, -1:1:16j]
                turn, edge = self._phases[4] + time / 9, 1.4 * math.sin(time * 0.6) + 1.2
                depth = x * math.cos(turn) + y * math.sin(turn) - edge
                lamp *= 1 - 0.3 * np.clip(depth * 2, 0, 1)[..., None]
            self._lit = time, cv2.resize((lamp * 255).astype(np.uint8), room.size)
        return self._lit[1]

    def _composed(self, drawn):
        keys = [(id(sprite), pose, smear) for sprite, pose, smear in drawn]
        done, picture = self._still
        if keys[: len(done)] != done:
            done, picture = [], self._cloth
        picture = picture.copy()
        resting = next((n for n, key in enumerate(keys) if key[2]), len(keys))
        for count in range(len(done), len(drawn)):
            self._draw(picture, *drawn[count])
            if count + 1 == resting:
                self._still = keys[:resting], picture.copy()
        return picture

    def _draw(self, picture, sprite, pose, smear):
        image, per_mm = sprite
        down = cmath.rect(pose.zoom * self._per_mm / per_mm, pose.turn) * 1j
        right, height, width = down * -1j * pose.open, *image.shape[:2]
        corner = pose.at * self._per_mm - (right * width + down * height) / 2
        flat = [[right.real, down.real, corner.real], [right.imag, down.imag, corner.imag]]
        matrix = self._lens @ np.array([*flat, [0, 0, 1]])
        ends = matrix @ np.array([[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]])
        x, y, across, tall = cv2.boundingRect(np.float32(ends[:2] / ends[2].clip(0.2)).T)
        streak = round(abs(smear) * self._per_mm / 2)
        left, top = max(x - streak, 0), max(y - streak, 0)
        under = picture[top : max(y + tall + streak, 0), left : max(x + across + streak, 0)]
        if not under.size:
            return
        smear, steps = smear * self._per_mm / 2, []
        while abs(smear) > 0.7:  # each halving doubles the number of copies along the streak
            steps.append((round(smear.imag), round(smear.real)))
            smear /= 2
        lower, along = np.sum([(0, 0), *steps], 0) / 2
        matrix = np.array([[1, 0, -left - along], [0, 1, -top - lower], [0, 0, 1]]) @ matrix
        if self._room.tilt:
            layer = cv2.warpPerspective(image, matrix, under.shape[1::-1])
        else:
            layer = cv2.warpAffine(image, matrix[:2], under.shape[1::-1])
        for y, x in steps:
            layer = cv2.addWeighted(layer, 0.5, _shifted(layer, y, x), 0.5, 0)
        clear = cv2.cvtColor(255 - cv2.extractChannel(layer, 3), cv2.COLOR_GRAY2BGR)
        colour = cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR)
        under[:] = cv2.add(cv2.multiply(under, clear, scale=1 / 255), colour)


def _shifted(layer, y, x):
    height, width = layer.shape[:2]
    sides = max(y, 0), max(-y, 0), max(x, 0), max(-x, 0)
    padded = cv2.copyMakeBorder(layer, *sides, cv2.BORDER_REPLICATE)
    return padded[sides[1] : sides[1] + height, sides[3] : sides[3] + width]
