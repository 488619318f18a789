"""A ruling, large enough to read from across the room."""

from referee.messages.views import Banner
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import CENTRE, LEFT, RIGHT, Region
from referee.screen.drawing.theme import MUTED, PANEL, TONES
from referee.screen.drawing.widgets import card_row, cards_width, disc
from referee.text.wording import joined


def draw_banner(canvas: Canvas, region: Region, banner: Banner) -> None:
    if banner.faded:
        _faded(canvas, region, banner)
        return
    fill, ink, lesser = TONES[banner.tone]
    canvas.panel(region, fill, 2)
    region = region.inset(2.5, 0.8)
    if banner.badge:
        spot, region = region.cut_left(region.h * 0.85, 2.5)
        disc(canvas, spot, banner.badge.number)
    if banner.cards:
        spot, region = region.cut_right(min(46, cards_width(len(banner.cards), region.h - 1)), 2)
        card_row(canvas, spot, banner.cards, RIGHT)
    align = LEFT if banner.badge or banner.cards else CENTRE
    if banner.detail:
        detail, region = region.cut_bottom(region.h * 0.4)
        canvas.text(detail, banner.detail, 4.6, lesser, align)
    canvas.text(region, banner.headline, 7.4, ink, align)


def _faded(canvas: Canvas, region: Region, banner: Banner) -> None:
    """The ruling as one dim line, so that nobody takes an old ruling for a new one."""
    strip = region.place(region.w, 8, down=1)
    canvas.panel(strip, (*PANEL[:3], 90), 2)
    words = joined(", ", (banner.headline, banner.detail))
    canvas.text(strip.inset(2.5, 0.6), words, 4, MUTED, CENTRE)
