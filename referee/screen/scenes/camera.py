"""What the camera sees: its picture, the pile's area in it, and the indices that it reads."""

from typing import Final

from referee.messages.views import CameraView, TrialView
from referee.rules.card_words import card_label
from referee.rules.cards import Card
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.faces import ASPECT
from referee.screen.drawing.layout import CENTRE, LEFT, Region
from referee.screen.drawing.theme import ALARM, AMBER, GOLD, INK, MUTED, NAVY, PANEL, RAIL, WHITE
from referee.screen.drawing.widgets import ROUND, card_space, cards_width, paragraphs, pill
from referee.text.wording import Text, Wording

_SHADE: Final = (0, 0, 0, 130)
_MARK: Final = 5.2


def draw_camera(canvas: Canvas, region: Region, view: CameraView) -> None:
    if view.trial:
        row, region = region.cut_bottom(26, 2)
        canvas.part(_tried_cards, row, view.trial.cards, view.trial.wanted)
    side, picture = region.cut_right(70 if view.trial else 46, 3)
    if frame := canvas.frame(view.frame_us):
        picture = canvas.photo(picture, frame)
        _area(canvas, picture, view.area)
        _marks(canvas, picture, view.marks)
    else:
        canvas.panel(picture, RAIL)
        canvas.text(picture, Text("Waiting for the camera"), 5, MUTED, CENTRE)
    if view.trial:
        canvas.part(_trial, side, view.trial)
    elif view.teaching:
        canvas.part(_lesson, side, view.teaching, view.warnings)
    else:
        canvas.part(_advice, side, view.warnings, view.recording, view.pace, view.mat)


def _area(canvas: Canvas, picture: Region, area: tuple[float, float, float, float]) -> None:
    """Shade what the camera ignores."""
    whole = canvas.rect(picture)  # in whole pixels, or seams show between the four shades
    left, right = (round(whole.w * share) / canvas.unit for share in area[::2])
    top, bottom = (round(whole.h * share) / canvas.unit for share in area[1::2])
    rest = Region(*(pixels / canvas.unit for pixels in whole))
    below, rest = rest.cut_bottom(rest.h - bottom)
    above, rest = rest.cut_top(top)
    after, rest = rest.cut_right(rest.w - right)
    before, rest = rest.cut_left(left)
    for ignored in (above, below, before, after):
        canvas.panel(ignored, _SHADE, 0)
    canvas.panel(rest, GOLD, 0, outline=0.5)


def _marks(
    canvas: Canvas, picture: Region, marks: tuple[tuple[float, float, Card, bool], ...]
) -> None:
    """A ring on each index, and its name in the nearest clear place above or below."""
    rings = [
        Region(picture.x + picture.w * x - 2, picture.y + picture.h * y - 2, 4, 4)
        for x, y, _, _ in marks
    ]
    taken = [canvas.rect(ring) for ring in rings]
    for ring, (_, _, card, sure) in zip(rings, marks, strict=True):
        name = card_label(card)
        fill, text = (NAVY, name) if sure else (ALARM, Text("{card}?", card=name))
        canvas.panel(ring.inset(-0.25), WHITE, ROUND, outline=0.5)
        canvas.panel(ring, fill, ROUND, outline=0.5)
        width = min(24, canvas.text_width(text, _MARK * 0.6) + _MARK * 0.9)
        x = min(picture.right - width, max(picture.x, ring.x + (ring.w - width) / 2))
        for step in (-1, 1, -2, 2):
            spot = Region(x, ring.y - 0.6 + step * (_MARK + 0.3), width, _MARK)
            rect = canvas.rect(spot)
            if canvas.rect(picture).inflate(2, 2).contains(rect) and rect.collidelist(taken) < 0:
                pill(canvas, spot, text, fill, WHITE, CENTRE)
                taken.append(rect)
                break


def _trial(canvas: Canvas, region: Region, trial: TrialView) -> None:
    title, region = region.cut_top(11, 1)
    canvas.text(title, Text("Try the camera"), 8)
    count, region = region.cut_bottom(8, 1)
    seen = Text("Seen: {seen} of {wanted}", seen=len(trial.cards), wanted=trial.wanted)
    canvas.text(count, seen, 5.5, GOLD)
    paragraphs(canvas, region, trial.asks, 5.5)


def _tried_cards(
    canvas: Canvas, region: Region, cards: tuple[tuple[Card | None, bool], ...], wanted: int
) -> None:
    """The latest cards from left to right, and a space for each that is still to come."""
    cards = cards[-2 * wanted :]
    count = max(wanted, len(cards))
    marks, region = region.cut_bottom(_MARK, 0.5)
    row = region.fit(cards_width(count, 1))
    for place, spot in enumerate(row.columns(count, row.h * ASPECT * 0.08)):
        card, sure = cards[place] if place < len(cards) else (None, True)
        if card:
            canvas.card(spot, card)
        else:
            card_space(canvas, spot)
        if not sure:
            pill(canvas, Region(spot.x, marks.y, spot.w, marks.h), "?", GOLD, INK, CENTRE)


def _lesson(
    canvas: Canvas, region: Region, text: tuple[Wording, ...], refusals: tuple[Wording, ...]
) -> None:
    title, region = region.cut_top(11, 1)
    canvas.text(title, Text("Teach a card"), 7)
    for refusal in refusals:
        row, region = region.cut_bottom(18, 1)
        canvas.panel(row, AMBER)
        canvas.text(row.inset(1.5, 0.5), refusal, 4, INK)
    paragraphs(canvas, region, text, 4)


def _advice(
    canvas: Canvas,
    region: Region,
    warnings: tuple[Wording, ...],
    recording: bool,
    pace: tuple[Wording, ...],
    mat: bool,
) -> None:
    title, region = region.cut_top(11, 1)
    canvas.text(title, Text("Camera"), 8)
    if recording:
        mark, region = region.cut_bottom(7, 1.5)
        canvas.panel(mark, ALARM, ROUND)
        dot, words = mark.inset(2, 0).cut_left(3.4, 1.5)
        canvas.panel(dot.fit(1), WHITE, ROUND)
        canvas.text(words, Text("Recording games"), 4, WHITE, LEFT)
    if pace:
        lines = Text("The mat is in view") if mat else Text("No mat is in view"), *pace
        measures, region = region.cut_bottom(15, 1.5)
        for row, line in zip(measures.rows(3), lines, strict=False):
            canvas.text(row, line, 3.6, MUTED)
    if not warnings:
        verdict, region = region.cut_top(10, 2)
        canvas.panel(verdict, PANEL)
        canvas.text(verdict, Text("All is well"), 5, GOLD, CENTRE)
        paragraphs(canvas, region, (Text("Lay a card inside the frame to see it read."),), 3.8)
    for row, warning in zip(region.rows(len(warnings), 1, 18, down=0), warnings, strict=True):
        canvas.panel(row, AMBER)
        canvas.text(row.inset(1.5, 0.5), warning, 4, INK)
