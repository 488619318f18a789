"""Colours, and where the font and pictures are."""

from pathlib import Path
from typing import Final

from referee.messages.views import Tone

Colour = tuple[int, int, int] | tuple[int, int, int, int]

ASSETS: Final = Path(__file__).parents[1] / "assets"

FELT_CENTRE: Final = (24, 112, 74)
FELT_EDGE: Final = (7, 52, 37)
PANEL: Final = (3, 24, 18, 165)  # the felt shows through
FAINT: Final = (255, 255, 255, 70)
RAIL: Final = (8, 22, 18)

WHITE: Final = (255, 255, 255)
CREAM: Final = (250, 246, 234)
MUTED: Final = (184, 212, 197)
INK: Final = (22, 24, 29)
SOFT_INK: Final = (78, 84, 88)
GOLD: Final = (255, 209, 92)
AMBER: Final = (255, 176, 46)
RED: Final = (200, 16, 46)
ALARM: Final = (163, 22, 38)
NAVY: Final = (20, 38, 79)

# Background, text, lesser text. Good is light and bad is dark, so hue is never the only sign.
TONES: Final[dict[Tone, tuple[Colour, Colour, Colour]]] = {
    Tone.PLAIN: (PANEL, CREAM, MUTED),
    Tone.GOOD: (GOLD, INK, (74, 56, 10)),
    Tone.BAD: (ALARM, WHITE, (255, 220, 216)),
}

# Eight colours with eight names, shaded to stay apart in each kind of colour blindness.
_SEATS: Final[tuple[tuple[Colour, Colour], ...]] = (
    ((204, 26, 47), WHITE),  # red
    ((0, 134, 255), WHITE),  # blue
    ((243, 218, 37), INK),  # yellow
    ((141, 64, 184), WHITE),  # purple
    ((235, 149, 220), INK),  # pink
    ((255, 255, 255), INK),  # white
    ((62, 242, 174), INK),  # green
    ((249, 122, 24), INK),  # orange
)


def seat_colours(number: int) -> tuple[Colour, Colour]:
    """The colour of button `number`, and that of text on it."""
    return _SEATS[(number - 1) % len(_SEATS)]
