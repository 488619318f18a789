"""The Rat Screw table: seats down both sides, the pile between them, the ruling below."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import Final

from referee.messages.views import RatScrewView, SeatView
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import CENTRE, LEFT, RIGHT, Region
from referee.screen.drawing.theme import (
    ALARM,
    CREAM,
    GOLD,
    INK,
    MUTED,
    PANEL,
    SOFT_INK,
    WHITE,
    Colour,
    seat_colours,
)
from referee.screen.drawing.typesetting import LINE_HEIGHT
from referee.screen.drawing.widgets import (
    cap_width,
    draw_badge,
    key_cap,
    key_name,
    pill,
)
from referee.screen.scenes.banner import draw_banner
from referee.screen.scenes.flights import draw_penalty, draw_winnings
from referee.screen.scenes.highlight import draw_highlight
from referee.screen.scenes.pile import draw_pile, pile_centre, prepare_pile
from referee.screen.scenes.question import draw_first, draw_prompt, draw_question
from referee.text.wording import Plural, Text, Wording, joined

_TALL: Final = 20  # a seat this high has its note on a line of its own
_CARDS: Final = Plural("card", "cards")  # beside the count, which is drawn larger


def draw_ratscrew(canvas: Canvas, region: Region, view: RatScrewView) -> None:
    if view.question and view.question.fills:
        draw_first(canvas, region, view.question, view.before, view.highlight)
        return
    header, left, middle, right, footer = _places(region)
    if view.time_up:
        canvas.part(_time_up, header, view.turn, view.flips_left)
    else:
        _header(canvas, header, view)
    # Clockwise: up the left side and down the right.
    on_left = ceil(len(view.seats) / 2)
    spots = left.rows(on_left, 1, 26)[::-1]
    spots += right.rows(len(view.seats) - on_left, 1, spots[0].h)
    seats = {seat.badge.number: spot for spot, seat in zip(spots, view.seats, strict=True)}

    if view.question:
        headed = view.turn or view.before or view.caption or view.clock
        if view.question.cards and not headed:
            middle = middle._replace(y=region.y, h=middle.bottom - region.y)
        draw_question(canvas, middle, view.question)
        canvas.part(draw_prompt, footer, view.question.prompt)
    else:
        # Cards in flight hide nothing: they pass under the seats, and a penalty under the pile.
        pile = pile_centre(middle, view)
        for button, progress in canvas.moves.paying:
            draw_penalty(canvas, seats[button], pile, progress)
        draw_pile(canvas, middle, view)
        for button, progress in canvas.moves.taking:
            draw_winnings(canvas, pile, seats[button], progress)
        _ruling(canvas, footer, view)
    for spot, seat in zip(spots, view.seats, strict=True):
        canvas.part(_seat, spot, seat)


def prepare_deck(canvas: Canvas, region: Region) -> Iterator[None]:
    """Cache the cards of a table in this region, one picture at each step."""
    _, _, middle, _, _ = _places(region)
    return prepare_pile(canvas, middle)


def _places(region: Region) -> tuple[Region, Region, Region, Region, Region]:
    """The regions for the header, the left seats, the pile, the right seats and the footer."""
    header, below = region.cut_top(8.5, 0.8)
    footer, below = below.cut_bottom(min(20, below.h * 0.22), 1.2)
    left, below = below.cut_left(33, 3)
    right, middle = below.cut_right(33, 2)
    return header, left, middle, right, footer


def _ruling(canvas: Canvas, region: Region, view: RatScrewView) -> None:
    banner = view.banner
    if view.highlight:
        spot, region = region.cut_right(region.w * 0.5, 1.2)
        canvas.part(draw_highlight, spot, view.highlight)
        banner = replace(banner, cards=()) if banner else None
    if banner:
        draw_banner(canvas, region, banner)


def _header(canvas: Canvas, region: Region, view: RatScrewView) -> None:
    if view.clock:
        taken = pill(canvas, region.place(30, 7, RIGHT), view.clock, PANEL, CREAM, RIGHT)
        _, region = region.cut_right(taken.w, 2)
    if view.before:
        canvas.text(region, view.before, 4.4, CREAM)
        return
    if view.caption:
        spot, region = region.cut_right(min(48, canvas.text_width(view.caption, 2.6)), 2)
        canvas.text(spot, view.caption, 2.6, MUTED, RIGHT)
    _turn(canvas, region, view.turn, view.flips_left)


def _time_up(canvas: Canvas, region: Region, turn: Wording, flips_left: int | None) -> None:
    canvas.panel(region, ALARM, 2)
    if not turn:
        canvas.text(region, Text("Time is up! Finish this pile"), 6.8, WHITE, CENTRE)
        return
    words = Text("Time is up! Last pile")
    spot, region = region.inset(2, 0).cut_right(canvas.text_width(words, 6), 2)
    canvas.text(spot, words, 6, WHITE, RIGHT)
    _turn(canvas, region, turn, flips_left)


def _turn(canvas: Canvas, region: Region, turn: Wording, flips_left: int | None) -> None:
    if flips_left is None:
        canvas.text(region, turn, 6.4)
        return
    flips = Plural("{count} flip left", "{count} flips left", flips_left)
    taken = canvas.text(region.cut_right(canvas.text_width(flips, 4.5) + 9.5)[1], turn, 6.4)
    _, rest = region.inset(0, 0.5).cut_left(taken.w, 2.5)
    pill(canvas, rest, flips, GOLD, INK, LEFT)


def _seat(canvas: Canvas, region: Region, seat: SeatView) -> None:
    without_figures = replace(
        seat, count=None if seat.count is None else 0, piles=0, wrong_slaps=0, races=0
    )
    canvas.kept_part(_plate, region, without_figures)
    ink, lesser, _ = _inks(seat)
    *_, figures = _seat_places(canvas, region, seat)
    if seat.count is None:
        _tally(canvas, figures, seat, ink, lesser)
    else:
        _count(canvas, figures, seat.count, ink, lesser, guessed=seat.guessed)


def _inks(seat: SeatView) -> tuple[Colour, Colour, Colour]:
    """The colours for the name and the count, for lesser words, and for the note."""
    if seat.out:
        return MUTED, MUTED, MUTED
    return (INK, SOFT_INK, SOFT_INK) if seat.due else (CREAM, MUTED, GOLD)


def _seat_places(
    canvas: Canvas, region: Region, seat: SeatView
) -> tuple[Region, Region, Region, Region]:
    """The regions for the player, their key, the note and the figures."""
    tall = region.h > _TALL
    region = region.inset(1.8, 1.8 if tall else 0.8)
    player, region = region.cut_top(min(7.2, region.h * 0.5))
    key = note = region.place(12, min(4.6, region.h), RIGHT, down=1 if tall else 0.5)
    if seat.slap_key:
        _, region = region.cut_right(
            min(key.w, cap_width(canvas, key_name(seat.slap_key), key.h)), 0.8
        )
    if seat.note and tall:
        note, region = region.cut_bottom(4.4)
    elif seat.note:
        share = 0.5 if seat.count is None else 0.68
        note, region = region.cut_right(
            min(region.w * share, canvas.text_width(seat.note, 3.2)), 0.8
        )
    return player, key, note, region


def _plate(canvas: Canvas, region: Region, seat: SeatView) -> None:
    """All of a seat but its figures, which change with every card."""
    if seat.out:
        canvas.panel(region, (*MUTED, 70), outline=0.25)
    else:
        canvas.panel(region, CREAM if seat.due else PANEL)
        canvas.panel(region, seat_colours(seat.badge.number)[0], outline=0.7 if seat.due else 0.3)
    ink, _, remark = _inks(seat)
    player, key, note, _ = _seat_places(canvas, region, seat)
    if seat.slap_key:
        key_cap(canvas, key, key_name(seat.slap_key), RIGHT)
    draw_badge(canvas, player, seat.badge, ink)
    canvas.text(note, seat.note, 3.2, remark, LEFT if region.h > _TALL else RIGHT)


def _count(
    canvas: Canvas, region: Region, count: int, ink: Colour, lesser: Colour, *, guessed: bool
) -> None:
    number = f"{count}?" if guessed else str(count)
    figure = canvas.text(region, number, min(11, region.h / LINE_HEIGHT), ink)
    word = region.cut_left(figure.w, 1)[1].place(region.w, figure.h * 0.7, LEFT, down=0.65)
    if word.w >= canvas.text_width(_CARDS.given(count=2), 2.8):
        canvas.text(word, _CARDS.given(count=count), 3.4, lesser)


def _tally(canvas: Canvas, region: Region, seat: SeatView, ink: Colour, lesser: Colour) -> None:
    won = Plural("{count} race won", "{count} races won", seat.races)
    if seat.piles is not None:
        won = Plural("{count} pile", "{count} piles", seat.piles)
    wrong = Plural("{count} wrong", "{count} wrong", seat.wrong_slaps)
    if region.h < 9 and region.w > 20:
        canvas.text(region, joined(" · ", (won, wrong)), 3.8, ink)
        return
    upper, lower = region.cut_top(region.h * (0.5 if region.h < 9 else 0.6))
    canvas.text(upper, won, min(6, upper.h / LINE_HEIGHT), ink)
    canvas.text(lower, wrong, 3.6, lesser)
