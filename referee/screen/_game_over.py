"""Who won, why, and how everyone did."""

from referee.messages._views import GameOverView, Standing
from referee.screen._canvas import Canvas
from referee.screen._layout import CENTRE, RIGHT, Region
from referee.screen._theme import CREAM, GOLD, INK, MUTED, PANEL
from referee.screen._widgets import draw_badge


def draw_game_over(canvas: Canvas, region: Region, view: GameOverView) -> None:
    count = len(view.standings)
    region = region.place(146, 46 + 12 * count)
    if region.h - 9 * count > 36:
        crown, region = region.cut_top(13)
        if any(standing.won for standing in view.standings):
            canvas.icon(crown, "crown")
    headline, region = region.cut_top(13 if count <= 6 else 11)
    reason, region = region.cut_top(6, 4 if count <= 4 else 0.5)
    canvas.text(headline, view.headline, 10, GOLD, CENTRE)
    canvas.text(reason, view.reason, 4.4, CREAM, CENTRE)

    region = region.place(76 + 24 * len(view.columns), region.h)
    titles, region = region.cut_top(4.6, 0.3)
    for cell, title in zip(_cells(titles, len(view.columns))[1], view.columns, strict=True):
        canvas.text(cell, title, 3.2, MUTED, RIGHT)
    for row, standing in zip(region.rows(count, 0.7, 11, down=0), view.standings, strict=True):
        _standing(canvas, row, standing)


def _cells(row: Region, count: int) -> tuple[Region, list[Region]]:
    """Room for the player, and for each figure."""
    figures, player = row.inset(2, 0).cut_right(24 * count, 1)
    return player, figures.columns(count, 1.5)


def _standing(canvas: Canvas, region: Region, standing: Standing) -> None:
    ink = INK if standing.won else CREAM
    canvas.panel(region, GOLD if standing.won else PANEL, 1.2)
    player, cells = _cells(region, len(standing.figures))
    draw_badge(canvas, player.inset(0, region.h * 0.08), standing.badge, ink)
    for cell, figure in zip(cells, standing.figures, strict=True):
        canvas.text(cell, figure, min(5, region.h * 0.62), ink, RIGHT)
