"""Regions in layout units. Every screen is at least 160 units by 90, whatever its pixels."""

from math import ceil
from typing import Final, NamedTuple

MIN_WIDTH: Final = 160
MIN_HEIGHT: Final = 90

# Alignment is the share of the spare room that goes before.
LEFT: Final = 0.0
CENTRE: Final = 0.5
RIGHT: Final = 1.0


class Region(NamedTuple):
    """A rectangle of the screen in layout units, which can be cut into smaller ones."""

    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    def inset(self, dx: float, dy: float | None = None) -> "Region":
        dy = dx if dy is None else dy
        return Region(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def moved(self, dx: float, dy: float) -> "Region":
        return Region(self.x + dx, self.y + dy, self.w, self.h)

    def place(self, w: float, h: float, across: float = CENTRE, down: float = CENTRE) -> "Region":
        """A region of this size inside, or as much of it as there is room for."""
        w, h = min(w, self.w), min(h, self.h)
        return Region(self.x + (self.w - w) * across, self.y + (self.h - h) * down, w, h)

    def fit(self, aspect: float, across: float = CENTRE, down: float = CENTRE) -> "Region":
        """The largest region inside that is `aspect` times as wide as it is high."""
        return self.place(self.h * aspect, self.w / aspect, across, down)

    # Each cut gives the piece, then the rest.

    def cut_top(self, size: float, gap: float = 0) -> tuple["Region", "Region"]:
        x, y, w, h = self
        return Region(x, y, w, size), Region(x, y + size + gap, w, h - size - gap)

    def cut_bottom(self, size: float, gap: float = 0) -> tuple["Region", "Region"]:
        x, y, w, h = self
        return Region(x, y + h - size, w, size), Region(x, y, w, h - size - gap)

    def cut_left(self, size: float, gap: float = 0) -> tuple["Region", "Region"]:
        x, y, w, h = self
        return Region(x, y, size, h), Region(x + size + gap, y, w - size - gap, h)

    def cut_right(self, size: float, gap: float = 0) -> tuple["Region", "Region"]:
        x, y, w, h = self
        return Region(x + w - size, y, size, h), Region(x, y, w - size - gap, h)

    def columns(self, count: int, gap: float = 0, most: float = 1000) -> list["Region"]:
        """Equal columns no wider than `most`, centred."""
        w = min(most, (self.w + gap) / max(count, 1) - gap)
        x = self.x + (self.w + gap - count * (w + gap)) / 2
        return [Region(x + i * (w + gap), self.y, w, self.h) for i in range(count)]

    def rows(
        self, count: int, gap: float = 0, most: float = 1000, down: float = CENTRE
    ) -> list["Region"]:
        """Equal rows no higher than `most`."""
        h = min(most, (self.h + gap) / max(count, 1) - gap)
        y = self.y + (self.h + gap - count * (h + gap)) * down
        return [Region(self.x, y + i * (h + gap), self.w, h) for i in range(count)]

    def grid(self, count: int, columns: int, gap: float = 0, most: float = 1000) -> list["Region"]:
        """Cells in reading order, no higher than `most`."""
        rows = self.rows(ceil(count / columns), gap, most)
        return [cell for row in rows for cell in row.columns(columns, gap)][:count]
