"""Players' names and seats, as both games have them."""

import unicodedata
from collections.abc import Iterable
from typing import Final

from referee._fields import refuse, text

MOST_SEATS: Final = 8


def read_name(value: object) -> str:
    """A player's name, in any script, on one line."""
    name = " ".join(text(value).split())
    if not name or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        refuse(ascii(value), "a name of printable characters")
    return name


def is_among(name: str, names: Iterable[str]) -> bool:
    return name.casefold() in map(str.casefold, names)
