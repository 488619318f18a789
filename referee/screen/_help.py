"""A page of help: up to four points, each with a picture."""

from referee.screen._canvas import Canvas
from referee.screen._layout import RIGHT, Box
from referee.screen._theme import GOLD, PANEL
from referee.screen._widgets import card_row, cards_width, heading, paragraphs
from referee.table._views import Figure, HelpView


def draw_help(canvas: Canvas, box: Box, view: HelpView) -> None:
    box = heading(canvas, box.inset(4, 1), view.title, view.page)
    for cell, figure in zip(box.grid(4, 2, 2), view.figures, strict=False):
        canvas.part(_figure, cell, figure)


def _figure(canvas: Canvas, box: Box, figure: Figure) -> None:
    canvas.panel(box, PANEL)
    title, box = box.inset(2.2, 1.4).cut_top(7, 0.6)
    canvas.text(title, figure.heading, 5.2, GOLD)
    if figure.cards:
        wanted = cards_width(len(figure.cards), box.h - 1)
        picture, box = box.cut_right(min(wanted, box.w * 0.5), 2)
        card_row(canvas, picture, figure.cards, RIGHT)
    paragraphs(canvas, box, [figure.text], 4)
