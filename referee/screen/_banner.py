"""A ruling, large enough to read from across the room."""

from referee.screen._canvas import Canvas
from referee.screen._layout import CENTRE, LEFT, RIGHT, Box
from referee.screen._theme import TONES
from referee.screen._widgets import card_row, cards_width, disc
from referee.table._views import Banner


def draw_banner(canvas: Canvas, box: Box, banner: Banner) -> None:
    fill, ink, lesser = TONES[banner.tone]
    canvas.panel(box, fill, 2)
    box = box.inset(2.5, 0.8)
    if banner.badge:
        spot, box = box.cut_left(box.h * 0.85, 2.5)
        disc(canvas, spot, banner.badge.number)
    if banner.cards:
        spot, box = box.cut_right(min(46, cards_width(len(banner.cards), box.h - 1)), 2)
        card_row(canvas, spot, banner.cards, RIGHT)
    align = LEFT if banner.badge or banner.cards else CENTRE
    if banner.detail:
        detail, box = box.cut_bottom(box.h * 0.4)
        canvas.text(detail, banner.detail, 4.6, lesser, align)
    canvas.text(box, banner.headline, 7.4, ink, align)
