"""`Settings` as rows of JSON. The names here are fixed for good.

Each row also holds what the configuration said when the row was written. If the configuration
says something else now, its owner has changed it since, and the configuration wins.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, Final, NamedTuple

from referee.declarations import (
    declarations,
)
from referee.errors import RefereeError
from referee.messages.settings import Settings
from referee.rules.cards import Card
from referee.rules.players import each_once, is_among
from referee.store.database.game_rows import Row


class SettingRow(NamedTuple):
    """One stored setting, with what the configuration said when it was written."""

    name: str
    value: str
    configured: str


CAMERA_ROWS: Final = ("camera", "cameras_met")

_DECLARED: Final = declarations(Settings)


def settings_from(rows: Iterable[SettingRow], configured: Settings) -> tuple[Settings, list[str]]:
    """The settings to start with, and the names of the rows that the configuration overrules."""
    values: dict[str, Any] = {}
    overruled = []
    for name, value, then in (row for row in _with_handicaps(rows) if row.name in _DECLARED):
        with suppress(RefereeError, ValueError, TypeError):  # one bad row spoils no other
            read = _DECLARED[name].read(json.loads(value))
            if _agrees(json.loads(then), json.loads(_configured(name, configured))):
                values[name] = read
                continue
            overruled.append(name)
            if name in ("seating", "handicaps"):
                values[name] = read
    if "handicaps" in overruled:  # it gives them by button, so it speaks only of those seated
        seated = [sitter.name for sitter in values.get("seating", ())]
        own = values["handicaps"].items()
        values["handicaps"] = {name: ms for name, ms in own if not is_among(name, seated)}
    values["players"] = each_once((*values.get("players", ()), *configured.players))
    return replace(configured, **values), overruled


def _with_handicaps(rows: Iterable[SettingRow]) -> Iterable[SettingRow]:
    """The rows, with one for the handicaps if they are still where format 1 has them: in seats."""
    named = {row.name: row for row in rows}
    if "handicaps" not in named and (seating := named.get("seating")):
        with suppress(ValueError, TypeError, KeyError):
            seats = ((seat["name"], seat["handicap_ms"]) for seat in json.loads(seating.value))
            own = json.dumps({name: ms for name, ms in seats if ms is not None})
            named["handicaps"] = SettingRow("handicaps", own, seating.configured)
    return named.values()


def changes(before: Settings, after: Settings) -> list[str]:
    """The rows to write. A seating row from format 1 may hold the only copy of the handicaps."""
    changed = {name for name in _DECLARED if getattr(before, name) != getattr(after, name)}
    return sorted(changed | {"handicaps"} if "seating" in changed else changed)


def rows_for(
    names: Iterable[str], settings: Settings, configured: Settings
) -> Iterator[SettingRow]:
    for name in names:
        yield SettingRow(name, _json(getattr(settings, name)), _configured(name, configured))


def merged_settings(ours: list[Row], theirs: list[Row]) -> list[Row]:
    """Our rows, and those that only they have. The players, handicaps and decks are joined."""
    merged = {row["name"]: row for row in (*theirs, *ours)}
    for row in theirs:
        if (name := row["name"]) in ("players", "handicaps", "deck"):
            with suppress(ValueError, TypeError):
                first, second = json.loads(merged[name]["value"]), json.loads(row["value"])
                both = [*each_once(first + second)] if isinstance(first, list) else second | first
                merged[name] = _holding(merged[name], both)
    return [merged[name] for name in sorted(merged)]


def with_players(rows: list[Row], names: list[str]) -> list[Row]:
    """The rows, with these names among the known players."""
    return merged_settings(rows, [SettingRow("players", _json(names), _json(None))._asdict()])


def under_new_names(rows: list[Row], now: Callable[[str], str | None]) -> list[Row]:
    """The rows, with each player under the name that they have `now`, or gone if that is None."""
    renamed = []
    for row in rows:
        try:
            renamed.append(_holding(row, _renamed(row["name"], json.loads(row["value"]), now)))
        except (ValueError, TypeError, LookupError, AttributeError):  # one bad row spoils no other
            renamed.append(row)
    return renamed


def with_drills_given_back(rows: list[Row], name: str) -> list[Row]:
    """The rows, with the practice times that a merge took from a player as theirs again."""

    def given_back(time: Row) -> Row:
        if name not in (was := time.get("was", [])):
            return time
        return time | {"player": name, "was": was[: was.index(name)]}

    return [
        _holding(row, [*map(given_back, json.loads(row["value"]))])
        if row["name"] == "drills"
        else row
        for row in rows
    ]


def _renamed(setting: str, value: Any, now: Callable[[str], str | None]) -> object:
    match setting:
        case "players":
            return list(each_once(filter(None, map(now, value))))
        case "seating":
            seats = [seat | {"name": name} for seat in value if (name := now(seat["name"]))]
            names = [seat["name"] for seat in seats]
            return [seat for at, seat in enumerate(seats) if not is_among(names[at], names[:at])]
        case "drills":  # a removed player's wait for their return
            return [_moved(time, now(time["player"]) or time["player"]) for time in value]
        case "handicaps":  # in a merge, a player keeps their own
            moved = {new: ms for name, ms in value.items() if (new := now(name))}
            return moved | {name: ms for name, ms in value.items() if name in moved}
        case "pronunciations":
            return {name: spelt for name, spelt in value.items() if now(name) == name}
    return value


def _moved(time: Row, player: str) -> Row:
    if player == time["player"]:
        return time
    return time | {"player": player, "was": [*time.get("was", ()), time["player"]]}


def _holding(row: Row, value: object) -> Row:
    return row if value == json.loads(row["value"]) else row | {"value": json.dumps(value)}


def _configured(name: str, configured: Settings) -> str:
    """All that the configuration says about a setting."""
    sound = configured.volume, configured.muted
    said = {
        "players": None,  # configured players are added to the known ones, and replace nobody
        "seating": configured.ratscrew.handicap_ms,
        "handicaps": configured.ratscrew.handicap_ms,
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
        value = {key: str(each) if isinstance(each, Card) else each for key, each in value.items()}
    return json.dumps(value, default=asdict)
