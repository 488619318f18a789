"""The pile. Where a card lies depends only on its depth, so no pattern is ever given away."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from referee.messages.views import PileDoubt, RatScrewView
from referee.rules.cards import DECK, Card
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.faces import ASPECT, CORNER, INDEX_WIDTH
from referee.screen.drawing.layout import CENTRE, RIGHT, Region
from referee.screen.drawing.theme import CREAM, GOLD, INK, MUTED, PANEL
from referee.screen.drawing.widgets import card_row, card_space, pill
from referee.text.wording import Plural, Term, Text, Wording

_FANNED: Final = 5
_DROP: Final = 0.022  # card heights by which each card lies lower than the one on it
_SPREAD: Final = 1 + (_FANNED - 1) * INDEX_WIDTH
_RISE: Final = 1 + (_FANNED - 1) * _DROP
_FAN_ASPECT: Final = _SPREAD * ASPECT / _RISE
_SHADOW: Final = 0.9
_LIFT: Final = (2.6, -1.4)  # within the margins round the pile
_BOTTOM_WIDTH: Final = 14
_SLIP: Final = 1.8
_COVERED: Final = (226, 229, 226)  # only the top card is pure white


def pile_centre(region: Region, view: RatScrewView) -> tuple[float, float]:
    """The middle of the top card, or of its place."""
    _, cards, _, fan = _places(region)
    top = cards if view.top is None else _spot(fan, 0)
    return top.x + top.w / 2, top.y + top.h / 2


@lru_cache(maxsize=4)
def _places(region: Region) -> tuple[Region, Region, Region, Region]:
    """The regions for the labels and the cards, and within that for the bottom card and fan."""
    labels, cards = region.place(region.w, 62).cut_bottom(5.4)
    row = cards.place(_BOTTOM_WIDTH + 1.5 + cards.h * _FAN_ASPECT, cards.h)
    side, fan = row.cut_left(_BOTTOM_WIDTH, 1.5)
    fan = fan.fit(_FAN_ASPECT)
    return labels, cards, side._replace(y=fan.y, h=fan.h - _SHADOW), fan


def draw_pile(canvas: Canvas, region: Region, view: RatScrewView) -> None:
    labels, _, side, fan = _places(region)
    if view.top is None:
        canvas.part(_patterns, region, view.patterns)
        return
    _fan(canvas, fan, view.top[-_FANNED:])
    doubt = view.doubt or PileDoubt()
    bottom = view.bottom or doubt.guessed_bottom
    _bottom(canvas, side, bottom, bool(view.top), view.face_down, view.penalties)
    if view.doubt:
        _mark_doubts(canvas, fan, view.top[-_FANNED:], doubt.gaps)
    if bottom and doubt.bottom:
        spot = side.cut_bottom(side.w / ASPECT)[0]
        canvas.panel(spot, GOLD, spot.w * CORNER, outline=0.9)

    top = _spot(fan, 0)
    labels = labels._replace(y=fan.bottom)
    under_bottom = labels._replace(x=side.x, w=side.w)
    if doubt.bottom:
        canvas.text(under_bottom, Term("the pile's bottom card", "BOTTOM?"), 3.2, GOLD, CENTRE)
    else:
        canvas.text(under_bottom, Term("the pile's bottom card", "BOTTOM"), 3.2, CREAM, CENTRE)
    under_top = labels._replace(x=top.x, w=top.w)
    if view.lesson:
        pill(canvas, labels._replace(x=fan.x, w=fan.w), view.lesson, GOLD, INK, CENTRE)
    elif not view.top:
        canvas.text(under_top, Text("No pile"), 3.6, MUTED, CENTRE)
    else:
        canvas.text(under_top, Term("the pile's top card", "TOP"), 3.2, CREAM, CENTRE)
        under_fan = labels._replace(x=fan.x, w=top.x - fan.x)
        if doubt.gaps:
            canvas.text(under_fan, Text("A card may be missing"), 3.6, GOLD, CENTRE)
        elif view.doubt and None in view.top:
            canvas.text(under_fan, Text("A card is unread"), 3.6, GOLD, CENTRE)
        elif view.pile_size is not None and not doubt.size:
            size = Plural("{count} in the pile", "{count} in the pile", view.pile_size)
            canvas.text(under_fan, size, 3.6, MUTED, CENTRE)


def prepare_pile(canvas: Canvas, region: Region) -> Iterator[None]:
    """Cache every card and every depth of the fan, one picture at each step."""
    _, _, bottom, fan = _places(region)
    for depth in range(1, _FANNED + 1):
        _kept_blank_fan(canvas, fan, (True,) * depth)
        yield
    for card in DECK:
        yield from canvas.prepare_card(_spot(fan, 0), card)
        yield from canvas.prepare_card(bottom, card)


@lru_cache(maxsize=16)
def _spot(fan: Region, depth: int) -> Region:
    """Where the card lies that has `depth` cards on it."""
    inside = fan.inset(_SHADOW)
    width = min(inside.w / _SPREAD, inside.h / _RISE * ASPECT)
    top = inside.place(width, width / ASPECT, RIGHT, down=0)
    return top.moved(-depth * INDEX_WIDTH * top.w, depth * _DROP * top.h)


def _fan(canvas: Canvas, region: Region, cards: tuple[Card | None, ...]) -> None:
    from_top = cards[::-1]
    _kept_blank_fan(canvas, region, tuple(card is not None for card in from_top))
    for depth, card in enumerate(from_top):
        if depth == 0:
            canvas.card(_settling(_spot(region, 0), canvas.moves.settling), card)
        elif card:
            canvas.card_index(_spot(region, depth), card)


def _mark_doubts(
    canvas: Canvas, fan: Region, cards: tuple[Card | None, ...], gaps: tuple[int, ...]
) -> None:
    """A gold patch on each unread card's index, and a gold slip wherever one may be missing."""
    for depth, card in enumerate(reversed(cards)):
        if card is None:
            spot = _spot(fan, depth)
            index = spot._replace(w=spot.w * INDEX_WIDTH, h=spot.h / 3)
            canvas.panel(index.inset(_SLIP / 2), GOLD, _SLIP)
    for depth in gaps:
        spot = _spot(fan, max(0, depth - 1))
        x = spot.x - _SLIP / 2 if depth else spot.right - _SLIP
        canvas.panel(Region(x, spot.y, _SLIP, spot.h), GOLD, _SLIP / 2)


def _settling(spot: Region, progress: float | None) -> Region:
    """Where a landing card is. It comes from the side away from the fan, and covers no index."""
    lift = 0 if progress is None else (1 - progress) ** 2
    return spot.moved(_LIFT[0] * lift, _LIFT[1] * lift)


def _kept_blank_fan(canvas: Canvas, region: Region, face_up: tuple[bool, ...]) -> None:
    """The fan with nothing printed on it. It is cached, as covered cards differ only by index."""
    top, deepest = _spot(region, 0), _spot(region, max(0, len(face_up) - 1))
    taken = Region(deepest.x, top.y, top.right - deepest.x, deepest.bottom - top.y).inset(-_SHADOW)
    canvas.kept_part(_blank_fan, taken, region, face_up)


def _blank_fan(canvas: Canvas, _taken: Region, region: Region, face_up: tuple[bool, ...]) -> None:
    if not face_up:
        card_space(canvas, _spot(region, 0))
    for depth in reversed(range(len(face_up))):
        spot = _spot(region, depth)
        canvas.shadow(spot, spot.w * CORNER, 0.9 * _SHADOW)
        if depth and face_up[depth]:
            canvas.panel(spot, _COVERED, spot.w * CORNER)
        elif depth:
            canvas.card(spot, None)


def _bottom(
    canvas: Canvas,
    region: Region,
    card: Card | None,
    any_cards: bool,
    face_down: int,
    penalties: int,
) -> None:
    spot, above = region.cut_bottom(region.w / ASPECT, 0.5)
    for count, what in (
        (penalties, Plural("+{count} penalty", "+{count} penalty", penalties)),
        (face_down, Plural("+{count} face down", "+{count} face down", face_down)),
    ):
        if count:
            label, above = above.cut_bottom(7)
            canvas.text(label, what, 2.8, MUTED, CENTRE)
    if card:
        canvas.card(spot, card)
    else:
        card_space(canvas, spot, "?" if any_cards else "")


def _patterns(
    canvas: Canvas, region: Region, patterns: tuple[tuple[Wording, tuple[Card | None, ...]], ...]
) -> None:
    """What may be slapped, in the place of a pile that the box cannot see."""
    title, region = region.cut_top(6, 0.6)
    canvas.text(
        title, Term("above a list of patterns", "Slap on") if patterns else "", 4.4, MUTED, CENTRE
    )
    across = 1 if len(patterns) <= 4 else 2
    cells = region.grid(len(patterns), across, 0.8, 18)
    for cell, (name, cards) in zip(cells, patterns, strict=True):
        canvas.panel(cell, PANEL, 1.2)
        picture, label = cell.inset(1.6, cell.h * 0.08).cut_right(cell.w * 0.5, 1)
        canvas.text(label, name, min(5.6, cell.h * 0.5), CREAM)
        card_row(canvas, picture, cards, RIGHT)
