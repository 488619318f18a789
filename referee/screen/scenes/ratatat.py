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
from referee.screen.drawing.widgets import (
    disc,
    draw_badge,
    pill,
)
from referee.screen.scenes.epilogue import draw_match, draw_own_award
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
    table, graph = region.cut_left(region.w * 0.54, 2)
    hands = {}
    if view.last_round:
        news, graph = graph.cut_top(7.5, 1)
        pill(canvas, news, view.last_round.title, CREAM, INK, CENTRE)
        hands = {hand.badge: hand for hand in view.last_round.hands}
    for row, column in zip(table.rows(len(view.columns), 0.7, 17, 0), view.columns, strict=True):
        _standing(canvas, row, column, hands.get(column.badge), view.epilogue)
    canvas.part(draw_graph, graph, view.columns, view.limit)


def _standing(
    canvas: Canvas, region: Region, column: Column, last: ShownHand | None, epilogue: Epilogue
) -> None:
    fill, ink, lesser = (GOLD, INK, INK) if column.leads else (PANEL, CREAM, MUTED)
    canvas.panel(region, fill, 1.2)
    if epilogue.awards:
        award, region = region.inset(0, 0.2).cut_bottom(region.h * 0.4)
        draw_own_award(
            canvas, award.inset(2, 0), epilogue, column.badge, INK if column.leads else GOLD
        )
    region = region.inset(2, 0).place(region.w, min(9, region.h * 0.86))
    total, region = region.cut_right(12, 0.5)
    canvas.text(total, str(column.total), region.h * 0.76, ink, RIGHT)
    role, region = region.cut_right(7)
    canvas.text(role, column.role, 3.4, lesser, RIGHT)
    if last:
        hand, region = region.cut_right(26, 1)
        label, hand = hand.place(hand.w, min(6, hand.h)).cut_left(7, 0.6)
        canvas.text(label, Term("a player's hand in the last round", "last"), 3.2, lesser, RIGHT)
        draw_tiles(canvas, hand, last.cards or (last.points,))
    draw_badge(canvas, region, column.badge, ink)
