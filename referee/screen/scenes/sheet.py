"""The score sheet: paper, with a column for each player and a row for each round."""

from typing import Final

from referee.messages.views import Column, Score, SheetRow, SheetView
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import CENTRE, Region
from referee.screen.drawing.theme import CREAM, GOLD, INK, NAVY, RED, SOFT_INK, WHITE, Colour
from referee.screen.drawing.widgets import ROUND, disc, heading
from referee.screen.scenes.graph import draw_graph
from referee.text.wording import Term, Text, Wording

_FEWEST_LINES: Final = 5  # a short game is written larger
_STRIPE: Final = (238, 231, 212)
_FADED: Final = (128, 128, 122)
_DEALT: Final = Term("one letter that marks who dealt", "D"), NAVY
_CALLED: Final = Term("one letter that marks who called", "C"), RED
_MISSED: Final = Term("one letter that marks who missed a round", "M"), SOFT_INK


def draw_whole_sheet(canvas: Canvas, region: Region, view: SheetView) -> None:
    region = heading(canvas, region, view.title, view.aside)
    paper, graph = region.cut_left(sheet_width(region, view), 2)
    canvas.part(draw_sheet, paper, view.columns, view.rows)
    canvas.part(draw_graph, graph, view.columns, view.limit)


def sheet_width(region: Region, view: SheetView) -> float:
    return region.w * (0.55 if len(view.columns) <= 4 else 0.64)


def draw_sheet(
    canvas: Canvas, region: Region, columns: tuple[Column, ...], rows: tuple[SheetRow, ...]
) -> None:
    canvas.panel(region, CREAM)
    key, region = region.inset(1, 0.6).cut_bottom(3.4, 0.3)
    head, region = region.cut_top(13.4, 0.4)
    foot, region = region.cut_bottom(8.4, 0.4)
    _key(canvas, key, missed=any(score and score.missed for row in rows for score in row.scores))
    for cell, column in zip(_cells(head, len(columns))[1], columns, strict=True):
        _player(canvas, cell, column)
    canvas.panel(Region(head.x, head.bottom, head.w, 0.3), INK, 0)
    if any(column.start for column in columns):
        line, region = region.cut_top(region.h / (max(_FEWEST_LINES, len(rows)) + 1))
        _starts(canvas, line, columns)
    for index, line in enumerate(region.rows(max(_FEWEST_LINES, len(rows)))):
        if index % 2:
            canvas.panel(line, _STRIPE, 0)
        if index < len(rows):
            _row(canvas, line, rows[index])
    canvas.panel(foot, NAVY, 1.2)
    label, cells = _cells(foot, len(columns))
    canvas.text(label, "=", 5, CREAM, CENTRE)
    for cell, column in zip(cells, columns, strict=True):
        if column.leads:
            canvas.panel(cell.inset(0.3, 0.6), GOLD, 1)
        ink = INK if column.leads else (150, 160, 184) if column.gone else WHITE
        canvas.text(cell.inset(0.6, 0), str(column.total), 6.2, ink, CENTRE)


def _cells(line: Region, count: int) -> tuple[Region, list[Region]]:
    label, rest = line.cut_left(7)
    return label, rest.columns(count)


def _player(canvas: Canvas, region: Region, column: Column) -> None:
    top, region = region.inset(0.3, 0).cut_top(5.2)
    name, role = region.cut_top(4.8)
    spot = top.inset(0, 0.1).fit(1)
    disc(canvas, spot, column.badge.number)
    if column.leads:
        side = min(4.4, top.right - spot.right)
        canvas.icon(Region(spot.right + 0.2, spot.y, side, spot.h), "crown")
    canvas.text(name, column.badge.name, 3.7, _FADED if column.gone else INK, CENTRE)
    if column.role:
        role = role.place(canvas.text_width(column.role, 2.5) + 2.4, 3.3, down=0)
        canvas.panel(role, SOFT_INK if column.gone else NAVY, ROUND)
        canvas.text(role, column.role, 2.5, WHITE, CENTRE)


def _starts(canvas: Canvas, region: Region, columns: tuple[Column, ...]) -> None:
    """The line of latecomers' first totals."""
    canvas.panel(region, _STRIPE, 0)
    label, cells = _cells(region, len(columns))
    canvas.text(
        label.moved(0.4, 0), Term("a latecomer's first total", "start"), 2.6, SOFT_INK, CENTRE
    )
    for cell, column in zip(cells, columns, strict=True):
        if column.start:
            canvas.text(cell, str(column.start), 6, SOFT_INK, CENTRE)


def _row(canvas: Canvas, region: Region, row: SheetRow) -> None:
    label, cells = _cells(region, len(row.scores))
    canvas.text(label, str(row.number), 3.2, SOFT_INK, CENTRE)
    for index, (cell, score) in enumerate(zip(cells, row.scores, strict=True)):
        if score:
            _score(canvas, cell, score, _FADED if row.void else NAVY if row.open else INK)
        elif not row.open:
            canvas.text(cell, "–", 3.2, _FADED, CENTRE)
        if index == row.cursor:
            canvas.panel(cell.inset(0.3, 0), RED, 1, outline=0.4)
    if row.void:
        canvas.panel(region.place(region.w - 1, 0.3), RED, 0)


def _score(canvas: Canvas, region: Region, score: Score, ink: Colour) -> None:
    figure = region.place(min(region.h * 1.4, region.w * 0.54), region.h)
    if score.won:
        canvas.panel(figure.inset(0, 0.25), GOLD, 1.2)
    canvas.text(figure, str(score.points), 6, ink, CENTRE)
    side = min(3.2, (region.w - figure.w) / 2 - 0.1)
    if score.dealt:
        _mark(canvas, Region(figure.x - side, region.y, side, region.h), *_DEALT)
    if score.called or score.missed:
        _mark(
            canvas,
            Region(figure.right, region.y, side, region.h),
            *(_MISSED if score.missed else _CALLED),
        )


def _mark(canvas: Canvas, region: Region, letter: Wording, colour: Colour) -> None:
    region = region.fit(1)
    canvas.panel(region, colour, ROUND)
    canvas.text(region, letter, region.h * 0.76, WHITE, CENTRE)


def _key(canvas: Canvas, region: Region, *, missed: bool) -> None:
    marks: dict[Text, tuple[Wording, Colour]] = {
        Text("lowest hand"): ("", GOLD),
        Term("this player dealt the round", "dealt"): _DEALT,
        Term("this player called the round", "called"): _CALLED,
    }
    if missed:
        marks[Term("this player missed the round", "missed")] = _MISSED
    for cell, (meaning, mark) in zip(region.columns(len(marks), 0, 21), marks.items(), strict=True):
        spot, cell = cell.place(canvas.text_width(meaning, 2.5) + 3.8, cell.h).cut_left(2.9, 0.7)
        _mark(canvas, spot, *mark)
        canvas.text(cell, meaning, 2.5, SOFT_INK)
