"""A page of help: up to four points, each with a picture."""

from referee.messages.views import Figure, HelpView
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import RIGHT, Region
from referee.screen.drawing.theme import GOLD, PANEL
from referee.screen.drawing.widgets import card_row, cards_width, heading, paragraphs


def draw_help(canvas: Canvas, region: Region, view: HelpView) -> None:
    region = heading(canvas, region.inset(4, 1), view.title, view.page)
    for cell, figure in zip(region.grid(4, 2, 2), view.figures, strict=False):
        canvas.part(_figure, cell, figure)


def _figure(canvas: Canvas, region: Region, figure: Figure) -> None:
    canvas.panel(region, PANEL)
    title, region = region.inset(2.2, 1.4).cut_top(7, 0.6)
    canvas.text(title, figure.heading, 5.2, GOLD)
    if figure.cards:
        wanted = cards_width(len(figure.cards), region.h - 1)
        picture, region = region.cut_right(min(wanted, region.w * 0.5), 2)
        card_row(canvas, picture, figure.cards, RIGHT)
    paragraphs(canvas, region, [figure.text], 4)
