"""Figures in rows and columns."""

from typing import Final

from referee.messages.views import ListView, Row
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import LEFT, RIGHT, Region
from referee.screen.drawing.theme import MUTED, TONES
from referee.screen.drawing.widgets import draw_badge, heading, paragraphs
from referee.text.wording import Wording

_TITLES: Final = 7.8  # high enough for a column's title to take two lines
_TITLE_SIZE: Final = 2.9
_PADDING: Final = 2
_GAP: Final = 2.5
_WIDEST: Final = 90  # so that one long cell cannot squeeze the other columns away


def draw_list(canvas: Canvas, region: Region, view: ListView) -> None:
    region = heading(canvas, region.inset(2, 0), view.title, view.page)
    if not view.rows:
        paragraphs(canvas, region.inset(0, 1), view.text, 6)
        return
    count = max(len(view.columns), *(len(row.cells) for row in view.rows))
    cells = [_padded(row.cells, count) for row in view.rows]
    titles = _padded(view.columns, count)
    aligns = [LEFT if index in (0, *view.word_columns) else RIGHT for index in range(count)]
    top, region = (
        region.moved(0, -2)._replace(h=region.h + 2).cut_top(_TITLES if any(titles) else 2)
    )
    text_height = 4.8 * len(view.text) + 1 if view.text else 0
    room, _ = region.cut_top(region.h - text_height)
    rows = room.rows(len(view.rows), 0.6, 10.5, down=0)
    size, widths = _measure(canvas, rows[0], titles, view.rows)

    for spot, title, align in zip(_cells(top, widths), titles, aligns, strict=True):
        first, *rest = canvas.wrap(title, _TITLE_SIZE, spot.w) or [""]
        upper, lower = spot.rows(2)
        canvas.text(upper if rest else lower, first, _TITLE_SIZE, MUTED, align)
        canvas.text(lower, " ".join(rest), _TITLE_SIZE, MUTED, align)
    for spot, row, texts in zip(rows, view.rows, cells, strict=True):
        fill, ink, _ = TONES[row.tone]
        canvas.panel(spot, fill, 1.2)
        spots = _cells(spot, widths)
        for cell, text, align in zip(spots, texts, aligns, strict=True):
            if row.badge and cell is spots[0]:
                draw_badge(canvas, cell.place(cell.w, size / 0.7), row.badge, ink)
            else:
                canvas.text(cell, text, size, ink, align)
    _, below = region.cut_top(rows[-1].bottom - region.y, 1)
    for spot, line in zip(below.rows(len(view.text), 0, 7, down=0), view.text, strict=True):
        canvas.text(spot, line, 4)


def _padded(cells: tuple[Wording, ...], count: int) -> tuple[Wording, ...]:
    return cells + ("",) * (count - len(cells))


def _measure(
    canvas: Canvas, region: Region, titles: tuple[Wording, ...], rows: tuple[Row, ...]
) -> tuple[float, list[float]]:
    """One type size for every cell, and the columns' widths, for rows the size of `region`."""
    room = region.w - 2 * _PADDING - _GAP * (len(titles) - 1)
    size = min(5.2, region.h * 0.64)
    while True:
        widths = [canvas.widest_word(title, _TITLE_SIZE) for title in titles]
        for row in rows:
            wanted = [canvas.text_width(cell, size) for cell in row.cells]
            if row.badge:
                wanted[:1] = [canvas.text_width(row.badge.name, size) + 1.8 * size]
            for index, width in enumerate(wanted):
                widths[index] = max(widths[index], width)
        widths = [min(width + 0.3, _WIDEST) for width in widths]
        if sum(widths) <= room or size < 3.2:
            break
        size *= 0.92
    if sum(widths) > room:
        return size, [width * room / sum(widths) for width in widths]
    return size, [width + (room - sum(widths)) / len(widths) for width in widths]


def _cells(row: Region, widths: list[float]) -> list[Region]:
    cells, rest = [], row.inset(_PADDING, 0)
    for width in widths:
        cell, rest = rest.cut_left(width, _GAP)
        cells.append(cell)
    return cells
