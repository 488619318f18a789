"""`Settings` as rows of JSON. The names here are fixed for good.

Each row also holds what the configuration said when the row was written. If the configuration
says something else now, its owner has changed it since, and the configuration wins.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, Final, NamedTuple

from referee._errors import RefereeError
from referee._fields import Fields, Read, flag, list_of, number, one_of, optional, refuse, whole
from referee.messages._settings import LOUDEST, Settings, Sitter
from referee.rules._cards import Card, parse_card
from referee.rules._players import MOST_SEATS, is_among, read_name
from referee.rules.ratatat._setup import ratatat_rules_from
from referee.rules.ratscrew._house import MOST_HANDICAP_MS, CardSource, rules_from
from referee.rules.ratscrew._skill import LEVELS


class SettingRow(NamedTuple):
    """One stored setting, with what the configuration said when it was written."""

    name: str
    value: str
    configured: str


def _sitter(value: object) -> Sitter:
    given = Fields(value)
    return Sitter(
        given.need("button", whole(1, MOST_SEATS)),
        given.need("name", read_name),
        given.get("handicap_ms", optional(whole(0, MOST_HANDICAP_MS)), None),
        given.get("computer", optional(one_of(LEVELS)), None),
    )


def _deck(value: object) -> dict[str, Card]:
    if not isinstance(value, dict):
        refuse(value, "each tag's card")
    return {tag: parse_card(str(card)) for tag, card in value.items()}


_READERS: Final[dict[str, Read[Any]]] = {
    "players": list_of(read_name),
    "seating": list_of(_sitter),
    "ratscrew": lambda value: rules_from(Fields(value)),
    "source": optional(one_of(CardSource)),
    "beat_ms": optional(whole(1, 10**6)),
    "teaching": flag,
    "deck": _deck,
    "ratatat": lambda value: ratatat_rules_from(Fields(value)),
    "by_totals": flag,
    "volume": whole(1, LOUDEST),
    "muted": flag,
    "camera_area": list_of(number(0, 1), 4, 4),
}


def settings_from(rows: Iterable[SettingRow], configured: Settings) -> tuple[Settings, list[str]]:
    """The settings to start with, and the names of the rows that the configuration overrules."""
    values: dict[str, Any] = {}
    overruled = []
    for name, value, then in (row for row in rows if row.name in _READERS):
        with suppress(RefereeError, ValueError, TypeError):  # one bad row spoils no other
            read = _READERS[name](json.loads(value))
            if _agrees(json.loads(then), json.loads(_configured(name, configured))):
                values[name] = read
                continue
            overruled.append(name)
            if name == "seating":
                values[name] = tuple(replace(sitter, handicap_ms=None) for sitter in read)
    known = values.get("players", ())
    values["players"] = (*known, *(n for n in configured.players if not is_among(n, known)))
    return replace(configured, **values), overruled


def changes(before: Settings, after: Settings) -> list[str]:
    return [name for name in _READERS if getattr(before, name) != getattr(after, name)]


def rows_for(
    names: Iterable[str], settings: Settings, configured: Settings
) -> Iterator[SettingRow]:
    for name in names:
        yield SettingRow(name, _json(getattr(settings, name)), _configured(name, configured))


def _configured(name: str, configured: Settings) -> str:
    """All that the configuration says about a setting."""
    sound = configured.volume, configured.muted
    said = {
        "players": None,  # configured players are added to the known ones, and replace nobody
        "seating": configured.ratscrew.handicap_ms,
        "volume": sound,
        "muted": sound,
    }
    return _json(said.get(name, getattr(configured, name)))


def _agrees(then: object, now: object) -> bool:
    """Whether the configuration is unchanged. A house rule new in this version is no change."""
    if isinstance(then, dict) and isinstance(now, dict):
        return all(now.get(name) == value for name, value in then.items())
    return then == now


def _json(value: object) -> str:
    if isinstance(value, Mapping):
        value = {tag: str(card) for tag, card in value.items()}
    return json.dumps(value, default=asdict)
