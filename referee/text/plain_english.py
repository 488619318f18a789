"""Small pieces of English."""

from collections.abc import Iterable
from typing import Final

# Unicode's marks, embeddings, overrides and isolates, which change the direction of later text.
_OVERRIDES: Final = (0x61C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A))
_REMOVED: Final = dict.fromkeys(_OVERRIDES)
_ESCAPED: Final = {
    code: f"\\u{code:04x}" for code in (*_OVERRIDES, *range(0x20), *range(0x7F, 0xA0))
}


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def without_overrides(text: str) -> str:
    return text.translate(_REMOVED)


def escaped(text: str) -> str:
    """The text with JSON's escape in place of each code that a terminal would obey."""
    return text.translate(_ESCAPED)
