"""The text that a bar-code scanner sends, by a serial port or by typing it."""

import re
from typing import Final

from referee.rules.cards import DECK, JOKER

CARD_CODES: Final = frozenset(map(str, (*DECK, JOKER)))
# An AIM identifier names the kind of bar code, and an ECI marker names its character set.
_MARKERS: Final = re.compile(r"^(\][A-Za-z][0-9A-Za-z])?(\\[0-9]{6})?")

# All zeros, or all ones in hex or as the decimal of 24, 32 or 40 bits.
_NO_TAG: Final = re.compile(r"0*(F{6,}|16777215|4294967295|1099511627775)?", re.IGNORECASE)


def is_no_tag(code: str) -> bool:
    """Whether it is what a reader may type with no tag near it."""
    return bool(_NO_TAG.fullmatch(code))


def without_markers(code: str) -> str:
    """A card's name without what a scanner put before it. Any other code is enrolled as it is."""
    bare = _MARKERS.sub("", code)
    return bare if bare.upper() in CARD_CODES else code
