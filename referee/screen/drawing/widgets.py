"""The pieces that scenes share: key caps, badges, headings, paragraphs and rows of cards."""

import re
from collections.abc import Sequence
from typing import Final

from referee.messages.keys import NO
from referee.messages.views import Badge, Face, Hint
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.faces import ASPECT, CORNER
from referee.screen.drawing.layout import CENTRE, LEFT, RIGHT, Region
from referee.screen.drawing.theme import (
    ALARM,
    CREAM,
    FAINT,
    GOLD,
    INK,
    MUTED,
    PANEL,
    Colour,
    seat_colours,
)
from referee.screen.drawing.typesetting import LINE_HEIGHT
from referee.text.wording import Term, Wording, joined

ROUND: Final = 100  # a radius that makes a pill or a disc
_CAP_SIDE: Final = (150, 148, 138)
_CAP_TEXT: Final = 0.6  # of the cap's height
# By pygame's names. Any other key is labelled with that name, such as Q or F1.
_KEY_NAMES: Final = {
    "space": Term("a key on a keyboard", "Space"),
    "tab": Term("a key on a keyboard", "Tab"),
    "left shift": Term("a key on a keyboard", "L Shift"),
    "right shift": Term("a key on a keyboard", "R Shift"),
    "left ctrl": Term("a key on a keyboard", "L Ctrl"),
    "right ctrl": Term("a key on a keyboard", "R Ctrl"),
    "left alt": Term("a key on a keyboard", "L Alt"),
    "right alt": Term("a key on a keyboard", "R Alt"),
    "up": Term("an arrow key", "Up"),
    "down": Term("an arrow key", "Down"),
    "left": Term("an arrow key", "Left"),
    "right": Term("an arrow key", "Right"),
    "pad": Term("a game pad that stands in for a button", "Pad"),
}


def cap_width(canvas: Canvas, label: Wording, height: float) -> float:
    return max(height, canvas.text_width(label, height * _CAP_TEXT) + height * 0.45)


def key_cap(canvas: Canvas, region: Region, label: Wording, align: float = LEFT) -> Region:
    """A key with `label` printed on it, as high as the region. Returns the room it took."""
    cap = region.place(cap_width(canvas, label, region.h), region.h, align)
    top, _ = cap.cut_top(cap.h * 0.9)
    canvas.panel(cap, _CAP_SIDE, cap.h * 0.2)
    canvas.panel(top, CREAM, cap.h * 0.2)
    canvas.panel(cap, _CAP_SIDE, cap.h * 0.2, outline=0.15)
    if label == NO:  # the font's asterisk is a small, raised one
        canvas.icon(top.inset(cap.h * 0.18), "asterisk")
    else:
        canvas.text(top, label, cap.h * _CAP_TEXT, INK, CENTRE)
    return cap


def key_name(name: str) -> Wording:
    """The label of a keyboard's key, from pygame's name for it."""
    return _KEY_NAMES.get(name) or re.sub(r"^(L|R)(eft|ight) ", r"\1 ", name.title())


def key_labels(canvas: Canvas, keys: str) -> list[Wording]:
    """The labels of keys such as "# 0-9 A-C", on the device in use."""
    device = canvas.device
    labels: list[Wording] = []
    for word in keys.split():
        if not re.fullmatch(r"\w[-–]\w", word):
            labels.append(device.label(word))
            continue
        span = [chr(code) for code in range(ord(word[0]), ord(word[2]) + 1)]
        if any(map(device.has_own_label, span)):
            labels += map(device.label, span)
        else:
            labels.append(f"{word[0]}–{word[2]}")
    return labels


def hint_width(canvas: Canvas, hint: Hint, height: float) -> float:
    labels = key_labels(canvas, hint.keys)
    caps = sum(cap_width(canvas, label, height) for label in labels)
    gaps = (len(labels) + 1) * height * 0.14
    return caps + gaps + canvas.text_width(hint.does, height * 0.66)


def draw_hint(canvas: Canvas, region: Region, hint: Hint) -> None:
    """Key caps as high as the region, then what they do."""
    for label in key_labels(canvas, hint.keys):
        _, region = region.cut_left(key_cap(canvas, region, label).w, region.h * 0.14)
    canvas.text(region.cut_left(region.h * 0.14)[1], hint.does, region.h * 0.66)


def disc(canvas: Canvas, region: Region, number: int) -> None:
    """A button's number on its colour."""
    colour, ink = seat_colours(number)
    region = region.fit(1)
    canvas.panel(region, colour, ROUND)
    canvas.panel(region, INK, ROUND, outline=region.h * 0.035)
    canvas.text(region, str(number), region.h * 0.66, ink, CENTRE)


def draw_badge(
    canvas: Canvas, region: Region, badge: Badge, colour: Colour = CREAM, name: Wording = ""
) -> None:
    """A player's disc, as high as the region, then their name or the one given."""
    spot, rest = region.cut_left(region.h, region.h * 0.18)
    disc(canvas, spot, badge.number)
    canvas.text(rest, name or badge.name, region.h * 0.7, colour)


def pill(
    canvas: Canvas, region: Region, text: Wording, fill: Colour, ink: Colour, align: float
) -> Region:
    """A short remark on a pill as high as the region. Returns the room it took."""
    size = region.h * 0.6
    region = region.place(canvas.text_width(text, size) + region.h * 0.9, region.h, align)
    canvas.panel(region, fill, ROUND)
    canvas.text(region.inset(region.h * 0.4, 0), text, size, ink, CENTRE)
    return region


def heading(canvas: Canvas, region: Region, title: Wording, aside: Wording = "") -> Region:
    """A scene's title, over a rule. Returns the rest of the region."""
    line, rest = region.cut_top(11, 3)
    canvas.panel(Region(line.x, line.bottom + 0.3, line.w, 0.3), (*GOLD, 150), 0)
    if aside:
        corner, line = line.cut_right(min(40, canvas.text_width(aside, 4.5)), 3)
        canvas.text(corner, aside, 4.5, MUTED, RIGHT)
    canvas.text(line, title, 8)
    return rest


def paragraphs(
    canvas: Canvas, region: Region, texts: Sequence[Wording], size: float, align: float = LEFT
) -> Region:
    """Paragraphs from the region's top, all in one size that fits. Returns the room they took."""
    while True:
        wrapped = [canvas.wrap(text, size, region.w) for text in texts]
        height, gap = size * LINE_HEIGHT + 0.3, size * 0.4
        if sum(len(lines) * height + gap for lines in wrapped) - gap <= region.h or size < 2.7:
            break
        size *= 0.92
    rest = region
    for index, lines in enumerate(wrapped):
        for row, line in enumerate(lines):
            spot, rest = rest.cut_top(height, gap if row == len(lines) - 1 else 0)
            if rest.h < height - 0.01:  # the last line takes all that is left, up to an ellipsis
                left_over = joined(" ", [*lines[row:], *texts[index + 1 :]])
                canvas.text(spot, left_over, size, align=align)
                return region
            canvas.text(spot, line, size, align=align)
    return region._replace(h=max(0, rest.y - gap - region.y))


def text_field(canvas: Canvas, region: Region, entry: str) -> None:
    canvas.panel(region, CREAM)
    size = region.h * 0.66
    typed = canvas.text(region.inset(4, 0.4), entry, size, INK, CENTRE)
    space = 1.6 if entry.endswith(" ") else 0
    canvas.panel(
        Region(typed.right + 0.5 + space, region.y + region.h * 0.2, 0.6, region.h * 0.6), ALARM, 0
    )


def cards_width(count: int, height: float) -> float:
    """The width that `card_row` fills at this height."""
    return height * ASPECT * (1.08 * count - 0.08)


def card_row(
    canvas: Canvas, region: Region, cards: Sequence[Face], align: float = CENTRE
) -> Region:
    """Cards side by side, as large as fits; None is a back. Returns the room they took."""
    row = region.fit(cards_width(len(cards), 1), align)
    for spot, card in zip(row.columns(len(cards), row.h * ASPECT * 0.08), cards, strict=True):
        canvas.card(spot, card)
    return row


def card_space(canvas: Canvas, region: Region, mark: str = "", colour: Colour = FAINT) -> None:
    """The outline of a card that is not there."""
    canvas.panel(region, (*PANEL[:3], 60), region.w * CORNER)
    canvas.panel(region, colour, region.w * CORNER, outline=0.35)
    canvas.text(region, mark, region.w * 0.6, colour[:3], CENTRE)
