"""A slap that waits for the table: who was first, and the cards that will decide it."""

from math import ceil

from referee.messages._views import Badge, QuestionView
from referee.rules._cards import Card
from referee.screen._canvas import Canvas
from referee.screen._faces import ASPECT
from referee.screen._layout import CENTRE, RIGHT, Region
from referee.screen._theme import CREAM, GOLD, INK, MUTED, NAVY, PANEL, SOFT_INK, WHITE
from referee.screen._widgets import card_space, draw_badge


def draw_question(canvas: Canvas, region: Region, view: QuestionView) -> None:
    frame = canvas.frame(view.frame_us)
    if frame is None and not view.cards:
        _order(canvas, region, view.order, 16, 9)
        return
    rows = ceil((len(view.order) - 1) / _across(view.order))
    order, region = region.cut_top(min(region.h * 0.48, 10 + 6.5 * rows), 1.5)
    _order(canvas, order, view.order, 10, 6)
    if frame is not None:
        share = 1 - min(0.6, 0.22 * len(view.cards))
        photo, region = region.cut_left(
            min(region.w * share, region.h * 2) if view.cards else region.w, 2
        )
        canvas.photo(photo, frame)
    _cards(canvas, region, view.cards)


def draw_prompt(canvas: Canvas, region: Region, prompt: str) -> None:
    canvas.panel(region, NAVY, 2)
    canvas.panel(region, GOLD, 2, outline=0.4)
    canvas.text(region.inset(3, 0.8), prompt, 7, WHITE, CENTRE)


def _across(order: tuple[tuple[Badge, str], ...]) -> int:
    return 1 if len(order) <= 2 else 2


def _order(
    canvas: Canvas, region: Region, order: tuple[tuple[Badge, str], ...], first: float, later: float
) -> None:
    """The first slapper on a row `first` high, and the others in reading order below."""
    if not order:
        return
    across = _across(order)
    rows = ceil((len(order) - 1) / across)
    region = region.place(region.w, first + rows * (later + 0.6))
    winner, rest = region.cut_top(region.h * first / (first + rows * (later + 0.6)), 0.6)
    cells = [winner, *rest.grid(len(order) - 1, across, 0.6)]
    for cell, (badge, margin) in zip(cells, order, strict=True):
        ink, lesser = (INK, SOFT_INK) if cell is winner else (CREAM, MUTED)
        canvas.panel(cell, CREAM if cell is winner else PANEL, cell.h * 0.18)
        cell = cell.inset(cell.h * 0.16, cell.h * 0.08)
        size = min(5, max(2.6, cell.h * 0.5))
        spot, player = cell.cut_right(min(cell.w * 0.5, canvas.text_width(margin, size)), 1)
        draw_badge(canvas, player, badge, ink)
        canvas.text(spot, margin, size, lesser, RIGHT)


def _cards(canvas: Canvas, region: Region, cards: tuple[tuple[str, Card | None], ...]) -> None:
    columns = region.columns(len(cards), 1.2, max(16, (region.h - 5) * ASPECT + 2))
    for column, (caption, card) in zip(columns, cards, strict=True):
        label, spot = column.place(column.w, column.w / ASPECT + 5).cut_bottom(4.6, 0.4)
        if card:
            canvas.card(spot.fit(ASPECT), card)
        else:
            card_space(canvas, spot.fit(ASPECT), "?", GOLD)
        canvas.text(label, caption, 3.3, CREAM if card else GOLD, CENTRE)
