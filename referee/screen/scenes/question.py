"""A slap that waits for the table: who was first, and the cards that will decide it."""

from math import ceil
from typing import Final

from referee.messages.views import Badge, Highlight, QuestionView
from referee.rules.cards import Card
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.faces import ASPECT
from referee.screen.drawing.layout import CENTRE, RIGHT, Region
from referee.screen.drawing.theme import (
    CREAM,
    GOLD,
    INK,
    NAVY,
    PANEL,
    SOFT_INK,
    WHITE,
    Colour,
    seat_colours,
)
from referee.screen.drawing.widgets import card_space, draw_badge
from referee.screen.scenes.highlight import draw_highlight
from referee.text.wording import Wording

_STRIP: Final = 6


def draw_question(canvas: Canvas, region: Region, view: QuestionView) -> None:
    frame = canvas.frame(view.frame_us)
    if frame is None and not view.cards:
        _order(canvas, region, view, 1 if len(view.order) <= 6 else 2, (16, 9))
        return
    across = 1 if len(view.order) <= 2 else 2
    rows = ceil((len(view.order) - 1) / across)
    order, region = region.cut_top(min(region.h * 0.48, 10 + 6.5 * rows), 1.5)
    _order(canvas, order, view, across, (10, 6))
    if frame is not None:
        share = 1 - min(0.5, 0.18 * len(view.cards))
        photo, region = region.cut_left(
            min(region.w * share, region.h * 2) if view.cards else region.w, 2
        )
        canvas.photo(photo, frame)
    _cards(canvas, region, view.cards)


def draw_first(
    canvas: Canvas, region: Region, view: QuestionView, before: Wording, highlight: Highlight | None
) -> None:
    """The first slapper's name on their colour, as large as the screen allows."""
    footer, region = region.cut_bottom(7, 0.6)
    if before:
        spot, footer = footer.cut_left(footer.w * (0.54 if view.prompt else 0.95), 2)
        canvas.text(spot, before, 4.4, CREAM)
    canvas.text(footer, view.prompt, 4.8, GOLD, RIGHT if before else CENTRE)
    level, behind = view.order[: view.level], view.order[view.level :]
    if highlight:
        racing = [runner.badge for runner in highlight.runners]
        behind = tuple(place for place in behind if place[0] not in racing)
    if behind:
        across = min(len(behind), 2 if len(behind) <= 6 else 3)
        rows = ceil(len(behind) / across)
        margins, region = region.cut_bottom(min(27, 13 * rows), 1)
        for cell, (badge, margin) in zip(
            margins.grid(len(behind), across, 0.8), behind, strict=True
        ):
            _place(canvas, cell, badge, margin, first=False, largest=7)
    if highlight:
        spot, region = region.cut_bottom(min(26, region.h * 0.42), 1)
        canvas.part(draw_highlight, spot, highlight)
    for column, (badge, place) in zip(region.columns(len(level), 1), level, strict=True):
        colour, ink = seat_colours(badge.number)
        _fill(canvas, column, colour)
        remark, name = column.inset(3, 1).cut_bottom(column.h * 0.22)
        canvas.text(name, badge.name, min(34, name.h * 0.72), ink, CENTRE)
        canvas.text(remark, place, min(10, remark.h * 0.75), ink, CENTRE)


def _fill(canvas: Canvas, region: Region, colour: Colour) -> None:
    """A panel built from strips. In one piece it is slow to make, and would empty the cache."""
    strips = ceil(region.h / (_STRIP * 0.7))  # they overlap, to hide each other's corners
    for at in range(strips + 1):
        canvas.panel(region.place(region.w, _STRIP, down=at / strips), colour, 0.8)


def draw_prompt(canvas: Canvas, region: Region, prompt: Wording) -> None:
    canvas.panel(region, NAVY, 2)
    canvas.panel(region, GOLD, 2, outline=0.4)
    canvas.text(region.inset(3, 0.8), prompt, 7, WHITE, CENTRE)


def _order(
    canvas: Canvas, region: Region, view: QuestionView, across: int, heights: tuple[float, float]
) -> None:
    """The first slapper on a row of the first height, and the others in reading order below."""
    if not (order := view.order):
        return
    first, later = heights
    rows = ceil((len(order) - 1) / across)
    region = region.place(region.w, first + rows * (later + 0.6))
    share = 1 / (1 + rows) if view.level > 1 else first / (first + rows * (later + 0.6))
    top, rest = region.cut_top(region.h * share, 0.6)
    cells = [top, *rest.grid(len(order) - 1, across, 0.6)]
    for at, (cell, (badge, margin)) in enumerate(zip(cells, order, strict=True)):
        _place(canvas, cell, badge, margin, first=at < view.level, largest=5)


def _place(
    canvas: Canvas, cell: Region, badge: Badge, margin: Wording, *, first: bool, largest: float
) -> None:
    canvas.panel(cell, CREAM if first else PANEL, cell.h * 0.18)
    cell = cell.inset(cell.h * 0.16, cell.h * 0.08)
    size = min(largest, max(2.6, cell.h * 0.5))
    spot, player = cell.cut_right(min(cell.w * 0.5, canvas.text_width(margin, size)), 1)
    draw_badge(canvas, player, badge, INK if first else CREAM)
    canvas.text(spot, margin, size, SOFT_INK if first else CREAM, RIGHT)


def _cards(canvas: Canvas, region: Region, cards: tuple[tuple[Wording, Card | None], ...]) -> None:
    columns = region.columns(len(cards), 1.2, max(16, (region.h - 5) * ASPECT + 2))
    for column, (caption, card) in zip(columns, cards, strict=True):
        label, spot = column.place(column.w, column.w / ASPECT + 5).cut_bottom(4.6, 0.4)
        if card:
            canvas.card(spot.fit(ASPECT), card)
        else:
            card_space(canvas, spot.fit(ASPECT), "?", GOLD)
        canvas.text(label, caption, 3.3, CREAM if card else GOLD, CENTRE)
