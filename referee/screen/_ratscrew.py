"""The Rat Screw table: seats down both sides, the pile between them, the ruling below."""

from math import ceil

from referee.screen._canvas import Canvas
from referee.screen._layout import CENTRE, LEFT, RIGHT, Box
from referee.screen._pile import draw_pile
from referee.screen._question import draw_prompt, draw_question
from referee.screen._theme import CREAM, GOLD, INK, MUTED, PANEL, SOFT_INK, TONES, seat_colours
from referee.screen._widgets import (
    cap_width,
    card_row,
    cards_width,
    disc,
    draw_badge,
    key_cap,
    pill,
)
from referee.table._views import Banner, RatScrewView, SeatView


def draw_ratscrew(canvas: Canvas, box: Box, view: RatScrewView) -> None:
    header, box = box.cut_top(8.5, 1.2)
    footer, box = box.cut_bottom(min(20, box.h * 0.22), 1.4)
    left, box = box.cut_left(33, 2)
    right, middle = box.cut_right(33, 2)

    _header(canvas, header, view)
    # Clockwise: up the left side and down the right.
    per_side = ceil(len(view.seats) / 2)
    spots = [*reversed(left.rows(per_side, 1, 26)), *right.rows(per_side, 1, 26)]
    for spot, seat in zip(spots, view.seats, strict=False):
        canvas.part(_seat, spot, seat)

    if view.question:
        draw_question(canvas, middle, view.question)
        canvas.part(draw_prompt, footer, view.question.prompt)
        return
    draw_pile(canvas, middle, view)
    if view.banner:
        canvas.part(_banner, footer, view.banner)


def _header(canvas: Canvas, box: Box, view: RatScrewView) -> None:
    if view.clock:
        box = box.cut_right(pill(canvas, box.inset(0, 0.6), view.clock, PANEL, CREAM, RIGHT).w, 2)[
            1
        ]
    if view.caption:
        spot, box = box.cut_right(min(28, canvas.text_width(view.caption, 2.6)), 2)
        canvas.text(spot, view.caption, 2.6, MUTED, RIGHT)
    flips = ""
    if view.flips_left is not None:
        flips = f"{_counted(view.flips_left, 'flip')} left"
    turn, _ = box.cut_left(box.w - (34 if flips else 0))
    taken = canvas.text(turn, view.turn, 6.4)
    if flips:
        pill(canvas, box.cut_left(taken.w, 2.5)[1].inset(0, 0.3), flips, GOLD, INK, LEFT)


def _seat(canvas: Canvas, box: Box, seat: SeatView) -> None:
    ink, lesser, remark = (INK, SOFT_INK, SOFT_INK) if seat.due else (CREAM, MUTED, GOLD)
    if seat.out:
        ink = lesser = remark = MUTED
        canvas.panel(box, (*MUTED, 70), outline=0.25)
    else:
        canvas.panel(box, CREAM if seat.due else PANEL)
        canvas.panel(box, seat_colours(seat.badge.number)[0], outline=0.7 if seat.due else 0.3)

    roomy = box.h > 16
    box = box.inset(1.5, 1.5 if roomy else 0.8)
    player, box = box.cut_top(min(7.2, box.h * 0.5))
    draw_badge(canvas, player, seat.badge, ink)
    if roomy and (seat.note or seat.slap_key):
        line, box = box.cut_bottom(min(4.6, box.h * 0.4))
    elif seat.note or seat.slap_key:
        line, box = box.cut_right(box.w * (0.52 if seat.note else 0.3), 0.6)
    else:
        line = box
    if seat.slap_key:
        label, height = seat.slap_key.capitalize(), min(4.2, line.h)
        spot, line = line.cut_right(min(cap_width(canvas, label, height), 9), 0.6)
        key_cap(canvas, spot.place(spot.w, height), label, RIGHT)
    canvas.text(line, seat.note, 3.2 if roomy else 2.8, remark, LEFT if roomy else RIGHT)

    if seat.count is None:
        tally = (_counted(seat.piles, "pile"), f"{seat.wrong_slaps} wrong")
        if box.h > 8 or box.w < 20:
            won, wrong = box.cut_top(box.h * (0.6 if box.h > 8 else 0.5))
            canvas.text(won, tally[0], 6, ink)
            canvas.text(wrong, tally[1], 3.8, lesser)
        else:
            canvas.text(box, " · ".join(tally), 4, ink)
        return
    figure = canvas.text(box, str(seat.count), 11, ink)
    word = box.cut_left(figure.w, 1)[1].place(box.w, figure.h * 0.66, LEFT, 0.7)
    if word.w >= canvas.text_width("cards", 2.6):
        canvas.text(word, "card" if seat.count == 1 else "cards", 3.6, lesser)


def _banner(canvas: Canvas, box: Box, banner: Banner) -> None:
    fill, ink, lesser = TONES[banner.tone]
    canvas.panel(box, fill, 2)
    box = box.inset(2.5, 0.8)
    if banner.badge:
        spot, box = box.cut_left(box.h * 0.85, 2.5)
        disc(canvas, spot, banner.badge.number)
    if banner.cards:
        spot, box = box.cut_right(min(46, cards_width(len(banner.cards), box.h - 1)), 2)
        card_row(canvas, spot, banner.cards, RIGHT)
    align = LEFT if banner.badge or banner.cards else CENTRE
    if banner.detail:
        detail, box = box.cut_bottom(box.h * 0.4)
        canvas.text(detail, banner.detail, 4.6, lesser, align)
    canvas.text(box, banner.headline, 7.4, ink, align)


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"
