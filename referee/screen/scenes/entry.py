"""A number, a name or a card being keyed."""

from math import ceil

from referee.messages.views import EntryView, Hint
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import CENTRE, LEFT, Region
from referee.screen.drawing.theme import ALARM, CREAM, GOLD, PANEL, WHITE
from referee.screen.drawing.widgets import (
    ROUND,
    card_row,
    draw_hint,
    heading,
    hint_width,
    text_field,
)
from referee.text.wording import Text, Wording


def draw_entry(canvas: Canvas, region: Region, view: EntryView) -> None:
    count: Wording = ""
    if view.progress:
        done, total = view.progress
        count = Text("{done} of {total}", done=done, total=total)
    region = heading(canvas, region.inset(4, 1), view.title, count)
    if view.progress:
        bar, region = region.cut_top(1.8, 1.5)
        _progress(canvas, bar, *view.progress)
    if view.legend:
        region = _legend(canvas, region, view.legend)
    if view.cards:
        picture, region = region.cut_left(min(region.w * 0.5, 16 + 36 * len(view.cards)), 4)
        card_row(canvas, picture.place(picture.w, 48), view.cards)

    # The error's room is always kept, so that nothing jumps when there is one.
    region = region.place(124, 48)
    prompt, region = region.cut_top(region.h * 0.34, 1)
    field, error = region.cut_top(region.h * 0.6, 1.5)
    if view.cards and not view.entry:  # the picture is the entry
        prompt = prompt._replace(y=prompt.y + error.h, h=field.bottom - prompt.y - error.h)
    else:
        text_field(canvas, field, view.entry)
    canvas.text(prompt, view.prompt, 6, CREAM, CENTRE)
    if view.error:
        error = error.place(canvas.text_width(view.error, 4.2) + 6, 10, down=0)
        canvas.panel(error, ALARM)
        canvas.text(error.inset(2, 0.2), view.error, 4.2, WHITE, CENTRE)


def _progress(canvas: Canvas, region: Region, done: int, of: int) -> None:
    canvas.panel(region, PANEL, ROUND)
    canvas.panel(region.place(region.w * done / max(of, 1), region.h, LEFT), GOLD, ROUND)


def _legend(canvas: Canvas, region: Region, legend: tuple[Hint, ...]) -> Region:
    """Draw the legend along the bottom, and return the rest of the region."""
    widest = max(hint_width(canvas, hint, 5.6) for hint in legend)
    rows = min(4, ceil(len(legend) / max(1, (region.w - 3) // (widest + 2))))
    columns = ceil(len(legend) / rows)
    panel, rest = region.cut_bottom(min(25, rows * 6.8 + 2), 1.5)
    canvas.panel(panel, PANEL)
    inside = panel.inset(2, 1.5).place(columns * (widest + 8), panel.h)
    for cell, hint in zip(inside.grid(len(legend), columns, 1.2, 5.6), legend, strict=True):
        draw_hint(canvas, cell.place(widest + 0.5, cell.h), hint)
    return rest
