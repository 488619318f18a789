"""A round's hands as they were keyed, in figures that can be checked from across the table."""

from referee.messages.views import HandsView, ShownHand
from referee.rules.ratatat.deck import HAND_SIZE
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import CENTRE, RIGHT, Region
from referee.screen.drawing.theme import CREAM, INK, MUTED, PANEL, TONES
from referee.screen.drawing.widgets import draw_badge


def draw_hands(canvas: Canvas, region: Region, view: HandsView) -> None:
    canvas.panel(region, PANEL)
    title, region = region.inset(1.2, 1).cut_top(6, 1)
    canvas.text(title, view.title, 4.2, MUTED, CENTRE)
    for row, hand in zip(region.rows(len(view.hands), 0.8, 13, 0), view.hands, strict=True):
        _hand(canvas, row, hand)


def _hand(canvas: Canvas, region: Region, hand: ShownHand) -> None:
    fill, ink, _ = TONES[hand.tone]
    canvas.panel(region, fill, 1.2)
    region = region.inset(1, 0).place(region.w, min(8.5, region.h * 0.84))
    total, region = region.cut_right(region.h * 1.05, 0.6)
    canvas.text(total, str(hand.points), region.h * 0.7, ink, RIGHT)
    if hand.cards:
        tiles, region = region.cut_right(min(region.w * 0.52, region.h * 3.4), 0.6)
        draw_tiles(canvas, tiles, hand.cards)
    draw_badge(canvas, region.place(region.w, min(6, region.h)), hand.badge, ink)


def draw_tiles(canvas: Canvas, region: Region, cards: tuple[int, ...]) -> None:
    for tile, card in zip(region.columns(HAND_SIZE, 0.5), cards, strict=False):
        canvas.panel(tile, CREAM, 0.8)
        canvas.panel(tile, INK, 0.8, outline=0.15)
        canvas.text(tile, str(card), tile.h * 0.72, INK, CENTRE)
