"""The pieces that scenes share: key caps, badges, headings, paragraphs and rows of cards."""

import re
from collections.abc import Sequence
from typing import Final

from referee.screen._canvas import Canvas
from referee.screen._faces import ASPECT, CORNER
from referee.screen._layout import CENTRE, LEFT, RIGHT, Box
from referee.screen._text import LINE_HEIGHT
from referee.screen._theme import ALARM, CREAM, FAINT, GOLD, INK, MUTED, PANEL, Colour, seat_colours
from referee.table._views import Badge, Face, Hint

ROUND: Final = 100  # a radius that makes a pill or a disc
_CAP_SIDE: Final = (150, 148, 138)
_CAP_TEXT: Final = 0.6  # of the cap's height


def cap_width(canvas: Canvas, label: str, height: float) -> float:
    return max(height, canvas.text_width(label, height * _CAP_TEXT) + height * 0.45)


def key_cap(canvas: Canvas, box: Box, label: str, align: float = LEFT) -> Box:
    """A key with `label` printed on it, as high as the box. Returns the room it took."""
    cap = box.place(cap_width(canvas, label, box.h), box.h, align)
    top, _ = cap.cut_top(cap.h * 0.9)
    canvas.panel(cap, _CAP_SIDE, cap.h * 0.2)
    canvas.panel(top, CREAM, cap.h * 0.2)
    canvas.panel(cap, _CAP_SIDE, cap.h * 0.2, outline=0.15)
    if label == "*":  # the font's asterisk is a small, raised one
        canvas.icon(top.inset(cap.h * 0.18), "asterisk")
    else:
        canvas.text(top, label, cap.h * _CAP_TEXT, INK, CENTRE)
    return cap


def key_name(name: str) -> str:
    """A keyboard key, from pygame's name for it, short enough for a cap."""
    return re.sub(r"^(L|R)(eft|ight) ", r"\1 ", name.title())


def key_labels(canvas: Canvas, keys: str) -> list[str]:
    """The caps for keys such as "# 0-9 A-C", as the device in use labels them."""
    labels = []
    for word in keys.split():
        if not re.fullmatch(r"\w[-–]\w", word):
            labels.append(canvas.device.label(word))
            continue
        span = [chr(code) for code in range(ord(word[0]), ord(word[2]) + 1)]
        printed = [canvas.device.label(key) for key in span]
        labels += [f"{word[0]}–{word[2]}"] if printed == span else printed
    return labels


def hint_width(canvas: Canvas, hint: Hint, height: float) -> float:
    labels = key_labels(canvas, hint.keys)
    caps = sum(cap_width(canvas, label, height) for label in labels)
    gaps = (len(labels) + 1) * height * 0.14
    return caps + gaps + canvas.text_width(hint.does, height * 0.66)


def draw_hint(canvas: Canvas, box: Box, hint: Hint) -> None:
    """Key caps as high as the box, then what they do."""
    for label in key_labels(canvas, hint.keys):
        _, box = box.cut_left(key_cap(canvas, box, label).w, box.h * 0.14)
    canvas.text(box.cut_left(box.h * 0.14)[1], hint.does, box.h * 0.66)


def disc(canvas: Canvas, box: Box, number: int) -> None:
    """A button's number on its colour."""
    colour, ink = seat_colours(number)
    box = box.fit(1)
    canvas.panel(box, colour, ROUND)
    canvas.panel(box, INK, ROUND, outline=box.h * 0.035)
    canvas.text(box, str(number), box.h * 0.66, ink, CENTRE)


def draw_badge(canvas: Canvas, box: Box, badge: Badge, colour: Colour = CREAM) -> None:
    """A player's disc, as high as the box, then their name."""
    spot, name = box.cut_left(box.h, box.h * 0.18)
    disc(canvas, spot, badge.number)
    canvas.text(name, badge.name, box.h * 0.7, colour)


def pill(canvas: Canvas, box: Box, text: str, fill: Colour, ink: Colour, align: float) -> Box:
    """A short remark on a pill as high as the box. Returns the room it took."""
    size = box.h * 0.6
    box = box.place(canvas.text_width(text, size) + box.h * 0.9, box.h, align)
    canvas.panel(box, fill, ROUND)
    canvas.text(box.inset(box.h * 0.4, 0), text, size, ink, CENTRE)
    return box


def heading(canvas: Canvas, box: Box, title: str, aside: str = "") -> Box:
    """A scene's title, over a rule. Returns the rest of the box."""
    line, rest = box.cut_top(11, 3)
    canvas.panel(Box(line.x, line.bottom + 0.3, line.w, 0.3), (*GOLD, 150), 0)
    if aside:
        corner, line = line.cut_right(min(40, canvas.text_width(aside, 4.5)), 3)
        canvas.text(corner, aside, 4.5, MUTED, RIGHT)
    canvas.text(line, title, 8)
    return rest


def paragraphs(
    canvas: Canvas, box: Box, texts: Sequence[str], size: float, align: float = LEFT
) -> Box:
    """Paragraphs from the top of the box, all in one size that fits. Returns the room they took."""
    while True:
        wrapped = [canvas.wrap(text, size, box.w) for text in texts]
        height, gap = size * LINE_HEIGHT + 0.3, size * 0.4
        if sum(len(lines) * height + gap for lines in wrapped) - gap <= box.h or size < 2.7:
            break
        size *= 0.92
    rest = box
    for index, lines in enumerate(wrapped):
        for row, line in enumerate(lines):
            spot, rest = rest.cut_top(height, gap if row == len(lines) - 1 else 0)
            if rest.h < height - 0.01:  # the last line takes all that is left, up to an ellipsis
                canvas.text(spot, " ".join([*lines[row:], *texts[index + 1 :]]), size, align=align)
                return box
            canvas.text(spot, line, size, align=align)
    return box._replace(h=max(0, rest.y - gap - box.y))


def text_field(canvas: Canvas, box: Box, entry: str) -> None:
    canvas.panel(box, CREAM)
    size = box.h * 0.66
    typed = canvas.text(box.inset(4, 0.4), entry, size, INK, CENTRE)
    space = 1.6 if entry.endswith(" ") else 0
    canvas.panel(Box(typed.right + 0.5 + space, box.y + box.h * 0.2, 0.6, box.h * 0.6), ALARM, 0)


def cards_width(count: int, height: float) -> float:
    """The width that `card_row` fills at this height."""
    return height * ASPECT * (1.08 * count - 0.08)


def card_row(canvas: Canvas, box: Box, cards: Sequence[Face], align: float = CENTRE) -> Box:
    """Cards side by side, as large as fits; None is a back. Returns the room they took."""
    row = box.fit(cards_width(len(cards), 1), align)
    for spot, card in zip(row.columns(len(cards), row.h * ASPECT * 0.08), cards, strict=True):
        canvas.card(spot, card)
    return row


def card_space(canvas: Canvas, box: Box, mark: str = "", colour: Colour = FAINT) -> None:
    """The outline of a card that is not there."""
    canvas.panel(box, (*PANEL[:3], 60), box.w * CORNER)
    canvas.panel(box, colour, box.w * CORNER, outline=0.35)
    canvas.text(box, mark, box.w * 0.6, colour[:3], CENTRE)
