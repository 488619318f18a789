"""The pile. Where a card lies depends only on its depth, so no pattern is ever given away."""

from typing import Final

from referee.rules._cards import Card
from referee.screen._canvas import Canvas
from referee.screen._faces import ASPECT, INDEX_WIDTH
from referee.screen._layout import CENTRE, RIGHT, Box
from referee.screen._theme import CREAM, GOLD, INK, MUTED
from referee.screen._widgets import card_space, pill
from referee.table._views import RatScrewView

_FANNED: Final = 5
_DROP: Final = 0.022  # card heights by which each card lies lower than the one on it


def draw_pile(canvas: Canvas, box: Box, view: RatScrewView) -> None:
    box = box.place(box.w, 62)
    labels, cards = box.cut_bottom(5.6, 0.4)
    if view.top is None:
        _unknown(canvas, cards.inset(0, 3))
        canvas.text(labels, "Watch the real pile", 3.8, MUTED, CENTRE)
        return
    side, fan = cards.cut_left(13.5, 2.5)
    spread = 1 + (_FANNED - 1) * INDEX_WIDTH
    fan = fan.fit(spread * ASPECT / (1 + (_FANNED - 1) * _DROP))
    width = fan.w / spread
    top = fan.place(width, width / ASPECT, RIGHT, down=0)
    _fan(canvas, top, view.top[-_FANNED:])
    side = side._replace(y=fan.y, h=fan.h)
    canvas.part(_bottom, side, view.bottom, bool(view.top), view.face_down)

    labels = labels._replace(y=fan.bottom + 0.4)
    if view.lesson:
        pill(canvas, labels, view.lesson, GOLD, INK, CENTRE)
        return
    if view.top:
        canvas.text(labels._replace(x=top.x, w=top.w), "TOP", 3.6, CREAM, CENTRE)
    if view.pile_size is not None:
        size = f"{view.pile_size} in the pile" if view.pile_size else "The pile is empty"
        spot = labels._replace(x=fan.x, w=fan.w - top.w) if view.top else labels
        canvas.text(spot if view.top else spot._replace(x=top.x, w=top.w), size, 3.6, MUTED, CENTRE)


def _fan(canvas: Canvas, top: Box, cards: tuple[Card | None, ...]) -> None:
    if not cards:
        card_space(canvas, top)
    for depth, card in zip(range(len(cards) - 1, -1, -1), cards, strict=True):
        spot = top.moved(-depth * INDEX_WIDTH * top.w, depth * _DROP * top.h)
        canvas.card(spot, card)


def _bottom(canvas: Canvas, box: Box, card: Card | None, any_cards: bool, face_down: int) -> None:
    box = box.place(box.w, box.w / ASPECT + 12, down=1)
    note, box = box.cut_top(7, 0.4)
    spot, label = box.cut_top(box.w / ASPECT, 0.4)
    if face_down:
        canvas.text(note, f"+{face_down} face down", 2.7, MUTED, CENTRE)
    if card:
        canvas.card(spot, card)
    else:
        card_space(canvas, spot, "?" if any_cards else "")
    canvas.text(label, "BOTTOM", 3, CREAM, CENTRE)


def _unknown(canvas: Canvas, box: Box) -> None:
    """Backs, because the box cannot see the cards."""
    spread = box.fit(1.4 * ASPECT / 1.06)
    width = spread.w / 1.4
    for step in (0, 0.5, 1):
        canvas.card(spread.place(width, width / ASPECT, step, 1 - step), None)
