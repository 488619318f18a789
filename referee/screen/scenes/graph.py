"""The running totals or counts of cards, a line for each player."""

from collections.abc import Sequence
from itertools import count
from math import ceil

from referee.messages.views import Column
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import CENTRE, RIGHT, Region
from referee.screen.drawing.theme import MUTED, PANEL, seat_colours
from referee.screen.drawing.widgets import draw_badge
from referee.text.wording import Text

_DISC = 4
_GRID = (255, 255, 255, 40)
_LIMIT = (255, 120, 110)


def draw_graph(
    canvas: Canvas, region: Region, columns: Sequence[Column], limit: int | None
) -> None:
    canvas.panel(region, PANEL)
    rounds = len(columns[0].totals) - 1
    highest = max(total or 0 for column in columns for total in (column.total, *column.totals))
    if not rounds:
        promise = Text("The totals will be drawn here. Low is good.")
        canvas.text(region.inset(4, 1), promise, 3.4, MUTED, CENTRE)
        return
    scale, plot = region.inset(1.5, 1).cut_left(
        canvas.text_width(f"{2 * highest}0", 2.6) - 0.5, 0.8
    )
    names = max(canvas.text_width(column.badge.name, 2.9) for column in columns)
    keys, plot = plot.cut_right(min(_DISC * 1.2 + names, plot.w * 0.36), 0.6)
    axis, plot = plot.cut_bottom(3.6)
    plot = plot.cut_top(1.8)[1]
    # A far limit would flatten the lines.
    top = max(10, highest, limit if limit and limit < 3 * highest else 0)

    def y(total: int) -> float:
        return plot.bottom - plot.h * total / top

    for total in range(0, top + 1, _step(top * 5.5 / max(1, plot.h))):
        canvas.panel(Region(plot.x, y(total) - 0.1, plot.w, 0.2), _GRID, 0)
        canvas.text(Region(scale.x, y(total) - 1.8, scale.w, 3.6), str(total), 2.6, MUTED, RIGHT)
    if limit and limit <= top:
        canvas.panel(Region(plot.x, y(limit) - 0.15, plot.w, 0.3), _LIMIT, 0)
    step = _step(rounds * 7 / max(1, plot.w))
    for number in range(step, rounds + 1, step):
        spot = Region(plot.x + plot.w * number / rounds - 3, axis.y + 0.3, 6, axis.h)
        canvas.text(spot, str(number), 2.6, MUTED, CENTRE)
    lines = tuple(
        (
            seat_colours(column.badge.number)[0],
            tuple((n / rounds, 1 - t / top) for n, t in enumerate(column.totals) if t is not None),
        )
        for column in sorted(columns, key=lambda column: column.leads)
    )
    canvas.lines(plot, lines, 0.8 if rounds <= 12 else 0.6)

    # Each line's name, as near its end as the others allow, so that colour is not the only key.
    keys = keys._replace(h=plot.bottom - keys.y + 0.2)
    size = min(_DISC, keys.h / len(columns))
    free = keys.y
    for place, column in enumerate(sorted(columns, key=lambda column: -column.total)):
        latest = keys.bottom - size * (len(columns) - place)
        at = min(latest, max(free, y(column.total) - size / 2))
        draw_badge(canvas, Region(keys.x, at, keys.w, size), column.badge)
        free = at + size


def _step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20… that is enough."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= ceil(least)))
