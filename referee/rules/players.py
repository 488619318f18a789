"""Players' names and seats, as both games have them."""

import unicodedata
from collections.abc import Iterable
from typing import Final

from referee.fields import refuse, text
from referee.text.plain_english import without_overrides

MOST_SEATS: Final = 8

_NO_NAME: Final = "(no name)"
_BLANKS: Final = "\u115f\u1160\u2800\u3164\uffa0"  # Hangul's and Braille's, which are not spaces
# The soft hyphen, the spaces and joiners of no width, and the choice between text and emoji.
_UNSEEN: Final = dict.fromkeys(map(ord, "\xad\u200b\u200c\u200d\u2060\ufe0e\ufe0f\ufeff"))


def read_name(value: object) -> str:
    """A player's name, in any script, on one line, as it has been stored."""
    name = " ".join(text(value).split())
    if not name or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        refuse(ascii(value), "a name of printable characters")
    return tidy_name(name)


def tidy_name(name: str) -> str:
    """The name with its accents composed, and nothing that would turn the text around it."""
    name = unicodedata.normalize("NFC", " ".join(without_overrides(name).split()))
    return name if shows(name) else _NO_NAME


def shows(name: str) -> bool:
    """Whether there is anything to see. A new name must show, but a stored one may not."""
    kinds = (unicodedata.category(letter) for letter in name if letter not in _BLANKS)
    return any(kind[0] not in "MZ" and kind not in ("Cc", "Cf") for kind in kinds)


def name_key(name: str) -> str:
    """The same text for every way of writing one player's name."""
    if name.isascii():
        return name.lower()
    decomposed = unicodedata.normalize("NFD", tidy_name(name).translate(_UNSEEN))
    return unicodedata.normalize("NFC", decomposed.casefold())


def is_among(name: str, names: Iterable[str]) -> bool:
    return name_key(name) in map(name_key, names)


def guest_name(number: int) -> str:
    """What a seat with no name is called, on tapes and in the store, in every language."""
    return f"Player {number}"


def is_guest(name: str) -> bool:
    """Whether this is the name of a seat with no name, which holds no records."""
    number = name.removeprefix("Player ")
    return number != name and number.isdecimal()


def each_once(names: Iterable[str]) -> tuple[str, ...]:
    """The names in order, with only the first way of writing each."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name_key(name), name)
    return tuple(first.values())
