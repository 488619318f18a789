"""The letters that a voice can read. Given any other, the engine spells out its code point."""

import unicodedata
from functools import cache
from typing import Final

from referee.text.language import Language

_LAST_COMMON: Final = "\u017f"  # the engine reads the Latin letters up to this one in any language
_APOSTROPHES: Final = "'’"
_NOT_SAID: Final = str.maketrans({"[": " ", "]": " ", "·": ","})  # brackets would mean phonemes


class Alphabet:
    """The common Latin letters, and those in which a language's own wording is written."""

    def __init__(self, language: Language) -> None:
        forms = (form for each in language.translations.values() for form in each)
        self._own = {letter for letter in set("".join(forms).lower()) if letter.isalpha()}
        self._scripts = set(map(_script, self._own)) - {"LATIN"}

    def name(self, name: str) -> str | None:
        """The name as plain words, without the marks that the engine lacks. None if it has none.

        Nothing but letters and digits gets through, since the engine takes some marks as orders.
        """
        letters = list(map(self._readable, unicodedata.normalize("NFKC", name)))
        if None in letters:
            return None
        kept = (
            c if _is_in_a_word(c) else "'" if c in _APOSTROPHES else " "
            for c in filter(None, letters)
        )
        return " ".join(word for each in "".join(kept).split() if (word := each.strip("'"))) or None

    def line(self, line: str) -> str:
        """One line of text, without the marks and the letters that the engine lacks."""
        letters = map(self._readable, unicodedata.normalize("NFC", line.translate(_NOT_SAID)))
        return " ".join("".join(filter(None, letters)).split())

    def _readable(self, character: str) -> str | None:
        """The nearest character that the engine reads: nothing for a mark, and None if it fails."""
        if character <= _LAST_COMMON or _script(character) in self._scripts:
            return character
        if unicodedata.category(character) in ("Mn", "Cf"):
            return ""
        if not character.isalpha() or character.lower() in self._own:
            return character
        if (
            unicodedata.category(character) == "Lm"
        ):  # a mark that stands alone, as in Hawaiian names
            return ""
        bare = unicodedata.normalize("NFD", character)[0]
        return bare if bare <= _LAST_COMMON else None


@cache
def alphabet_of(language: Language) -> Alphabet:
    return Alphabet(language)


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


def _is_in_a_word(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"
