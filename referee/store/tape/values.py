"""Writes a dataclass's fields as JSON values and reads them back, going by their declared types.

The dataclass is the only description, so a new field needs no code here, and whatever its type
can hold can be read. A field that a tape leaves out has its default, unless it
declares a former value.
"""

from collections.abc import Mapping
from dataclasses import MISSING, asdict, fields
from enum import Enum
from functools import cache
from types import MappingProxyType, NoneType, UnionType
from typing import Any, Final, NamedTuple, Union, get_args, get_origin, get_type_hints

from referee.declarations import (
    former_values,
)
from referee.fields import (
    Fields,
    Read,
    flag,
    list_of,
    number,
    one_of,
    optional,
    refuse,
    text,
    whole,
)
from referee.rules.cards import Card, parse_card
from referee.rules.players import MOST_SEATS, read_name
from referee.rules.ratatat.deck import HIGHEST_CARD, HIGHEST_HAND
from referee.rules.ratscrew.house import MOST_HANDICAP_MS, RatScrewRules, taped_rules_from

ANY_SIZE: Final = 0, 2**63 - 1
_SEAT: Final = 1, MOST_SEATS
_COUNT: Final = 0, 1_000_000

# The least and most of a whole number, by its field's name. A measured time never has a limit.
LIMITS: Final = {
    "us": (-(2**63), 2**63 - 1),
    "resolution_us": (1, 2**63 - 1),
    "quiet_ms": (1, 1000),
    "handicap_ms": (-MOST_HANDICAP_MS, MOST_HANDICAP_MS),
    "cards": (0, HIGHEST_CARD),
    "total": (0, HIGHEST_HAND),
    "round": (1, 10**9),
    "best_of": (1, 99),
    "match_game": (1, 10**6),
    **dict.fromkeys(("seat", "seats", "after", "button", "buttons"), _SEAT),
    **dict.fromkeys(("count", "counts", "depth"), _COUNT),
}


class Described(NamedTuple):
    """One field of a dataclass. `default` is what a tape means by leaving it out, or `MISSING`."""

    name: str
    type: Any
    default: Any


@cache
def described(kind: type) -> tuple[Described, ...]:
    types, former = get_type_hints(kind), former_values(kind)
    return tuple(
        Described(
            field.name,
            types[field.name],
            former.get(
                field.name,
                field.default if field.default_factory is MISSING else field.default_factory(),
            ),
        )
        for field in fields(kind)
    )


def written(record: Any) -> dict[str, object]:
    """The fields of a dataclass that differ from their defaults, as JSON holds them."""
    kind: type = type(record)
    return {
        name: plain(value)
        for name, _, default in described(kind)
        if (value := getattr(record, name)) != default
    }


def plain(value: object) -> object:
    """The value as JSON holds it."""
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, RatScrewRules):
        return asdict(value)
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return value.value if isinstance(value, Enum) else value


def read(kind: type, values: Fields, known: Mapping[str, object] = MappingProxyType({})) -> Any:
    """A dataclass of that kind. The caller has already read the fields in `known`."""
    given = dict(known)
    for name, read_value, default in _readers(kind, tuple(known)):
        if default is MISSING:
            given[name] = values.need(name, read_value)
        else:
            given[name] = values.get(name, read_value, default)
    return kind(**given)


def read_card(value: object) -> Card:
    if value is None:
        refuse(value, "the card's name")
    return parse_card(str(value) if type(value) is int else text(value))


@cache
def _readers(kind: type, known: tuple[str, ...]) -> list[tuple[str, Read[Any], Any]]:
    return [
        (name, _reader(name, declared), default)
        for name, declared, default in described(kind)
        if name not in known
    ]


def _reader(name: str, declared: Any) -> Read[Any]:
    inner = next((part for part in get_args(declared) if part is not NoneType), None)
    if get_origin(declared) in (Union, UnionType):
        read_inner = _reader(name, inner)
        if inner is int:
            return optional(read_inner)
        return lambda value: None if value is None else read_inner(value)
    if get_origin(declared) is tuple:
        return list_of(_reader(name, inner))
    if issubclass(declared, Enum):
        return one_of(declared)
    readers: dict[type, Read[Any]] = {
        bool: flag,
        int: whole(*LIMITS.get(name, ANY_SIZE)),
        float: number(*ANY_SIZE),
        str: read_name if name == "name" else text,
        Card: read_card,
        RatScrewRules: taped_rules_from,
    }
    return readers[declared]
