"""Films of a card table, rendered from a script: cards, hands, shoves, pick-ups and blur.

Lengths are millimetres from the middle of the pile, as complex numbers, and times are seconds.
It shares nothing with the training scenes.
"""

import cmath
import math
from dataclasses import dataclass, field
from functools import cache

import cv2
import numpy as np

from tests.vision.studio import PLACE_MM, Pose, Room, Studio

STEADY = Room()
RATE, SIZE = STEADY.rate, STEADY.size
CARD_MM = 88
FLIGHT = 0.13
SKINS = (150, 175, 225), (120, 150, 205), (85, 120, 170), (50, 70, 110), (175, 190, 230)
CLOTHS = (50, 95, 35), (80, 125, 170), (30, 28, 28), (110, 60, 40), (165, 190, 210), (40, 40, 120)
PALE = (222, 226, 228), (205, 218, 226)


def _ease(share):
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


def _sprite(colour, cover, per_mm):
    """Premultiplied, with a soft shadow, and its pixels to the millimetre."""
    pad = round(5 * per_mm)
    cover = np.pad(cover, pad) / np.float32(255)
    colour = np.pad(colour, ((pad, pad), (pad, pad), (0, 0)))
    shadow = cv2.GaussianBlur(cover, (0, 0), per_mm * (0.5 if per_mm > 1 else 4)) * 0.45
    layers = colour * cover[..., None], (cover + shadow * (1 - cover)) * 255
    return np.dstack(layers).round().astype(np.uint8), per_mm


def _card(face, per_mm):
    height = round(CARD_MM * per_mm)
    width = round(height * face.shape[1] / face.shape[0])
    cover, radius = np.zeros((height, width), np.uint8), round(3 * per_mm)
    cover[radius:-radius, radius:-radius] = 255
    cover = cv2.dilate(cover, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))
    return _sprite(cv2.resize(face, (width, height), interpolation=cv2.INTER_AREA), cover, per_mm)


@cache
def _hand(skin, shadows):
    """Fingers towards -x, their tips 200 mm from the middle of the picture."""
    cover = np.zeros((160, 420), np.uint8)
    for y, tip in (50, 28), (69, 18), (88, 22), (106, 38):
        cv2.line(cover, (tip, y + (y - 80) // 6), (110, y), 255, 16)
    cv2.line(cover, (75, 18), (140, 55), 255, 20)
    cv2.ellipse(cover, (135, 80), (55, 43), 0, 0, 360, 255, -1)
    cv2.line(cover, (170, 80), (420, 80), 255, 60)
    shade = 0.7 + 0.3 * np.minimum(cv2.distanceTransform(cover, cv2.DIST_L2, 3) / 7, 1)
    image, per_mm = _sprite(shade[..., None] * np.array(skin, np.float32), cover, 1)
    if shadows:
        image = np.pad(image, ((30, 30), (30, 30), (0, 0)))
        cast = cv2.GaussianBlur(np.roll(image[..., 3], (20, -16), (0, 1)), (0, 0), 5) * 0.35
        image[..., 3] = image[..., 3] + cast * (1 - image[..., 3] / 255)
    return image, per_mm


@dataclass
class _Thing:
    sprite: tuple
    path: object  # from a time to a Pose
    start: float
    end: float = math.inf
    moves: list = field(default_factory=list)  # of (start, seconds, shift, turn)

    def pose(self, time):
        pose = self.path(time)
        for start, seconds, shift, turn in self.moves:
            done = _ease((time - start) / seconds)
            pose = pose._replace(at=pose.at + shift * done, turn=pose.turn + turn * done)
        return pose


class Film:
    """A script of what happens at the table, and then its frames."""

    def __init__(self, rng, faces, card_pixels=210, exposure=0.008, cloth=None, room=STEADY):
        self.rng, self.exposure, self.room = rng, exposure, room
        self.per_mm = card_pixels / CARD_MM
        self._sprite_of = cache(lambda card: _card(faces[card], self.per_mm))
        self._cards, self._hands, self._pile, self._knocks = [], [], [], []
        self._beside = []  # penalty cards in the mat's place
        self._seed, self._cloth = rng.getrandbits(32), cloth or rng.choice(CLOTHS)

    def _near(self, spread):
        return complex(self.rng.gauss(0, spread), self.rng.gauss(0, spread))

    def _side(self, seat):
        return cmath.rect(1, seat * 2.1 + self.rng.gauss(0, 0.25))

    def _reach(self, seat, side, tips, start, end):
        def path(time):
            return Pose(tips(time) + side * 200, cmath.phase(side))

        hand = _hand(SKINS[seat % len(SKINS)], self.room.shadows)
        self._hands.append(_Thing(hand, path, start, end))

    def lay(self, time, card, seat=1, at=None, turn=None):
        """A card is turned over in the air, touches the pile at `time`, and slides to rest."""
        rng, side = self.rng, self._side(seat)
        rest = self._near(10) if at is None else at
        turn = cmath.phase(side) + math.pi / 2 + rng.gauss(0, 0.5) if turn is None else turn
        slide, spin = side * rng.uniform(0, 10), rng.gauss(0, 0.06)

        def path(now):
            air = max(time - now, 0) / FLIGHT
            left = max(1 - max(now - time, 0) / 0.1, 0) ** 2
            at = rest + slide * left + side * 150 * air
            return Pose(
                at, turn + spin * (left + 4 * air), 1 + 0.2 * air, min(max(2 - 2 * air, 0.05), 1)
            )

        grip = side * complex(rng.uniform(12, 38), rng.uniform(-22, 22))
        leaves = time + rng.uniform(-0.04, 0.16)

        def tips(now):
            return path(min(now, leaves)).at + grip + side * 220 * _ease((now - leaves) / 0.2)

        self._pile.append(_Thing(self._sprite_of(card), path, time - FLIGHT))
        self._cards.append(self._pile[-1])
        self._reach(seat, side, tips, time - FLIGHT, leaves + 0.2)

    def put_down(self, time, card, seat=1, held=0.6, cover=0, at=None, turn=None):
        """A card is carried in, comes to rest at `time`, and is held `cover` mm past its middle."""
        rng, side = self.rng, self._side(seat)
        rest = self._near(8) if at is None else at
        turn = cmath.phase(side) + math.pi / 2 + rng.gauss(0, 0.4) if turn is None else turn

        def path(now):
            air = max(time - now, 0) / 0.25
            return Pose(rest + side * 190 * air**1.5, turn, 1 + 0.12 * air)

        def tips(now):
            return path(now).at + side * (240 * _ease((now - time - held) / 0.25) - cover)

        self._pile.append(_Thing(self._sprite_of(card), path, time - 0.25))
        self._cards.append(self._pile[-1])
        self._reach(seat, side, tips, time - 0.25, time + held + 0.25)

    def knock(self, time, pixels=8):
        """A button is slapped, and the camera shakes."""
        self._knocks.append((time, cmath.rect(pixels, self.rng.uniform(0, 7))))

    def slide_away(self, time, seat=1, seconds=0.3):
        """The pile leaves with no hand in view."""
        for thing in self._pile:
            thing.moves.append((time, seconds, cmath.rect(330, seat * 2.1), 0))
            thing.end = time + seconds
        self._pile = []

    def shove(self, time, millimetres=7):
        shift = cmath.rect(millimetres, self.rng.uniform(0, 7))
        for depth, thing in enumerate(reversed(self._pile[-8:])):
            own = (shift + self._near(millimetres / 4)) * 0.85**depth
            thing.moves.append((time, 0.1, own, self.rng.gauss(0, millimetres / 150)))

    def slap(self, time, seat, seconds=0.4, takes=False):
        """A hand comes down on the pile, and leaves with it or without."""
        side = self._side(seat)
        spot, leaves, drag = self._near(14) - side * 85, time + seconds, 0.45 if takes else 0.25

        def tips(now):
            return spot + side * 330 * (_ease((time - now) / 0.14) + _ease((now - leaves) / drag))

        self._reach(seat, side, tips, time - 0.14, leaves + drag)
        if takes:
            for thing in self._beside:  # swept onto the pile
                thing.moves.append((leaves - 0.15, 0.2, -cmath.rect(PLACE_MM, self.room.mat), 0))
            self._pile, self._beside = self._beside + self._pile, []
            for thing in self._pile:  # gathered on the way, which uncovers old cards
                thing.moves.append((leaves - 0.15, 0.3, self._near(8), self.rng.gauss(0, 0.2)))
                thing.moves.append((leaves, drag, side * 330, 0))
                thing.end = leaves + drag
            self._pile = []

    def tuck(self, time, card, seat):
        """A penalty card is pushed face up under the pile, and is left sticking out."""
        side = self._side(seat)
        rest, turn = side * self.rng.uniform(5, 40), cmath.phase(side) + self.rng.gauss(1.57, 0.3)

        def path(now):
            return Pose(rest + side * 200 * _ease((time - now) / 0.5), turn)

        def tips(now):
            return path(now).at + side * (25 + 200 * _ease((now - time) / 0.25))

        self._pile.insert(0, _Thing(self._sprite_of(card), path, time - 0.5))
        self._cards.insert(0, self._pile[0])
        self._reach(seat, side, tips, time - 0.5, time + 0.25)
        self.shove(time - 0.2, 3)

    def lay_beside(self, time, card, seat, held=0.1):
        """A penalty card is put face up in the mat's place, from wherever its player sits."""
        at = cmath.rect(PLACE_MM, self.room.mat) + self._near(4)
        self.put_down(time, card, seat, held, -15, at, self.room.mat + self.rng.gauss(0, 0.15))
        self._beside.append(self._pile.pop())

    def frames(self, seconds):
        studio, rate = Studio(self.room, self._cloth, self.per_mm, self._seed), self.room.rate
        half = self.exposure / 2
        for count in range(round(seconds * rate)):
            time = count / rate
            drawn = [
                (t.sprite, t.pose(time), t.pose(time + half).at - t.pose(time - half).at)
                for t in self._cards + self._hands
                if t.start <= time < t.end
            ]
            yield count * 1_000_000 // rate, studio.frame(count, drawn, self._knocks)
