"""Who won, why, and how everyone did."""

from typing import Final

from referee.messages.views import Epilogue, GameOverView, Standing
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import CENTRE, Region
from referee.screen.drawing.theme import CREAM, GOLD, INK, MUTED, PANEL
from referee.screen.scenes.epilogue import (
    MOST_IN_A_COLUMN,
    draw_course,
    draw_finisher,
    draw_match,
    standing_columns,
    standing_rows,
)

_TITLE: Final = 3  # the size of a column's title


def draw_game_over(canvas: Canvas, region: Region, view: GameOverView) -> None:
    count, epilogue = len(view.standings), view.epilogue
    headline, region = region.cut_top(13 if count <= 6 else 11)
    reason, region = region.cut_top(6, 0.5)
    if any(standing.won for standing in view.standings):
        headline = headline.place(canvas.text_width(view.headline, 10) + 15, headline.h)
        crown, headline = headline.cut_left(12, 3)
        canvas.icon(crown, "crown")
    canvas.text(headline, view.headline, 10, GOLD, CENTRE)
    canvas.text(reason, view.reason, 4.4, CREAM, CENTRE)
    if epilogue.match:
        tally, region = region.cut_top(8 if count <= 6 else 6.5, 0.5)
        draw_match(canvas, tally, epilogue.match)

    if count <= MOST_IN_A_COLUMN and epilogue.graph:
        graph, region = region.cut_right(region.w * 0.34, 2)
        draw_course(canvas, graph, epilogue)
    elif count <= MOST_IN_A_COLUMN:
        region = region.place(76 + 18 * len(view.columns), region.h)
    titles, region = region.cut_top(7.2, 0.3)
    columns = standing_columns(titles, count)
    # Beside a second column or the graph, a title of two words takes two lines.
    width_of = canvas.widest_word if columns[1:] or epilogue.graph else canvas.text_width
    most = columns[0].w * 0.55 / max(1, len(view.columns))
    widths = [min(most, max(9, width_of(title, _TITLE) + 1)) for title in view.columns]
    for column in columns:
        for cell, title in zip(_cells(column, widths)[1], view.columns, strict=True):
            canvas.text(cell, title, _TITLE, MUTED, CENTRE)
    rows = standing_rows(standing_columns(region, count), count)
    for row, standing in zip(rows, view.standings, strict=True):
        _standing(canvas, row, widths, standing, epilogue)


def _cells(row: Region, widths: list[float]) -> tuple[Region, list[Region]]:
    """Room for the player, and for each figure."""
    cells, rest = [], row.inset(1.4, 0)
    for width in reversed(widths):
        cell, rest = rest.cut_right(width, 1.2)
        cells.append(cell)
    return rest, cells[::-1]


def _standing(
    canvas: Canvas, region: Region, widths: list[float], standing: Standing, epilogue: Epilogue
) -> None:
    canvas.panel(region, GOLD if standing.won else PANEL, 1.2)
    player, cells = _cells(region, widths)
    name = standing.name or standing.badge.name
    draw_finisher(canvas, player, standing.badge, name, epilogue, won=standing.won)
    for cell, figure in zip(cells, standing.figures, strict=True):
        canvas.text(cell, figure, min(6, region.h * 0.7), INK if standing.won else CREAM, CENTRE)
