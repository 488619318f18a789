"""Taking the players' names out of what goes into a report."""

import builtins
import errno
import json
import keyword
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Final

_HIDDEN: Final = "…"
_WORD: Final = re.compile(r"[^\s!-/:-@\[-`{-~]+")  # whatever lies between spaces and punctuation
_FIGURE: Final = re.compile(r"\d+|(\d+|[AJQK])[CDHS]?")  # a number or a card
_FRAME: Final = re.compile(r'\s*File "[^"]*\.py", line \d+, in \S+')
_PYTHONS_OWN: Final = "Traceback most recent call last During handling occurred NoneType attribute"
_EXAMPLE_NAMES: Final = frozenset(("Ann", "Bob", "Cy"))  # in the demo, and in messages


class Anonymiser:
    """Gives each known player one stand-in name, throughout a report."""

    def __init__(self, names: Iterable[str]) -> None:
        self._stand_ins: dict[str, str] = {}
        for name in names:
            self._stand_in(name)

    def text(self, text: str) -> str:
        """Without the known names, or the name of anybody's home folder."""
        text = re.sub(r"(/home/|/Users/)[^/\s]+", rf"\1{_HIDDEN}", _composed(text))
        return "".join(self._stand_ins.get(_key(part), part) for part in self._split(text))

    def log_line(self, line: str) -> str:
        """Also without any word that the program could not have written by itself.

        A log remembers players who have since been renamed or removed.
        """
        if _FRAME.fullmatch(line) or line.startswith("ALSA lib "):
            return self.text(line)
        return "".join(
            self._stand_ins.get(_key(part)) or _WORD.sub(_own_word, part)
            for part in self._split(_composed(line))
        )

    def tape(self, lines: Iterable[str]) -> list[str]:
        """Only the fields that hold names are changed, so that it still replays."""
        return [json.dumps(json.loads(line, object_hook=self._renamed)) for line in lines]

    def _renamed(self, fields: dict[str, object]) -> dict[str, object]:
        if isinstance(players := fields.get("players"), list):
            fields["players"] = [self._stand_in(name) for name in players]
        if isinstance(name := fields.get("name"), str):
            fields["name"] = self._stand_in(name)
        return fields

    def _stand_in(self, name: str) -> str:
        return self._stand_ins.setdefault(_key(name), f"Player {len(self._stand_ins) + 1}")

    def _split(self, text: str) -> list[str]:
        """Each known name is a part of its own."""
        names = "|".join(map(re.escape, sorted(self._stand_ins, key=len, reverse=True)))
        return re.split(rf"(?i)(?<![^\W_])({names})(?![^\W_])", text) if names else [text]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _key(name: str) -> str:
    return _composed(name).lower()


def _own_word(word: re.Match[str]) -> str:
    return word[0] if _FIGURE.fullmatch(word[0]) or word[0] in _vocabulary() else _HIDDEN


@cache
def _vocabulary() -> frozenset[str]:
    """The words in the program's code and messages, and in Python's and the system's errors."""
    texts = [_PYTHONS_OWN, *dir(builtins), *map(os.strerror, errno.errorcode)]
    for path in Path(__file__).parents[1].rglob("*.py"):
        texts += _strings(compile(path.read_bytes(), path.name, "exec", optimize=2))
    words = set(_WORD.findall(" ".join(texts))) - _EXAMPLE_NAMES
    # An enumeration's members are shown in lower case, and a count may make a noun plural.
    small = [word.lower() for word in words if word.isupper()]
    return frozenset((*words, *small, *(f"{word}s" for word in words), *keyword.kwlist))


def _strings(value: object) -> Iterator[str]:
    """In compiled code, which at that level of optimisation has no docstrings."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, CodeType):
        yield from _strings((value.co_name, value.co_consts, value.co_names, value.co_varnames))
    elif isinstance(value, tuple | frozenset):
        for each in value:
            yield from _strings(each)
