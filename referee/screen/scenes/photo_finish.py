"""A slap as a race: a lane for each press, from the card's landing to the finish line."""

from dataclasses import replace
from itertools import pairwise
from operator import itemgetter
from typing import Final

from referee.messages.views import Lane, PhotoFinishView, Tone
from referee.runtime.sdl import pygame
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import CENTRE, LEFT, RIGHT, Region
from referee.screen.drawing.theme import (
    ALARM,
    CREAM,
    FAINT,
    GOLD,
    INK,
    MUTED,
    PANEL,
    WHITE,
    Colour,
    seat_colours,
)
from referee.screen.drawing.widgets import ROUND, card_row, draw_badge
from referee.screen.scenes.banner import draw_banner
from referee.text.wording import Term, Text, Wording

_NAMES: Final = 31
_LABELS: Final = 4.2  # the height of the lines above and below the lanes
_LABEL_SIZE: Final = 3
_TWO_LINES: Final = 9.5  # a lane this high has its remark under its time


def draw_photo_finish(canvas: Canvas, region: Region, view: PhotoFinishView) -> None:
    count = len(view.lanes)
    frame = canvas.frame(view.frame_us)
    spare = region.h - 10 - (7 if frame else 13) * count
    top, region = region.cut_top(min(42 if frame else 34, max(21, spare)), 1)
    _evidence(canvas, top, view, frame)
    rows = region.inset(0, _LABELS).rows(count, 0.6, 17)
    remarks = max(canvas.text_width(lane.remark, _LABEL_SIZE) for lane in view.lanes) + 2
    results = min(48, max(32, remarks)) if rows[0].h >= _TWO_LINES else min(58, 16.5 + remarks)
    lanes = region._replace(y=rows[0].y, h=rows[-1].bottom - rows[0].y)
    course = lanes.cut_left(_NAMES + 3)[1].cut_right(results + 5)[1]

    for row, lane in zip(rows, view.lanes, strict=True):
        canvas.panel(row, PANEL, 1.2)
        if lane.tone is not Tone.PLAIN:
            fill = GOLD if lane.tone is Tone.GOOD else ALARM
            canvas.panel(row.cut_right(results + 2)[0], fill, 1.2)
        draw_badge(canvas, row.moved(1.2, 0).place(_NAMES, min(8, row.h * 0.86), LEFT), lane.badge)
        _result(canvas, row.cut_right(results + 2)[0].inset(1.5, 0), lane)
    _ticks(canvas, course, view.ticks)
    for row, lane in zip(rows, view.lanes, strict=True):
        _run(canvas, course._replace(y=row.y, h=row.h), lane)
    _start_and_finish(canvas, course, view)


def _evidence(
    canvas: Canvas, region: Region, view: PhotoFinishView, frame: pygame.Surface | None
) -> None:
    """What was on the pile, and how it was ruled."""
    if frame:
        taken = canvas.photo(region.cut_left(region.w * 0.4)[0], frame, LEFT)
        _, region = region.cut_left(taken.w, 2.5)
    elif view.cards:
        taken = card_row(
            canvas, region.cut_left(min(region.w * 0.38, region.h * 2))[0], view.cards, LEFT
        )
        _, region = region.cut_left(taken.w, 2.5)
    title, region = region.cut_top(min(11, region.h * 0.33), 0.6)
    page, title = title.cut_right(min(40, canvas.text_width(view.page, 4)), 2)
    canvas.text(title, Text("Photo finish"), 8)
    canvas.text(page, view.page, 4, MUTED, RIGHT)
    canvas.part(draw_banner, region.place(region.w, 20), replace(view.banner, cards=()))


def _result(canvas: Canvas, region: Region, lane: Lane) -> None:
    colours = {Tone.GOOD: (INK, INK), Tone.BAD: (WHITE, WHITE), Tone.PLAIN: (CREAM, MUTED)}
    ink, lesser = colours[lane.tone]
    if not lane.time:
        canvas.text(region.inset(0, 0.3), lane.remark, min(4.6, region.h * 0.6), ink)
    elif region.h >= _TWO_LINES:
        time, remark = region.place(region.w, 13).cut_top(min(region.h, 13) * 0.58)
        canvas.text(time, lane.time, 6, ink)
        canvas.text(remark, lane.remark, 3.4, lesser)
    else:
        time, remark = region.cut_left(15, 1.5)
        canvas.text(time, lane.time, 3.4, ink, RIGHT)
        canvas.text(remark, lane.remark, 3, lesser)


def _x(course: Region, share: float) -> float:
    return course.x + course.w * min(1, max(0, share))


def _rule(canvas: Canvas, course: Region, share: float, width: float, colour: Colour) -> None:
    line = Region(_x(course, share) - width / 2, course.y, width, course.h)
    canvas.panel(line, colour, 0)


def _label(canvas: Canvas, course: Region, share: float, text: Wording, y: float) -> Region:
    """Room for a label that is centred on a place along the course."""
    width = min(26, canvas.text_width(text, _LABEL_SIZE))
    return Region(_x(course, share) - width / 2, y, width, _LABELS)


def _ticks(canvas: Canvas, course: Region, ticks: tuple[tuple[float, Wording], ...]) -> None:
    for share, _ in ticks:
        _rule(canvas, course, share, 0.2, FAINT)
    labels = [
        (_label(canvas, course, share, text, course.bottom), text)
        for share, text in sorted(ticks, key=itemgetter(0))
    ]
    while any(a.right + 1.5 > b.x for (a, _), (b, _) in pairwise(labels)):
        labels = labels[::2]
    for spot, text in labels:
        canvas.text(spot, text, _LABEL_SIZE, MUTED, CENTRE)


def _run(canvas: Canvas, region: Region, lane: Lane) -> None:
    """A bar as far as the press, then hatching as far as the handicap put it back."""
    colour = seat_colours(lane.badge.number)[0]
    bar = region.place(region.w, min(6, region.h * 0.5))
    pressed, counted = _x(region, lane.pressed), _x(region, lane.counted)
    canvas.panel(bar._replace(w=pressed - bar.x), colour, 0)
    canvas.hatch(bar._replace(x=pressed, w=counted - pressed), colour)
    side = min(2.4, bar.h * 0.6)
    dot = Region(counted - side / 2, bar.y + (bar.h - side) / 2, side, side)
    canvas.panel(dot.inset(-0.3), INK, ROUND)
    canvas.panel(dot, WHITE, ROUND)


def _start_and_finish(canvas: Canvas, course: Region, view: PhotoFinishView) -> None:
    first = next((lane for lane in view.lanes if lane.tone is Tone.GOOD), view.lanes[0])
    _rule(canvas, course, 0, 0.5, CREAM)
    _rule(canvas, course, first.counted, 0.4, GOLD)
    began = Text("card lands") if view.card_landed else Text("first press")
    ended = Term("the finish line of a race", "finish")
    start = _label(canvas, course, 0, began, course.y - _LABELS)
    finish = _label(canvas, course, first.counted, ended, start.y)
    if finish.x < start.right + 1.5:  # the two labels would overlap
        start = start._replace(x=min(course.x, finish.x + finish.w / 2) - start.w - 0.8)
        finish = finish.moved(finish.w / 2 + 0.8, 0)
    canvas.text(start, began, _LABEL_SIZE, CREAM, CENTRE)
    canvas.text(finish, ended, _LABEL_SIZE, GOLD, CENTRE)
