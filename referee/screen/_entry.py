"""A number, a name or a card being keyed."""

from math import ceil

from referee.screen._canvas import Canvas
from referee.screen._layout import CENTRE, LEFT, Box
from referee.screen._theme import ALARM, CREAM, GOLD, PANEL, WHITE
from referee.screen._widgets import ROUND, card_row, draw_hint, heading, hint_width, text_field
from referee.table._views import EntryView, Hint


def draw_entry(canvas: Canvas, box: Box, view: EntryView) -> None:
    count = "{} of {}".format(*view.progress) if view.progress else ""
    box = heading(canvas, box.inset(4, 1), view.title, count)
    if view.progress:
        bar, box = box.cut_top(1.8, 1.5)
        _progress(canvas, bar, *view.progress)
    if view.legend:
        box = _legend(canvas, box, view.legend)
    if view.cards:
        picture, box = box.cut_left(min(box.w * 0.5, 16 + 36 * len(view.cards)), 4)
        card_row(canvas, picture.place(picture.w, 48), view.cards)

    # The error's room is always kept, so that nothing jumps when there is one.
    box = box.place(124, 48)
    prompt, box = box.cut_top(box.h * 0.34, 1)
    field, error = box.cut_top(box.h * 0.6, 1.5)
    if view.cards and not view.entry:  # the picture is the entry
        prompt = prompt._replace(y=prompt.y + error.h, h=field.bottom - prompt.y - error.h)
    else:
        text_field(canvas, field, view.entry)
    canvas.text(prompt, view.prompt, 6, CREAM, CENTRE)
    if view.error:
        error = error.place(canvas.text_width(view.error, 4.2) + 6, 10, down=0)
        canvas.panel(error, ALARM)
        canvas.text(error.inset(2, 0.2), view.error, 4.2, WHITE, CENTRE)


def _progress(canvas: Canvas, box: Box, done: int, of: int) -> None:
    canvas.panel(box, PANEL, ROUND)
    canvas.panel(box.place(box.w * done / max(of, 1), box.h, LEFT), GOLD, ROUND)


def _legend(canvas: Canvas, box: Box, legend: tuple[Hint, ...]) -> Box:
    """Along the bottom. Returns the rest of the box."""
    widest = max(hint_width(canvas, hint, 5.6) for hint in legend)
    rows = min(4, ceil(len(legend) / max(1, (box.w - 3) // (widest + 2))))
    columns = ceil(len(legend) / rows)
    panel, rest = box.cut_bottom(min(25, rows * 6.8 + 2), 1.5)
    canvas.panel(panel, PANEL)
    inside = panel.inset(2, 1.5).place(columns * (widest + 8), panel.h)
    for cell, hint in zip(inside.grid(len(legend), columns, 1.2, 5.6), legend, strict=True):
        draw_hint(canvas, cell.place(widest + 0.5, cell.h), hint)
    return rest
