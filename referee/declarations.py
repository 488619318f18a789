"""Settings that are declared once, as a dataclass's fields.

One declaration gives the default, the check on a stored or configured value, and the menu entry.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, field, fields, replace
from functools import cache
from typing import Any, NamedTuple, TypeVar

from referee.fields import Fields, Read, flag, one_of, whole
from referee.text.wording import Text, Wording

T = TypeVar("T")


class Keyed(NamedTuple):
    """The menu entry of a setting that is keyed as a number."""

    label: Text
    prompt: Text
    allowed: range
    shown: Text | None = None  # its `{number}`, with a unit
    off: Text | None = None  # if there is one, 0 turns the setting off
    note: Wording = ""  # what the setting does


class Picked(NamedTuple):
    """The menu entry of a setting that steps through a few named values."""

    label: Text
    names: Mapping[Any, Wording]
    notes: Mapping[Any, Wording] = {}  # what each value does


class Declaration(NamedTuple):
    """All that is declared about a setting, besides its type and its default."""

    read: Read[Any]
    menu: Keyed | Picked | None


def setting(
    default: T,
    read: Read[T] | None = None,
    menu: Keyed | Picked | None = None,
    *,
    formerly: object = MISSING,
) -> T:
    """A field. Without `read`, it takes just the values that its menu entry offers.

    `formerly` is what a tape means by leaving the field out, if that is not the default.
    """
    metadata = {Declaration: Declaration(read or _reader_for(menu), menu), "formerly": formerly}
    make: Callable[[], T] = lambda: default  # noqa: E731 - a mapping may not be a plain default
    return field(default_factory=make, metadata=metadata)


def declarations(kind: type) -> Mapping[str, Declaration]:
    return {each.name: each.metadata[Declaration] for each in fields(kind)}


@cache
def former_values(kind: type) -> Mapping[str, Any]:
    """What a tape means by leaving out each field that is newer than tapes are."""
    values = {each.name: each.metadata.get("formerly", MISSING) for each in fields(kind)}
    return {name: value for name, value in values.items() if value is not MISSING}


def changed_rule() -> bool:
    """A set-up field that is true in every new game, and false on a tape that leaves it out."""
    return field(default=True, metadata={"formerly": False})


def read_over(defaults: T, given: Fields) -> T:
    """The defaults, with each setting that is given in their place. Any other name is refused."""
    kind: type = type(defaults)
    changes = {
        name: given.get(name, declared.read, getattr(defaults, name))
        for name, declared in declarations(kind).items()
    }
    given.refuse_others()
    return replace(defaults, **changes)  # type: ignore[type-var]  # T is a dataclass


def _reader_for(menu: Keyed | Picked | None) -> Read[Any]:
    if isinstance(menu, Keyed):
        return whole(menu.allowed[0], menu.allowed[-1])
    assert menu is not None, "a setting needs a reader or a menu entry"
    return flag if True in menu.names else one_of(menu.names)
