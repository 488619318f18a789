"""Confetti, which falls once behind the winners' names."""

import random
from math import sin
from typing import Final

from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import Region
from referee.screen.drawing.theme import seat_colours

_COUNT: Final = 40
_SIDE: Final = 2.0
_rng: Final = random.Random(3)
# For each scrap: how far across it is, when it starts, how long it falls, and its phase.
_SCRAPS: Final = tuple(
    ((n + _rng.random()) / _COUNT, _rng.uniform(0, 0.4), _rng.uniform(0.4, 0.6), _rng.uniform(0, 7))
    for n in range(_COUNT)
)


def draw_confetti(canvas: Canvas, progress: float) -> None:
    for number, (across, start, length, phase) in enumerate(_SCRAPS):
        fallen = (progress - start) / length
        if 0 < fallen < 1:
            turn = phase + 11 * fallen
            height = _SIDE * (1 + round(3 * abs(sin(turn)))) / 4  # few sizes, so few pictures
            x, y = canvas.region.w * across + 2 * sin(turn / 2), canvas.region.h * fallen - _SIDE
            canvas.panel(Region(x, y, _SIDE * 0.7, height), seat_colours(number)[0], 0.2)
