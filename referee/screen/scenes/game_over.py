"""Who won, why, and how everyone did."""

from typing import Final

from referee.messages.views import Epilogue, GameOverView, Standing
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import CENTRE, RIGHT, Region
from referee.screen.drawing.theme import CREAM, GOLD, INK, MUTED, PANEL
from referee.screen.drawing.widgets import draw_badge
from referee.screen.scenes.epilogue import draw_course, draw_match, draw_own_award

_TWO_LINES: Final = 10  # a row this high has its award under its name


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

    two_lines = (region.h - 4.9) / count >= _TWO_LINES + 0.7
    if two_lines and epilogue.graph:
        graph, region = region.cut_right(region.w * 0.38, 2)
        draw_course(canvas, graph, epilogue)
    elif two_lines or not epilogue.awards:
        region = region.place(76 + 18 * len(view.columns), region.h)
    titles, region = region.cut_top(4.6, 0.3)
    widths = [min(19, max(11, canvas.text_width(title, 3))) for title in view.columns]
    for cell, title in zip(_cells(titles, widths)[1], view.columns, strict=True):
        canvas.text(cell, title, 3, MUTED, RIGHT)
    for row, standing in zip(region.rows(count, 0.7, 17, down=0), view.standings, strict=True):
        _standing(canvas, row, widths, standing, epilogue, two_lines=two_lines)


def _cells(row: Region, widths: list[float]) -> tuple[Region, list[Region]]:
    """Room for the player, and for each figure."""
    cells, rest = [], row.inset(2, 0)
    for width in reversed(widths):
        cell, rest = rest.cut_right(width, 2)
        cells.append(cell)
    return rest, cells[::-1]


def _standing(
    canvas: Canvas,
    region: Region,
    widths: list[float],
    standing: Standing,
    epilogue: Epilogue,
    *,
    two_lines: bool,
) -> None:
    ink, lesser = (INK, INK) if standing.won else (CREAM, GOLD)
    canvas.panel(region, GOLD if standing.won else PANEL, 1.2)
    if epilogue.awards and two_lines:
        award, region = region.inset(0, 0.4).cut_bottom(region.h * 0.38)
        draw_own_award(canvas, award.inset(2, 0), epilogue, standing.badge, lesser)
    player, cells = _cells(region, widths)
    if epilogue.awards and not two_lines:
        award, player = player.cut_right(player.w * 0.62, 1)
        draw_own_award(canvas, award.inset(0, region.h * 0.1), epilogue, standing.badge, lesser)
    draw_badge(
        canvas, player.place(player.w, min(9, region.h * 0.84)), standing.badge, ink, standing.name
    )
    for cell, figure in zip(cells, standing.figures, strict=True):
        canvas.text(cell, figure, min(5, region.h * 0.62), ink, RIGHT)
