"""Rat-a-Tat Cat: the sheet with the hands, the rules or the graph; and at the end, the winner."""

from referee.messages.views import (
    Banner,
    Column,
    Epilogue,
    HandsView,
    RatATatView,
    ShownHand,
    WinnerView,
)
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import CENTRE, RIGHT, Region
from referee.screen.drawing.theme import CREAM, GOLD, INK, MUTED, PANEL, TONES
from referee.screen.drawing.widgets import disc, pill
from referee.screen.scenes.epilogue import (
    MOST_IN_A_COLUMN,
    draw_finisher,
    draw_match,
    standing_columns,
    standing_rows,
)
from referee.screen.scenes.graph import draw_graph
from referee.screen.scenes.guide import draw_guide
from referee.screen.scenes.hands import draw_hands, draw_tiles
from referee.screen.scenes.sheet import draw_sheet, sheet_width
from referee.text.wording import Term


def draw_ratatat(canvas: Canvas, region: Region, view: RatATatView) -> None:
    sheet = view.sheet
    top, region = region.cut_top(13, 1.5)
    title, news = top.cut_left(top.w * 0.42, 2)
    title, deal = title.cut_top(7.8)
    if sheet.aside:
        corner, title = title.cut_right(min(23, canvas.text_width(sheet.aside, 4.2)), 1.5)
        canvas.text(corner, sheet.aside, 4.2, GOLD, RIGHT)
    canvas.text(title, sheet.title, 6)
    canvas.text(deal, view.deal, 4, MUTED)
    canvas.part(_banner, news, view.banner)
    width = region.w * 0.5 if view.task else sheet_width(region, sheet)
    paper, side = region.cut_left(width, 2)
    canvas.part(draw_sheet, paper, sheet.columns, sheet.rows)
    if isinstance(view.task, HandsView):
        draw_hands(canvas, side, view.task)
    elif view.task:
        draw_guide(canvas, side, view.task)
    else:
        canvas.part(draw_graph, side, sheet.columns, sheet.limit)


def _banner(canvas: Canvas, region: Region, banner: Banner) -> None:
    fill, ink, lesser = TONES[banner.tone]
    canvas.panel(region, fill)
    region = region.inset(2, 0.3)
    if banner.badge:
        spot, region = region.cut_left(8, 2)
        disc(canvas, spot, banner.badge.number)
    headline, detail = region.cut_top(region.h * (0.58 if banner.detail else 1))
    canvas.text(headline, banner.headline, 5.5, ink)
    canvas.text(detail, banner.detail, 3.8, lesser)


def draw_winner(canvas: Canvas, region: Region, view: WinnerView) -> None:
    headline, region = region.cut_top(15)
    reason, region = region.cut_top(5.5, 0.8)
    headline = headline.place(canvas.text_width(view.headline, 12) + 36, headline.h)
    crown, headline = headline.cut_left(15, 3)
    cat, headline = headline.cut_right(15, 3)
    canvas.icon(crown, "crown")
    canvas.icon(cat, "cat")
    canvas.text(headline, view.headline, 12, GOLD, CENTRE)
    canvas.text(reason, view.reason, 4.2, CREAM, CENTRE)
    if view.epilogue.match:
        tally, region = region.cut_top(7.5, 1)
        draw_match(canvas, tally, view.epilogue.match)
    count = len(view.columns)
    hands = {}
    if count <= MOST_IN_A_COLUMN:
        graph, region = region.cut_right(region.w * 0.38, 2)
        canvas.part(
            draw_graph, _under_the_last_round(canvas, graph, view), view.columns, view.limit
        )
        hands = {hand.badge: hand for hand in view.last_round.hands} if view.last_round else {}
    else:
        region = _under_the_last_round(canvas, region, view)
    rows = standing_rows(standing_columns(region, count), count)
    for row, column in zip(rows, view.columns, strict=True):
        _standing(canvas, row, column, hands.get(column.badge), view.epilogue)


def _under_the_last_round(canvas: Canvas, region: Region, view: WinnerView) -> Region:
    """Say who won the last round. Returns the rest of the region."""
    if view.last_round:
        news, region = region.cut_top(6.5, 1)
        pill(canvas, news, view.last_round.title, CREAM, INK, CENTRE)
    return region


def _standing(
    canvas: Canvas, region: Region, column: Column, last: ShownHand | None, epilogue: Epilogue
) -> None:
    fill, ink, lesser = (GOLD, INK, INK) if column.leads else (PANEL, CREAM, MUTED)
    canvas.panel(region, fill, 1.2)
    total, region = region.inset(1.6, 0).cut_right(13, 2.5)
    canvas.text(total, str(column.total), min(7, region.h * 0.7), ink, RIGHT)
    if column.role:
        role, region = region.cut_right(min(12, canvas.text_width(column.role, 4)), 1)
        canvas.text(role, column.role, 4, lesser, RIGHT)
    if last:
        hand, region = region.cut_right(19, 1)
        label, hand = hand.place(hand.w, 10).cut_top(4)
        canvas.text(label, Term("a player's hand in the last round", "last"), 3.2, lesser)
        draw_tiles(canvas, hand, last.cards or (last.points,))
    draw_finisher(canvas, region, column.badge, column.badge.name, epilogue, won=column.leads)
