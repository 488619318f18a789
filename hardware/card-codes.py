"""Draw card-codes.pdf, a QR label for each card. Needs the dev extra.

Usage: python hardware/card-codes.py [OUTPUT.pdf]
"""

import sys
from pathlib import Path

from reportlab.graphics.barcode.qr import QrCodeWidget
from reportlab.graphics.shapes import Drawing
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from referee.rules.cards import JOKER, RANKS, Card, Suit

COLUMNS = 7
WIDTH, HEIGHT = 25 * mm, 27 * mm
CODE = (21 + 2 * 4) * 0.8 * mm  # the smallest QR code and its blank border, at 0.8 mm a dot
# All the ink is far enough from the edges to land on Letter paper too, however it is aligned.
LEFT, TOP = (A4[0] - COLUMNS * WIDTH) / 2, A4[1] - 48 * mm


def draw_label(page: Canvas, name: str, x: float, y: float) -> None:
    page.rect(x, y, WIDTH, HEIGHT)
    code = QrCodeWidget(name, barLevel="H", barBorder=4, barWidth=CODE, barHeight=CODE)
    Drawing(CODE, CODE, code).drawOn(page, x + (WIDTH - CODE) / 2, y + HEIGHT - CODE)
    page.setFont("Helvetica-Bold", 10)
    page.drawCentredString(x + WIDTH / 2, y + 1.3 * mm, name)


def draw_heading(page: Canvas) -> None:
    page.setFont("Helvetica-Bold", 13)
    page.drawString(LEFT, TOP + 15 * mm, "referee card codes")
    page.setFont("Helvetica", 9)
    page.drawString(
        LEFT,
        TOP + 10 * mm,
        "Print at actual size on matt paper, A4 or Letter. Cut on the grey lines. "
        "Stick each code on the face of its card.",
    )
    page.rect(LEFT, TOP + 5 * mm, 100 * mm, 1 * mm, stroke=0, fill=1)
    page.drawString(LEFT + 103 * mm, TOP + 4.5 * mm, "This bar is 100 mm (3.94 in) long.")


def draw_sheet(path: Path) -> None:
    page = Canvas(str(path), pagesize=A4, invariant=True)
    page.setTitle("referee card codes")
    page.setViewerPreference("PrintScaling", "None")
    page.setStrokeGray(0.75)
    page.setLineWidth(0.3)
    draw_heading(page)
    for block, suit in enumerate(Suit):  # two rows a suit, which leaves room for the jokers
        cards = [Card(rank, suit) for rank in RANKS]
        if block >= 2:
            cards.append(JOKER)
        for place, card in enumerate(cards):
            row, column = divmod(place, COLUMNS)
            draw_label(page, str(card), LEFT + column * WIDTH, TOP - (2 * block + row + 1) * HEIGHT)
    page.save()


if __name__ == "__main__":
    draw_sheet(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_suffix(".pdf"))
