"""Rat-a-Tat Cat: the sheet, the hand being keyed and the graph; and at the end, the winner."""

from referee.rules.ratatat._deck import HAND_SIZE, Power
from referee.screen._canvas import Canvas
from referee.screen._faces import ASPECT
from referee.screen._graph import draw_graph
from referee.screen._layout import CENTRE, RIGHT, Box
from referee.screen._sheet import draw_sheet, sheet_width
from referee.screen._theme import CREAM, FAINT, GOLD, INK, MUTED, PANEL, TONES, seat_colours
from referee.screen._widgets import card_space, cards_width, disc, draw_badge, text_field
from referee.table._views import Banner, Column, HandView, RatATatView, Tone, WinnerView


def draw_ratatat(canvas: Canvas, box: Box, view: RatATatView) -> None:
    sheet = view.sheet
    top, box = box.cut_top(13, 1.5)
    title, news = top.cut_left(top.w * 0.42, 2)
    title, deal = title.cut_top(7.8)
    if sheet.aside:
        corner, title = title.cut_right(min(23, canvas.text_width(sheet.aside, 4.2)), 1.5)
        canvas.text(corner, sheet.aside, 4.2, GOLD, RIGHT)
    canvas.text(title, sheet.title, 6)
    canvas.text(deal, view.deal, 4, MUTED)
    canvas.part(_banner, news, view.banner)
    paper, side = box.cut_left(sheet_width(box, sheet), 2)
    hand, graph = side.cut_top(side.h * 0.58, 1.5)
    canvas.part(draw_sheet, paper, sheet.columns, sheet.rows)
    canvas.part(_hand, hand, view.hand)
    canvas.part(draw_graph, graph, sheet.columns, sheet.limit)


def _banner(canvas: Canvas, box: Box, banner: Banner) -> None:
    fill, ink, lesser = TONES[banner.tone]
    canvas.panel(box, fill)
    box = box.inset(2, 0.3)
    if banner.badge:
        spot, box = box.cut_left(8, 2)
        disc(canvas, spot, banner.badge.number)
    headline, detail = box.cut_top(box.h * (0.58 if banner.detail else 1))
    canvas.text(headline, banner.headline, 5.5, ink)
    canvas.text(detail, banner.detail, 3.8, lesser)


def _hand(canvas: Canvas, box: Box, hand: HandView) -> None:
    canvas.panel(box, PANEL)
    canvas.panel(box, seat_colours(hand.badge.number)[0], outline=0.4)
    who, box = box.inset(1.6, 1.3).cut_top(6.4, 1)
    draw_badge(canvas, who, hand.badge)
    message, box = box.cut_bottom(8.6, 0.8)
    fill, ink, lesser = TONES[hand.tone]
    if hand.tone is not Tone.PLAIN:
        canvas.panel(message, fill, 1.2)
    if hand.cards is None:
        text_field(canvas, box.place(30, 17), hand.figure)
    else:
        if hand.tone is not Tone.PLAIN:
            figure, box = box.cut_bottom(5.4, 0.4)
            canvas.text(figure, hand.figure, 4.2, GOLD, CENTRE)
        _cards(canvas, box, hand)
    if hand.cards and hand.figure and hand.tone is Tone.PLAIN:
        canvas.text(message, hand.figure, 6.2, GOLD, CENTRE)
    else:
        colour = lesser if hand.tone is Tone.PLAIN else ink
        canvas.text(message.inset(1, 0), hand.message, 3.6, colour, CENTRE)


def _cards(canvas: Canvas, box: Box, hand: HandView) -> None:
    cards = hand.cards or ()
    row = box.fit(cards_width(HAND_SIZE, 1))
    due = sum(not isinstance(card, Power) for card in cards)
    for index, spot in enumerate(row.columns(HAND_SIZE, row.h * ASPECT * 0.08)):
        if index < len(cards):
            canvas.card(spot, cards[index])
        else:
            card_space(canvas, spot, "?" if index == due else "", GOLD if index == due else FAINT)


def draw_winner(canvas: Canvas, box: Box, view: WinnerView) -> None:
    headline, box = box.cut_top(17)
    reason, box = box.cut_top(6, 3)
    headline = headline.place(canvas.text_width(view.headline, 12) + 36, headline.h)
    crown, headline = headline.cut_left(15, 3)
    cat, headline = headline.cut_right(15, 3)
    canvas.icon(crown, "crown")
    canvas.icon(cat, "cat")
    canvas.text(headline, view.headline, 12, GOLD, CENTRE)
    canvas.text(reason, view.reason, 4.2, CREAM, CENTRE)
    table, graph = box.cut_left(box.w * 0.46, 2)
    for row, column in zip(table.rows(len(view.columns), 1, 15, 0), view.columns, strict=True):
        _standing(canvas, row, column)
    canvas.part(draw_graph, graph, view.columns, view.limit)


def _standing(canvas: Canvas, box: Box, column: Column) -> None:
    fill, ink, lesser = (GOLD, INK, INK) if column.leads else (PANEL, CREAM, MUTED)
    canvas.panel(box, fill, 1.2)
    box = box.inset(2, 0).place(box.w, min(9, box.h * 0.86))
    total, box = box.cut_right(15, 1)
    canvas.text(total, str(column.total), box.h * 0.76, ink, RIGHT)
    if column.role:
        role, box = box.cut_right(8, 1)
        canvas.text(role, column.role, 3.4, lesser, RIGHT)
    draw_badge(canvas, box, column.badge, ink)
