"""A close race or a new record, in a panel that leaves the pile and the seats alone."""

from typing import Final

from referee.messages.views import Highlight, Runner
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import CENTRE, RIGHT, Region
from referee.screen.drawing.theme import CREAM, GOLD, NAVY, WHITE, seat_colours
from referee.screen.drawing.widgets import draw_badge
from referee.text.wording import joined

_LEAST_GAP: Final = 0.03  # of the track, so that the narrowest loss can be seen
_GREATEST_GAP: Final = 0.7


def draw_highlight(canvas: Canvas, region: Region, highlight: Highlight) -> None:
    canvas.panel(region, NAVY, 2)
    canvas.panel(region, GOLD, 2, outline=0.4)
    region = region.inset(2, 0.7)
    if not highlight.runners:
        title, detail = region.cut_top(region.h * 0.55)
        canvas.text(title, highlight.title, 7, GOLD, CENTRE)
        canvas.text(detail, highlight.detail, 4.6, WHITE, CENTRE)
        return
    title, region = region.cut_top(max(4, region.h * 0.26))
    words = joined(" ", (highlight.title, highlight.detail))
    canvas.text(title, words, title.h * 0.82, GOLD, CENTRE)
    rows = region.rows(len(highlight.runners), 0.3)
    track = region.cut_left(region.w * 0.32, 1)[1].cut_right(region.w * 0.26, 1)[1]
    for row, runner in zip(rows, highlight.runners, strict=True):
        _lane(canvas, row, track._replace(y=row.y, h=row.h), runner)
    canvas.panel(track._replace(x=track.right, w=0.5), GOLD, 0)


def _lane(canvas: Canvas, row: Region, track: Region, runner: Runner) -> None:
    """A bar that falls short of the finish line by as much as its player was behind."""
    draw_badge(canvas, row._replace(w=track.x - row.x - 1), runner.badge)
    gap = max(_LEAST_GAP, runner.behind * _GREATEST_GAP) if runner.behind else 0
    bar = track.inset(0, track.h * 0.22)._replace(w=track.w * (1 - gap))
    canvas.panel(bar, seat_colours(runner.badge.number)[0], 0)
    remark = row.cut_left(track.right - row.x, 1.5)[1]
    canvas.text(remark, runner.remark, row.h * 0.72, CREAM, RIGHT)
