"""Rat-a-Tat Cat's cards, in a plain design of our own. Measures are in card widths."""

from typing import Final

from referee.rules.ratatat.deck import CatCard, PowerCard
from referee.runtime.sdl import pygame
from referee.screen.drawing.faces import blank, word
from referee.screen.drawing.shapes import icon, rounded

_FIRST_RAT: Final = 7
_CAT: Final = (255, 236, 196), (150, 68, 0)  # ground, ink
_RAT: Final = (222, 227, 235), (48, 56, 76)
_POWER: Final = (233, 221, 248), (91, 42, 134)
_ICONS: Final = {PowerCard.PEEK: "peek", PowerCard.SWAP: "swap", PowerCard.DRAW_TWO: "draw-two"}


def cat_face(card: CatCard, width: int) -> pygame.Surface:
    if isinstance(card, PowerCard):
        (ground, ink), picture, label, size = _POWER, _ICONS[card], card.value, 0.3
    else:
        (ground, ink), picture = (_CAT, "cat") if card < _FIRST_RAT else (_RAT, "rat")
        label, size = str(card), 0.74
    sheet, margin = blank(width), max(1, round(0.05 * width))
    inner = max(1, sheet.width - 2 * margin), max(1, sheet.height - 2 * margin)
    sheet.blit(rounded(inner, margin, ground), (margin, margin))
    _stamp(sheet, word(label, size * width, 0.82 * width, ink), 0.5, 0.4)
    _stamp(sheet, icon(picture, round(0.62 * width)), 0.5, 1.0)
    return sheet


def _stamp(sheet: pygame.Surface, picture: pygame.Surface, x: float, y: float) -> None:
    """Centre the picture on a point measured in widths of the sheet."""
    sheet.blit(picture, picture.get_rect(center=(round(x * sheet.width), round(y * sheet.width))))
