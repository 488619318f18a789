"""Cards on their way between the pile and a seat. They are backs, which nobody will slap."""

from typing import Final

from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.faces import ASPECT
from referee.screen.drawing.layout import Region

Point = tuple[float, float]

_FLOCK: Final = 5
_LAG: Final = 0.09  # of the whole time, between one card's leaving and the next's
_TALLEST: Final = 20


def draw_winnings(canvas: Canvas, pile: Point, seat: Region, progress: float) -> None:
    for place in reversed(range(_FLOCK)):
        share = (progress - place * _LAG) / (1 - (_FLOCK - 1) * _LAG)
        if share < 1:
            _back(canvas, pile, seat, max(0, share))


def draw_penalty(canvas: Canvas, seat: Region, pile: Point, progress: float) -> None:
    _back(canvas, pile, seat, 1 - progress)


def _back(canvas: Canvas, pile: Point, seat: Region, share: float) -> None:
    """A card that is this share of the way to the seat, and small enough to vanish under it."""
    eased = share * share * (3 - 2 * share)
    x = pile[0] + (seat.x + seat.w / 2 - pile[0]) * eased
    y = pile[1] + (seat.y + seat.h / 2 - pile[1]) * eased
    height = min(_TALLEST, seat.h - 0.5)
    canvas.card(Region(x - height * ASPECT / 2, y - height / 2, height * ASPECT, height), None)
