"""Tables for a terminal."""

from collections.abc import Sequence

import wcwidth

from referee.text.language import english
from referee.text.wording import Wording


def print_columns(rows: Sequence[Sequence[Wording]]) -> None:
    table = [[english(cell) for cell in row] for row in rows]
    widths = [max(map(wcwidth.width, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = (wcwidth.ljust(cell, width) for cell, width in zip(row, widths, strict=True))
        print("  ".join(cells).rstrip())
