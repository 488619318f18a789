"""Rat-a-Tat Cat's cards, in a plain design of our own. Measures are in card widths."""

from typing import Final

from referee.rules.ratatat.deck import CatCard, PowerCard
from referee.runtime.sdl import pygame
from referee.screen.drawing.faces import blank, word
from referee.screen.drawing.shapes import icon, rounded
from referee.text.wording import Text, Wording

_FIRST_RAT: Final = 7
_CAT: Final = (255, 236, 196), (150, 68, 0)  # ground, ink
_RAT: Final = (222, 227, 235), (48, 56, 76)
_POWER: Final = (233, 221, 248), (91, 42, 134)
_ICONS: Final = {PowerCard.PEEK: "peek", PowerCard.SWAP: "swap", PowerCard.DRAW_TWO: "draw-two"}
_NAMES: Final = {
    PowerCard.PEEK: Text("Peek"),
    PowerCard.SWAP: Text("Swap"),
    PowerCard.DRAW_TWO: Text("Draw Two"),
}


def cat_label(card: CatCard) -> Wording:
    """What is printed on the card: its number, or the name of its power."""
    return _NAMES[card] if isinstance(card, PowerCard) else str(card)


def cat_face(card: CatCard, label: str, width: int) -> pygame.Surface:
    if isinstance(card, PowerCard):
        (ground, ink), picture, size = _POWER, _ICONS[card], 0.3
    else:
        (ground, ink), picture = (_CAT, "cat") if card < _FIRST_RAT else (_RAT, "rat")
        size = 0.74
    sheet, margin = blank(width), max(1, round(0.05 * width))
    inner = max(1, sheet.width - 2 * margin), max(1, sheet.height - 2 * margin)
    sheet.blit(rounded(inner, margin, ground), (margin, margin))
    _stamp(sheet, word(label, size * width, 0.82 * width, ink), 0.5, 0.4)
    _stamp(sheet, icon(picture, round(0.62 * width)), 0.5, 1.0)
    return sheet


def _stamp(sheet: pygame.Surface, picture: pygame.Surface, x: float, y: float) -> None:
    """Centre the picture on a point measured in widths of the sheet."""
    sheet.blit(picture, picture.get_rect(center=(round(x * sheet.width), round(y * sheet.width))))
