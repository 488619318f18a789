"""The camera's mat: a dark sheet with a circle for the pile, and a place for penalty cards.

It has no lettering, which the camera could take for a card's.
"""

from pathlib import Path
from typing import Final

import cv2
from reportlab.lib.pagesizes import A4, landscape
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from referee.vision import mat_layout

_PILE: Final = 92, 105  # millimetres from the page's lower left corner
_LINE_GREY, _MARKER_GREY = 0.25, 0.55  # both too dark to pass for a card's paper
_MARKER_CELLS: Final = 6  # across, with its border


def draw_mat(path: Path) -> None:
    page = Canvas(str(path), pagesize=landscape(A4), invariant=True)
    page.setTitle("referee mat")
    page.setViewerPreference("PrintScaling", "None")
    page.scale(mm, mm)
    page.setFont("Helvetica", 3)
    page.drawString(
        7,
        201.5,
        "Print at actual size on matt A4 or Letter paper. Cut off all the white, and tape it down. "
        "Play in the circle. A penalty card goes face up in the box.",
    )
    page.translate(*_PILE)
    page.scale(1, -1)  # the layout's y is downwards
    corner, opposite = mat_layout.SHEET
    page.rect(*_xy(corner), *_xy(opposite - corner), stroke=0, fill=1)
    page.setStrokeGray(_LINE_GREY)
    page.circle(0, 0, mat_layout.PILE_RADIUS)
    size = mat_layout.PLACE_SIZE
    page.roundRect(*_xy(mat_layout.PLACE - size / 2), *_xy(size), 4)
    for number, middle in enumerate(mat_layout.MARKERS):
        _draw_marker(page, number, middle)
    page.save()


def _draw_marker(page: Canvas, number: int, middle: complex) -> None:
    """An ArUco marker, light where it is usually dark. One path leaves no seams between cells."""
    codes = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    cells = cv2.aruco.generateImageMarker(codes, number, _MARKER_CELLS)
    side = mat_layout.MARKER_SIDE / _MARKER_CELLS
    corner = middle - mat_layout.MARKER_SIDE * (0.5 + 0.5j)
    shape = page.beginPath()
    for row, column in zip(*(cells == 0).nonzero(), strict=True):
        shape.rect(*_xy(corner + side * complex(column, row)), side, side)
    page.setFillGray(_MARKER_GREY)
    page.drawPath(shape, stroke=0, fill=1)


def _xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag
