"""Text that fits a given size, in pixels: shrunk, then wrapped, then cut with an ellipsis."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from referee.runtime.sdl import pygame
from referee.screen.drawing.fonts import JOINERS, runs
from referee.screen.drawing.theme import Colour

LINE_HEIGHT: Final = 1.3  # with the baseline at 1, capitals are centred in their line
_LONGEST: Final = 600  # characters; no region holds more
_SPACES: Final = re.compile(r"[^\S\N{NO-BREAK SPACE}]+")  # French keeps that one before "?"
_SLACK: Final = 0.93  # widths do not scale exactly, and a line break saves a space


@lru_cache(maxsize=256)
def clean(text: str) -> str:
    """One line, without the control characters that SDL would refuse or draw as boxes."""
    kept = (
        char
        for char in unicodedata.normalize("NFC", text[:_LONGEST])
        if char.isprintable() or char.isspace() or char in JOINERS
    )
    return _SPACES.sub(" ", "".join(kept)).strip()


@lru_cache(maxsize=2048)
def width(line: str, px: int) -> int:
    return sum(run.width(px) for run in runs(line))


def wrap(text: str, px: int, room: int) -> list[str]:
    """Lines broken at spaces and hyphens, and inside any word too long for a line of its own."""
    lines: list[str] = []
    for word in _words(text):
        if lines and width(lines[-1] + word, px) <= room:
            lines[-1] += word
            continue
        rest = word.lstrip()
        while rest:
            count = max(1, _fitting(rest, px, room))
            lines.append(rest[:count])
            rest = rest[count:]
    return lines


def _words(text: str) -> list[str]:
    """The pieces between possible line breaks, each with any space before it."""
    return re.split(r"(?= )|(?<=\w\w-)(?=\w\w)", text)


def _fitting(text: str, px: int, room: int, ending: str = "") -> int:
    """How many characters fit before `ending`."""
    if width(text + ending, px) <= room:
        return len(text)
    return bisect_right(range(1, len(text)), room, key=lambda n: width(text[:n] + ending, px))


def fit(text: str, size: tuple[int, int], px: int, least_px: int) -> tuple[list[str], int]:
    """The lines of clean `text` that fit within `size`, and their type size."""
    room, height = size
    px = max(1, min(px, int(height / LINE_HEIGHT)))
    least_px = max(1, min(least_px, px))
    ems = _SLACK * width(text, px) / px  # to rule sizes out unmeasured: each opens a font
    for smaller in _sizes(px, max(least_px, px * 4 // 5)):
        if ems * smaller <= room and width(text, smaller) <= room:
            return [text], smaller
    for smaller in _sizes(px, least_px):
        if ems * smaller > room * (height // _line_px(smaller)):
            continue
        if all(width(word.lstrip(), smaller) <= room for word in _words(text)):
            lines = wrap(text, smaller, room)
            if len(lines) * _line_px(smaller) <= height:
                return lines, smaller
    lines = wrap(text, least_px, room)
    count = max(1, height // _line_px(least_px))
    if len(lines) > count:
        rest = text
        for line in lines[: count - 1]:
            rest = rest.removeprefix(line).lstrip()
        lines[count - 1 :] = [rest[: _fitting(rest, least_px, room, "…")].rstrip() + "…"]
    return lines, least_px


def _sizes(px: int, least_px: int) -> Iterator[int]:
    while px > least_px:
        yield px
        px = px * 92 // 100
    yield least_px


def _line_px(px: int) -> int:
    return int(px * LINE_HEIGHT)


def render(lines: list[str], px: int, colour: Colour, align: float = 0) -> pygame.Surface:
    widest = max((width(line, px) for line in lines), default=0)
    block = pygame.Surface((widest, len(lines) * _line_px(px)), pygame.SRCALPHA)
    for row, line in enumerate(lines):
        x = round((widest - width(line, px)) * align)
        for run in runs(line):
            if run.width(px):  # SDL refuses to draw nothing
                ink, baseline = run.render(px, colour)
                block.blit(ink, (x, row * _line_px(px) + px - baseline))
                x += ink.width
    return block


def room_needed(text: str, size: tuple[int, int], px: int) -> tuple[int, int]:
    """The box less any width that the text leaves empty, so that boxes can share one picture."""
    room, height = size
    px = max(1, min(px, int(height / LINE_HEIGHT)))
    return min(room, width(clean(text), px) + 1), height


def fitted(
    text: str, size: tuple[int, int], px: int, least_px: int, colour: Colour, align: float
) -> pygame.Surface:
    """Any text as a picture no larger than `size`."""
    block = render(*fit(clean(text), size, px, least_px), colour, align)
    # Only a space narrower than one letter is still too small.
    return block.subsurface(block.get_rect().clip((0, 0), size)).copy()
