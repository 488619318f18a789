"""The texts that the engine reads: one for each phrase, small number, seat and name."""

import re
import unicodedata
from collections.abc import Iterator
from string import Formatter
from typing import Final

from referee.messages.speech import Phrase
from referee.rules.players import MOST_SEATS
from referee.rules.ratscrew.patterns import PATTERNS
from referee.text.language import english
from referee.text.wording import Text

_WHOLE_BELOW: Final = 100  # a larger number is joined from several clips
_APOSTROPHES: Final = "'’"


def seat_text(number: int) -> str:
    return english(Text("Seat {number}.", number=number))


def run_texts(run: str) -> list[str]:
    """The words between two of a sentence's values, without the punctuation that leads them."""
    words = re.sub(r"^[\s.,:;!?]+", "", run).rstrip()
    return [words] if words else []


def name_text(name: str) -> str | None:
    """The name as plain words, or None if an English voice could not read it.

    Nothing but letters and digits gets through, since the engine takes some marks as orders.
    """
    name = unicodedata.normalize("NFKC", name)
    if any(c.isalpha() and not unicodedata.name(c, "").startswith("LATIN") for c in name):
        return None
    kept = (c if c.isalnum() else "'" if c in _APOSTROPHES else " " for c in name if _is_base(c))
    words = [word for each in "".join(kept).split() if (word := each.strip("'"))]
    return f"{' '.join(words)}." if words else None


def _is_base(character: str) -> bool:
    """Whether it is more than an accent or a joiner, neither of which ends a word."""
    return unicodedata.category(character) not in ("Mn", "Cf")


def number_texts(number: int) -> list[str]:
    """A whole number from zero up, as it is spoken: 3, hundred, and, 12."""
    if number < _WHOLE_BELOW:
        return [f"{number}."]
    size, unit = (1000, "thousand") if number >= 1000 else (100, "hundred")
    many, rest = divmod(number, size)
    joint = ["and"] if rest < _WHOLE_BELOW else []
    return [*number_texts(many), unit, *((*joint, *number_texts(rest)) if rest else ())]


def _runs(text: Text) -> Iterator[str]:
    for template in filter(None, (text.template, text.plural)):
        for run, *_ in Formatter().parse(template):
            yield from run_texts(run)


_READY: Final = *(phrase() for phrase in Phrase), *(each.call for each in PATTERNS.values())
_SEATS: Final = range(1, MOST_SEATS + 1)
PHRASEBOOK: Final = (
    *map(seat_text, _SEATS),
    *(f"Player {number}." for number in _SEATS),  # the names of those who have given none
    *dict.fromkeys(run for text in _READY for run in _runs(text)),
    *("and", "hundred", "thousand"),
    *(text for number in range(_WHOLE_BELOW) for text in number_texts(number)),
)
