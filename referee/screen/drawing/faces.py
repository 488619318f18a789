"""Playing cards, in pixels. Measures are in card widths, from the card's top left corner.

A face is a list of pieces that many cards share. A deck of whole faces would take 50 MB at 1080p.
Each `rank` argument is the card's index in the language in use, such as "K".
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final, NamedTuple

from referee.rules.cards import Card, Rank, Suit
from referee.runtime.sdl import pygame
from referee.screen.drawing import typesetting
from referee.screen.drawing.shapes import icon, rounded
from referee.screen.drawing.theme import ASSETS, INK, NAVY, RED, WHITE, Colour

ASPECT: Final = 5 / 7
CORNER: Final = 0.07
INDEX_WIDTH: Final = 0.25  # a fan must leave this much of each card in view
_EDGE: Final = (120, 128, 126)
_PURPLE: Final = (91, 42, 134)

# Pips as (column, row), each from -1 to 1 about the card's centre.
_FOUR: Final = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX: Final = (*_FOUR, (-1, 0), (1, 0))
_EIGHT: Final = (*_FOUR, (-1, -1 / 3), (1, -1 / 3), (-1, 1 / 3), (1, 1 / 3))
_PIPS: Final[dict[int, tuple[tuple[float, float], ...]]] = {
    2: ((0, -1), (0, 1)),
    3: ((0, -1), (0, 0), (0, 1)),
    4: _FOUR,
    5: (*_FOUR, (0, 0)),
    6: _SIX,
    7: (*_SIX, (0, -0.5)),
    8: (*_SIX, (0, -0.5), (0, 0.5)),
    9: (*_EIGHT, (0, 0)),
    10: (*_EIGHT, (0, -2 / 3), (0, 2 / 3)),
}


class Piece(NamedTuple):
    """The picture `make(*args)`, centred on a point."""

    x: float
    y: float
    make: Callable[..., pygame.Surface]
    args: tuple[Any, ...]

    def turned(self) -> "Piece":
        """This piece as it is at the other end of the card."""
        return Piece(1 - self.x, 1 / ASPECT - self.y, _upside_down, (self.make, self.args))


@lru_cache(maxsize=64)
def face(card: Card, rank: str, width: int) -> tuple[Piece, ...]:
    """The pieces of a card's face. Its indices are large, as on a deck made for poor sight."""
    corner = index(card, rank, width)
    return (*corner, *(piece.turned() for piece in corner), *_middle(card, rank, width))


def _middle(card: Card, rank: str, width: int) -> list[Piece]:
    if card.rank is Rank.JOKER:
        return [
            Piece(0.5, 0.62, icon, ("jester", round(0.56 * width))),
            Piece(0.5, 0.96, word, (rank, 0.14 * width, 0.5 * width, _PURPLE)),
        ]
    if card.suit is None:
        # No pips and no figure: either would claim a suit that nobody told the box.
        frame = (round(0.46 * width), round(0.86 * width))
        return [
            Piece(0.5, 0.7, rounded, (frame, width // 20, (226, 232, 242))),
            Piece(0.5, 0.7, word, (rank, 0.5 * width, 0.4 * width, NAVY)),
        ]
    if card.rank is Rank.ACE:
        return [_pip(0.5, 0.7, card.suit, 0.56 * width)]
    if card.rank not in _PIPS:
        return [Piece(0.5, 0.7, _court, (card, width))]
    side = (0.215 if card.rank < Rank.SEVEN else 0.18) * width
    pips = []
    for column, row in _PIPS[card.rank]:
        upright = _pip(0.5 + 0.15 * column, 0.7 - 0.46 * abs(row), card.suit, side)
        pips.append(upright.turned() if row > 0 else upright)
    return pips


def small_face(card: Card, rank: str, width: int) -> tuple[Piece, ...]:
    """Rank and suit alone, for a card too small for its corners to be read."""
    if card.rank is Rank.JOKER:
        return (Piece(0.5, 0.7, icon, ("jester", round(0.86 * width))),)
    printed = (rank, 0.72 * width, 0.8 * width, _ink(card))
    if card.suit is None:
        return (Piece(0.5, 0.7, word, printed),)
    return Piece(0.5, 0.42, word, printed), _pip(0.5, 1.03, card.suit, 0.5 * width)


@lru_cache(maxsize=64)
def index(card: Card, rank: str, width: int) -> tuple[Piece, ...]:
    """What is printed in the top left corner."""
    x = INDEX_WIDTH / 2
    if card.rank is Rank.JOKER:
        mark = Piece(x, 0.1625, icon, ("star", round(0.21 * width)))
    else:
        mark = Piece(x, 0.1625, word, (rank, 0.29 * width, 0.205 * width, _ink(card)))
    return (mark, _pip(x, 0.4, card.suit, 0.18 * width)) if card.suit else (mark,)


def back(width: int) -> pygame.Surface:
    sheet = blank(width)
    margin = max(2, round(0.06 * width))
    size = (max(1, sheet.width - 2 * margin), max(1, sheet.height - 2 * margin))
    lattice = pygame.Surface((2 * size[0], 2 * size[1]), pygame.SRCALPHA)
    lattice.fill(NAVY)
    tall, thickness = lattice.height, max(1, width // 50)
    for x in range(-tall, lattice.width, max(12, width // 4)):
        pygame.draw.line(lattice, (92, 124, 196), (x, 0), (x + tall, tall), thickness)
        pygame.draw.line(lattice, (92, 124, 196), (x, tall), (x + tall, 0), thickness)
    pattern = pygame.transform.smoothscale(lattice, size)
    pattern.blit(rounded(size, margin // 2, WHITE), special_flags=pygame.BLEND_RGBA_MULT)
    sheet.blit(pattern, (margin, margin))
    return sheet


def blank(width: int) -> pygame.Surface:
    size, radius = (width, round(width / ASPECT)), round(CORNER * width)
    sheet = rounded(size, radius, WHITE)
    sheet.blit(rounded(size, radius, _EDGE, outline=max(1, width // 160)))
    return sheet


def _upside_down(make: Callable[..., pygame.Surface], args: tuple[Any, ...]) -> pygame.Surface:
    return pygame.transform.flip(make(*args), True, True)


def _court(card: Card, width: int) -> pygame.Surface:
    paletted = pygame.image.load(ASSETS / f"{card}.png")
    figure = pygame.Surface(paletted.size, depth=32)
    figure.blit(paletted)
    figure = pygame.transform.smoothscale(figure, (round(0.51 * width), round(0.98 * width)))
    pygame.draw.rect(figure, NAVY, figure.get_rect(), max(1, width // 200))
    return figure


def _ink(card: Card) -> Colour:
    if card.suit is None:
        return NAVY
    return RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else INK


def _pip(x: float, y: float, suit: Suit, side: float) -> Piece:
    return Piece(x, y, icon, (suit.name.lower(), round(side)))


def word(text: str, px: float, room: float, colour: Colour) -> pygame.Surface:
    """A word as a picture, narrowed if need be, so that a ten is as tall as any other rank."""
    word = typesetting.render([text], max(1, round(px)), colour)
    ink = word.get_bounding_rect()
    margin = min(ink.top, word.height - ink.bottom)  # alike above and below, to keep its centre
    word = word.subsurface(word.get_rect().inflate(0, -2 * margin)).copy()
    if word.width > room:
        return pygame.transform.smoothscale(word, (round(room), word.height))
    return word
