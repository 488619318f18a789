"""The rules of Rat-a-Tat Cat's cards, beside the score sheet."""

from referee.messages.views import Figure, GuideView
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import RIGHT, Region
from referee.screen.drawing.theme import GOLD, PANEL
from referee.screen.drawing.widgets import card_row, cards_width, paragraphs


def draw_guide(canvas: Canvas, region: Region, view: GuideView) -> None:
    for row, figure in zip(region.rows(len(view.figures), 1), view.figures, strict=True):
        canvas.part(_figure, row, figure)


def _figure(canvas: Canvas, region: Region, figure: Figure) -> None:
    canvas.panel(region, PANEL, 1.2)
    region = region.inset(1.6, 0.5)
    picture, region = region.cut_right(min(30, cards_width(len(figure.cards), region.h)), 1.5)
    card_row(canvas, picture, figure.cards, RIGHT)
    title, text = region.cut_top(region.h * 0.35)
    canvas.text(title, figure.heading, 4.2, GOLD)
    paragraphs(canvas, text, [figure.text], 3.5)
