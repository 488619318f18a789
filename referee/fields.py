"""Reads the named values of a configuration or a tape, and says plainly what is wrong with one."""

import difflib
import json
from collections.abc import Callable, Iterable
from typing import NoReturn, TypeVar

from referee.errors import RefereeError

T = TypeVar("T")
Read = Callable[[object], T]


def refuse(value: object, wanted: str) -> NoReturn:
    shown = json.dumps(value, default=str, ensure_ascii=False)
    raise RefereeError(f"{shown[:40]} will not do; write {wanted}")


def remedy(word: str, known: Iterable[str]) -> str:
    known = list(known)
    close = difflib.get_close_matches(word[:80], known, n=1)
    return f"did you mean {close[0]}?" if close else f"use one of: {', '.join(known)}"


def whole(low: int, high: int) -> Read[int]:
    def read(value: object) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not low <= value <= high:
            refuse(value, f"a whole number from {low} to {high}")
        return value

    return read


def number(low: float, high: float) -> Read[float]:
    def read(value: object) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            refuse(value, "a number")
        if not low <= value <= high:
            refuse(value, f"a number from {low:g} to {high:g}")
        return value

    return read


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        refuse(value, "true or false")
    return value


def text(value: object) -> str:
    if not isinstance(value, str):
        refuse(value, "text in quotes")
    return value


def one_of(choices: Iterable[T]) -> Read[T]:
    """Reads the name of a choice, in any letter case."""
    by_name = {str(choice): choice for choice in choices}

    def read(value: object) -> T:
        name = text(value).strip().lower().replace("_", "-")
        if name not in by_name:
            raise RefereeError(f"{name[:40]!r} is not known; {remedy(name, by_name)}")
        return by_name[name]

    return read


def list_of(read_one: Read[T], fewest: int = 0, most: int | None = None) -> Read[tuple[T, ...]]:
    def read(value: object) -> tuple[T, ...]:
        if not isinstance(value, list | tuple):
            refuse(value, "a list in [square brackets]")
        if most is not None and not fewest <= len(value) <= most:
            wanted = str(most) if fewest == most else f"{fewest} to {most}"
            raise RefereeError(f"the list has {len(value)}; give {wanted}")
        return tuple(map(read_one, value))

    return read


def optional(read_one: Read[T]) -> Read[T | None]:
    """TOML has no null, so `false` and "none" also turn a setting off."""

    def read(value: object) -> T | None:
        off = value is None or value is False or str(value).lower() == "none"
        return None if off else read_one(value)

    return read


class Fields:
    """A table of values whose names may be in any letter case."""

    def __init__(self, values: object) -> None:
        if not isinstance(values, dict):
            refuse(values, "a table of named values")
        self._values = {name.lower().replace("-", "_"): value for name, value in values.items()}
        if len(self._values) < len(values):
            raise RefereeError("a name is given twice, spelt in two ways; keep one")
        self._known: list[str] = []

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def get(self, name: str, read: Read[T], default: T) -> T:
        self._known.append(name)
        return self.need(name, read) if name in self._values else default

    def need(self, name: str, read: Read[T]) -> T:
        self._known.append(name)
        if name not in self._values:
            raise RefereeError(f'"{name}" is missing; add it')
        try:
            return read(self._values[name])
        except RefereeError as error:
            raise RefereeError(f"{name}: {error}") from None

    def refuse_others(self) -> None:
        for name in self._others():
            self._refuse(name)

    def refuse_misspelt(self) -> None:
        """Let other programs add their own fields, but not a near miss of one of ours."""
        for name in self._others():
            if difflib.get_close_matches(name[:80], self._known, cutoff=0.8):
                self._refuse(name)

    def _others(self) -> list[str]:
        return [name for name in self._values if name not in self._known]

    def _refuse(self, name: str) -> NoReturn:
        known = dict.fromkeys(self._known)
        raise RefereeError(f"{name[:40]!r} is not a setting here; {remedy(name, known)}")
