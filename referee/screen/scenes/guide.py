"""What helps while a round of Rat-a-Tat Cat is played: the order of play, and the cards' rules."""

from referee.messages.views import Column, Figure, GuideView
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import RIGHT, Region
from referee.screen.drawing.theme import CREAM, GOLD, INK, MUTED, PANEL
from referee.screen.drawing.widgets import card_row, cards_width, draw_badge, paragraphs, pill


def draw_guide(canvas: Canvas, region: Region, view: GuideView) -> None:
    players, figures = region.cut_left(region.w * 0.42, 2)
    for row, column in zip(players.rows(len(view.order), 1, 15, 0), view.order, strict=True):
        canvas.part(_player, row, column)
    for row, figure in zip(figures.rows(len(view.figures), 1), view.figures, strict=True):
        canvas.part(_figure, row, figure)


def _player(canvas: Canvas, region: Region, column: Column) -> None:
    canvas.panel(region, PANEL, 1.2)
    region = region.inset(1.6, 0).place(region.w, min(8, region.h * 0.86))
    total, region = region.cut_right(10, 1)
    canvas.text(total, str(column.total), region.h * 0.76, GOLD if column.leads else CREAM, RIGHT)
    if column.role:
        spot = region.place(region.w * 0.42, min(5.6, region.h), RIGHT)
        taken = pill(canvas, spot, column.role, MUTED if column.gone else GOLD, INK, RIGHT)
        _, region = region.cut_right(taken.w, 1)
    draw_badge(canvas, region, column.badge, MUTED if column.gone else CREAM)


def _figure(canvas: Canvas, region: Region, figure: Figure) -> None:
    canvas.panel(region, PANEL, 1.2)
    region = region.inset(1.6, 0.5)
    picture, region = region.cut_right(min(30, cards_width(len(figure.cards), region.h)), 1.5)
    card_row(canvas, picture, figure.cards, RIGHT)
    title, text = region.cut_top(region.h * 0.35)
    canvas.text(title, figure.heading, 4.2, GOLD)
    paragraphs(canvas, text, [figure.text], 3.5)
