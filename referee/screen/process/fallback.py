"""What is shown when a view cannot be painted: its words alone, with none of the usual code."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Final

from referee.messages.views import View
from referee.rules.cards import Card
from referee.runtime.sdl import pygame
from referee.screen.drawing.theme import AMBER, CREAM, FELT_EDGE
from referee.text.language import Language
from referee.text.wording import Joined, Text

_APOLOGY: Final = Text("This screen could not be drawn. Play goes on, and the log has the details.")
_ROWS: Final = 16


def draw_fallback(surface: pygame.Surface, view: View, language: Language) -> None:
    pygame.font.init()
    row = max(1, surface.height // _ROWS)
    font = pygame.font.Font(None, row)
    keys = "   ".join(f"[{hint.keys}] {language.words(hint.does)}" for hint in view.hints)
    parts = (" ".join(_words(part, language)) for part in _parts(view.scene))
    surface.fill(FELT_EDGE)
    y = row
    for line in filter(None, (_APOLOGY, keys, *view.notices, *parts)):
        text = "".join(filter(str.isprintable, language.words(line)[:400]))
        colour = AMBER if line is _APOLOGY else CREAM
        picture = font.render(text, True, colour, wraplength=max(1, surface.width - 2 * row))
        surface.blit(picture, (row, y))
        y += picture.height + row // 3


def _parts(value: object) -> list[object]:
    if is_dataclass(value):
        return [getattr(value, field.name) for field in fields(value)]
    return list(value) if isinstance(value, tuple) else []


def _words(value: object, language: Language) -> Iterator[str]:
    if isinstance(value, Text | Joined | str):
        yield from language.words(value).split()
    elif isinstance(value, Card):
        yield str(value)
    else:
        for part in _parts(value):
            yield from _words(part, language)
