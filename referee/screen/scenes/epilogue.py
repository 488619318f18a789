"""What follows a game: its awards, its graph, and how its match stands."""

from collections.abc import Sequence
from math import ceil
from typing import Final

from referee.messages.views import AwardsView, AwardView, Badge, Epilogue, MatchView
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import CENTRE, LEFT, Region
from referee.screen.drawing.theme import CREAM, GOLD, INK, MUTED, NAVY, PANEL, WHITE
from referee.screen.drawing.widgets import ROUND, disc, draw_badge, heading
from referee.screen.scenes.graph import draw_graph
from referee.text.wording import Text, Wording

MOST_IN_A_COLUMN: Final = 4


def draw_awards(canvas: Canvas, region: Region, view: AwardsView) -> None:
    region = heading(canvas, region.inset(2, 0), Text("Awards"), view.page)
    if view.epilogue.graph:
        graph, region = region.cut_right(region.w * 0.42, 2)
        draw_course(canvas, graph, view.epilogue)
    awards = view.epilogue.awards
    for row, award in zip(region.rows(len(awards), 0.7, 19, down=0), awards, strict=True):
        _award(canvas, row, award)


def _award(canvas: Canvas, region: Region, award: AwardView) -> None:
    canvas.panel(region, PANEL, 1.2)
    feat, player = region.inset(1.6, 0.3).cut_right(region.w * 0.58, 1)
    draw_badge(canvas, player.place(player.w, min(9, region.h * 0.56)), award.badge)
    title, figure = feat.cut_top(feat.h * 0.56)
    canvas.text(title, award.title, min(6.5, title.h * 0.82), GOLD)
    canvas.text(figure, award.figure, min(5, figure.h * 0.82), CREAM)


def draw_course(canvas: Canvas, region: Region, epilogue: Epilogue) -> None:
    caption, region = region.cut_top(4.6, 0.3)
    canvas.text(caption, epilogue.caption, 3.2, MUTED, CENTRE)
    canvas.part(draw_graph, region, epilogue.graph, None)


def standing_columns(region: Region, count: int) -> list[Region]:
    """One column for the standings, or two if they would be too small to read across a room."""
    return region.columns(1 if count <= MOST_IN_A_COLUMN else 2, 1.5)


def standing_rows(columns: Sequence[Region], count: int) -> list[Region]:
    """A row for each player, down the first column and then the second."""
    each = ceil(count / len(columns))
    return [row for column in columns for row in column.rows(each, 0.7, 17, down=0)][:count]


def draw_finisher(
    canvas: Canvas, region: Region, badge: Badge, name: Wording, told: Epilogue, *, won: bool
) -> None:
    """A player in the final standings, over their greatest award if they have one."""
    spot, region = region.cut_left(side := min(9, region.h * 0.8), 1.5)
    disc(canvas, spot.place(side, side), badge.number)
    if award := next((a for a in told.awards if a.badge.number == badge.number), None):
        line, region = region.inset(0, region.h * 0.03).cut_bottom(region.h * 0.39)
        canvas.text(line, award.title, min(4.8, line.h * 0.84), INK if won else GOLD)
    canvas.text(region, name, min(6.5, region.h * 0.84), INK if won else CREAM)


def draw_match(canvas: Canvas, region: Region, match: MatchView) -> None:
    """Each player has a ring for every win that is needed, and a win fills one."""
    fill, ink = (CREAM, INK) if match.decided else (NAVY, WHITE)
    canvas.panel(region, fill, 1.6)
    canvas.panel(region, GOLD, 1.6, outline=0.4)
    region, size = region.inset(2.5, 0.7), region.h * 0.62
    width = min(region.w * 0.4, canvas.text_width(match.headline, size))
    headline, region = region.cut_left(width, 3)
    canvas.text(headline, match.headline, size, ink)
    cells = region.columns(len(match.wins), 1, 48)
    rings = max(match.needed, *(wins for _, wins in match.wins))
    side = min(region.h * 0.66, (cells[0].w - region.h - 0.5) / rings)
    room = cells[0].w - region.h - 2 - side * rings
    named = all(canvas.text_width(badge.name, size) <= room for badge, _ in match.wins)
    for cell, (badge, wins) in zip(cells, match.wins, strict=True):
        spot, rest = cell.cut_left(cell.h, 0.5)
        disc(canvas, spot, badge.number)
        if named:
            rest = rest.cut_left(canvas.text(rest.moved(0.5, 0), badge.name, size, ink).w, 1.5)[1]
        for place in range(rings):
            ring = rest.place(side, side, LEFT).moved(side * place, 0).inset(side * 0.08)
            canvas.panel(ring, ink, ROUND, outline=0 if place < wins else 0.3)
