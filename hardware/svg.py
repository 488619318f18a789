"""A sheet to draw wiring on, with the few symbols that it needs."""

from typing import Final
from xml.sax.saxutils import escape

Point = tuple[int, int]

INK: Final = "#1c1c1c"
GREY: Final = "#666666"
RED: Final = "#c62828"  # 5 V
ORANGE: Final = "#b85c00"  # 3.3 V
BLUE: Final = "#1558b0"
GREEN: Final = "#1b7a3a"
PURPLE: Final = "#7436a8"
TEAL: Final = "#00747a"
WHITE: Final = "#ffffff"
PALE: Final = "#f0efe9"


class Sheet:
    def __init__(self, title: str, width: int, height: int) -> None:
        self._height = height
        self._parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">',
            f"<title>{escape(title)}</title>",
            f'<rect width="{width}" height="{height}" fill="{WHITE}"/>',
        ]
        self.text(24, 32, title, size=22, bold=True)

    def __str__(self) -> str:
        return "\n".join([*self._parts, "</svg>\n"])

    def text(
        self,
        x: int,
        y: int,
        words: str,
        anchor: str = "start",
        colour: str = INK,
        size: int = 15,
        bold: bool = False,
    ) -> None:
        """`y` is the middle of the line."""
        weight = ' font-weight="bold"' if bold else ""
        self._parts.append(
            f'<text x="{x}" y="{y + size // 3}" text-anchor="{anchor}" fill="{colour}" '
            f'font-size="{size}"{weight}>{escape(words)}</text>'
        )

    def notes(self, *lines: str) -> None:
        for place, line in enumerate(reversed(lines), 1):
            self.text(24, self._height - 4 - 22 * place, line)

    def box(
        self, x: int, y: int, width: int, height: int, fill: str = PALE, edge: str = INK
    ) -> None:
        self._parts.append(
            f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="4" fill="{fill}" '
            f'stroke="{edge}" stroke-width="2"/>'
        )

    def circle(self, x: int, y: int, radius: int, fill: str, edge: str = INK) -> None:
        self._parts.append(
            f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{edge}" '
            'stroke-width="2"/>'
        )

    def wire(self, colour: str, *points: Point) -> None:
        path = " ".join(f"{x},{y}" for x, y in points)
        self._parts.append(
            f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="3" '
            'stroke-linejoin="round"/>'
        )

    def joint(self, x: int, y: int, colour: str) -> None:
        self.circle(x, y, 5, colour, colour)

    # Parts are centred on a wire that is already drawn, and hide the piece under them.

    def resistor(self, x: int, y: int, value: str, upright: bool = False) -> None:
        if upright:
            self.box(x - 9, y - 22, 18, 44, "#ecd9b0")
            self.text(x + 18, y, value)
        else:
            self.box(x - 22, y - 9, 44, 18, "#ecd9b0")
            self.text(x, y - 23, value, "middle")

    def capacitor(self, x: int, y: int, value: str) -> None:
        self.box(x - 5, y - 4, 10, 8, WHITE, WHITE)
        for plate in y - 6, y + 6:
            self.wire(INK, (x - 16, plate), (x + 16, plate))
        self.text(x + 24, y, value)

    def switch(self, x: int, y: int, upper: str = "", lower: str = "") -> None:
        self.box(x - 5, y - 18, 10, 36, WHITE, WHITE)
        self.wire(INK, (x + 13, y - 22), (x + 13, y + 22))
        self.wire(INK, (x + 13, y), (x + 28, y))
        self.wire(INK, (x + 28, y - 8), (x + 28, y + 8))
        for contact, name in (y - 18, upper), (y + 18, lower):
            self.circle(x, contact, 4, WHITE)
            if name:
                self.text(x - 12, contact, name, "end", size=13)
