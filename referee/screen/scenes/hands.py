"""A round's hands as they are keyed, in figures that can be checked from across the table."""

from collections.abc import Sequence

from referee.messages.views import HandsView, ShownHand, Tone
from referee.rules.ratatat.deck import HAND_SIZE
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import CENTRE, RIGHT, Region
from referee.screen.drawing.theme import CREAM, FAINT, GOLD, INK, MUTED, PANEL, TONES, WHITE
from referee.screen.drawing.widgets import draw_badge


def draw_hands(canvas: Canvas, region: Region, view: HandsView) -> None:
    advice, region = region.cut_bottom(9, 0.6)
    for row, hand in zip(region.rows(len(view.hands), 0.7, 15, 0), view.hands, strict=True):
        canvas.part(_hand, row, hand)
    canvas.panel(advice, PANEL, 1.2)
    canvas.text(advice.inset(1.2, 0.2), view.title, 3.5, MUTED, CENTRE)


def _hand(canvas: Canvas, region: Region, hand: ShownHand) -> None:
    fill, ink, _ = TONES[hand.tone]
    if hand.marked and hand.tone is Tone.PLAIN:
        fill = (*WHITE, 60)
    canvas.panel(region, fill, 1.2)
    if hand.marked:
        canvas.panel(region, WHITE, 1.2, outline=0.6)
    region = region.inset(1.4, 0).place(region.w, min(10, region.h * 0.78))
    total, region = region.cut_right(region.h * 1.25, 0.6)
    if hand.cards is None and hand.marked:
        canvas.panel(total, GOLD, 0.8, outline=0.4)
    elif hand.cards is None and hand.points is None:
        canvas.panel(total, FAINT, 0.8, outline=0.25)
    if hand.points is not None:
        align = CENTRE if hand.cards is None else RIGHT
        canvas.text(total, str(hand.points), region.h * 0.78, ink, align)
    if hand.cards is not None:
        tiles, region = region.cut_right(min(region.w * 0.55, region.h * 3.9), 0.6)
        draw_tiles(canvas, tiles, hand.cards)
        for place, space in enumerate(_tiles(tiles)[len(hand.cards) :]):
            due = hand.marked and not place and hand.tone is Tone.PLAIN
            canvas.panel(space, GOLD if due else FAINT, 0.8, outline=0.4 if due else 0.25)
    draw_badge(canvas, region.place(region.w, min(7, region.h)), hand.badge, ink)


def _tiles(region: Region) -> list[Region]:
    return region.columns(HAND_SIZE, 0.5)


def draw_tiles(canvas: Canvas, region: Region, cards: Sequence[int | None]) -> None:
    for tile, card in zip(_tiles(region), cards, strict=False):
        canvas.panel(tile, CREAM, 0.8)
        canvas.panel(tile, INK, 0.8, outline=0.15)
        canvas.text(tile, str(card), tile.h * 0.78, INK, CENTRE)
