"""The letters on the keypad's keys, which each language may add to or replace."""

from collections.abc import Mapping
from typing import Final

from referee.text.language import Language
from referee.text.wording import Term

_LETTERS: Final = {
    "2": Term("the small letters that key 2 spells", "abc"),
    "3": Term("the small letters that key 3 spells", "def"),
    "4": Term("the small letters that key 4 spells", "ghi"),
    "5": Term("the small letters that key 5 spells", "jkl"),
    "6": Term("the small letters that key 6 spells", "mno"),
    "7": Term("the small letters that key 7 spells", "pqrs"),
    "8": Term("the small letters that key 8 spells", "tuv"),
    "9": Term("the small letters that key 9 spells", "wxyz"),
}


def key_letters(language: Language) -> Mapping[str, str]:
    """What each digit spells, in the order in which the letters come."""
    return {"1": "-'.", **{key: language.words(row) for key, row in _LETTERS.items()}, "0": " "}
