"""The text that a bar-code scanner sends, by a serial port or by typing it."""

import re
from typing import Final

from referee.rules._cards import DECK, JOKER

CARD_CODES: Final = frozenset(map(str, (*DECK, JOKER)))
# An AIM identifier names the kind of bar code, and an ECI marker names its character set.
_MARKERS: Final = re.compile(r"^(\][A-Za-z][0-9A-Za-z])?(\\[0-9]{6})?")


def without_markers(code: str) -> str:
    """A card's name without what a scanner put before it. Any other code is enrolled as it is."""
    bare = _MARKERS.sub("", code)
    return bare if bare.upper() in CARD_CODES else code
