"""The keypad overlay: a frame that says what the keys do, and labels to stick on them."""

from pathlib import Path
from typing import Final

from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from referee.messages.keys import KEYPAD_ROWS, NO, YES, KeyDevice
from referee.text.language import english

# In millimetres. The window fits the common 69 × 77 mm membrane keypad.
_WINDOW_WIDTH, _WINDOW_HEIGHT = 70, 78
_LEFT, _BOTTOM = 45, 158
_LABEL: Final = 12
_RANKS: Final = {"A": "Ace", "B": "Jack", "C": "Queen", "D": "King", "1": "Ace", "0": "Ten"}
_MEANINGS: Final = {**_RANKS, NO: "No", YES: "Yes"}


def draw_overlay(path: Path) -> None:
    page = Canvas(str(path), pagesize=A4, invariant=True)
    page.setTitle("referee keypad overlay")
    page.setViewerPreference("PrintScaling", "None")
    _begin_page(page)
    _draw_frame(page, KeyDevice.KEYPAD)
    _write(page, 20, 112, "Labels for the keypad", 4, bold=True)
    _draw_labels(page, 20, KeyDevice.KEYPAD)
    _write(page, 110, 112, "Labels for a USB numpad", 4, bold=True)
    _draw_labels(page, 110, KeyDevice.NUMPAD)
    page.showPage()
    _begin_page(page)
    _draw_frame(page, KeyDevice.SMALL_KEYPAD)
    _write(page, 20, 112, "This frame is for a 3×4 keypad.", 4, bold=True)
    page.save()


def _begin_page(page: Canvas) -> None:
    page.scale(mm, mm)
    page.setLineWidth(0.2)
    page.setStrokeGray(0.5)
    _write(page, 20, 266, "Print at actual size, on A4 or Letter. Cut on the grey lines.", 3.5)
    page.rect(20, 260, 100, 1, stroke=0, fill=1)
    _write(page, 123, 259.5, "This bar is 100 mm (3.94 in) long.", 3.5)


def _write(
    page: Canvas, x: float, y: float, text: str, size: float, bold: bool = False, mid: bool = False
) -> None:
    page.setFont("Helvetica-Bold" if bold else "Helvetica", size)
    (page.drawCentredString if mid else page.drawString)(x, y, text)


def _draw_frame(page: Canvas, device: KeyDevice) -> None:
    right, top = _LEFT + _WINDOW_WIDTH, _BOTTOM + _WINDOW_HEIGHT
    middle = (_LEFT + right) / 2
    page.rect(20, _BOTTOM - 30, 130, _WINDOW_HEIGHT + 46)
    page.rect(_LEFT, _BOTTOM, _WINDOW_WIDTH, _WINDOW_HEIGHT)
    small = device is KeyDevice.SMALL_KEYPAD
    heading = "For A to D, hold * and press 1 to 4" if small else "One key for each card"
    _write(page, middle, top + 6, heading, 6, bold=True, mid=True)
    _write(page, middle, _BOTTOM + 40, "Cut this window out.", 3.5, mid=True)
    for row, keys in enumerate(KEYPAD_ROWS):
        words = f"{english(device.label(keys[3]))}  {_RANKS[keys[3]]}"
        _write(page, right + 3, top - 15 - 17 * row, words, 5 if small else 6, bold=True)
    _write(page, 24, top - 15, f"1  {_RANKS['1']}", 6, bold=True)
    for column, uses in enumerate((("erase", "undo"), (), ("confirm", "menu"))):
        key, x = KEYPAD_ROWS[3][column], _LEFT + (14 + 21 * column if small else 9 + 17.5 * column)
        _write(page, x, _BOTTOM - 7, key, 6, bold=True, mid=True)
        _write(page, x, _BOTTOM - 14, _MEANINGS[key], 6, bold=True, mid=True)
        for line, use in enumerate(uses):
            _write(page, x, _BOTTOM - 20 - 5 * line, use, 4, mid=True)


def _draw_labels(page: Canvas, left: float, device: KeyDevice) -> None:
    for row, keys in enumerate(KEYPAD_ROWS):
        for column, key in enumerate(keys):
            x, y = left + (_LABEL + 3) * column, 95 - (_LABEL + 3) * row
            page.rect(x, y, _LABEL, _LABEL)
            name, centre = english(device.label(key)), x + _LABEL / 2
            size = 6.5 if len(name) == 1 else 4
            _write(page, centre, y + (5.5 if key in _MEANINGS else 3.7), name, size, True, True)
            _write(page, centre, y + 1.5, _MEANINGS.get(key, ""), 3.2, mid=True)
