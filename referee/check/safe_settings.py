"""A configuration and a tape, with only their numbers and the program's own words."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, Final

from referee.config import READER_KINDS, Config, parse_config, parse_toml, read_config
from referee.declarations import Picked, declarations
from referee.errors import RefereeError
from referee.rules.players import name_key
from referee.rules.ratatat.setup import RatATatRules
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import PRESETS, RatScrewRules
from referee.rules.ratscrew.patterns import PATTERNS
from referee.rules.ratscrew.skill import LEVELS
from referee.runtime.safe_fields import HIDDEN, safe_text
from referee.store.tape.lines import Tape, event_line, setup_line

_RULES: Final = {**declarations(RatScrewRules), **declarations(RatATatRules)}
_SECTIONS: Final = {
    name: section
    for name in declarations(Config)
    if is_dataclass(section := getattr(Config(), name))
}
_SETTINGS: Final = frozenset(
    (
        *declarations(Config),
        *(each.name for section in _SECTIONS.values() for each in fields(section)),
        *_RULES,
        "preset",
    )
)
_CHOICES: Final = frozenset(
    (
        *(*READER_KINDS, *CardSource, *PATTERNS, *PRESETS, *LEVELS),
        *(n for rule in _RULES.values() if isinstance(rule.menu, Picked) for n in rule.menu.names),
        *("auto", "gpiod", "gpiozero", "lgpio", "mock", "pi", "dutch", "french", "none"),
        *("cards", "totals", "good", "lapses"),
    )
)
_NAME_FIELDS: Final = "players", "name"


def safe_configuration(path: Path | None) -> Iterator[str]:
    """Each setting that the file gives, even if the box refuses the file."""
    if path is None:
        yield "There is no file, so the box has its defaults."
        return
    try:
        content = read_config(path)
        given = parse_toml(content)
    except RefereeError as error:
        place = re.search(r"\(at line (\d{1,7}), column \d+\); ", str(error))
        yield f"It is not TOML, at line {place[1]}." if place else "It cannot be read."
        return
    yield from _settings(given)
    try:
        parse_config(content)
    except RefereeError:
        yield "The box refuses this file. `referee check` says why."


def safe_tape(tape: Tape) -> list[str]:
    """The tape as it was understood, with "Player 1" and so on for the names. It still replays."""
    stand_ins: dict[str, str] = {}

    def cleared(value: Any, field: str = "") -> Any:
        if type(value) is tuple:
            return tuple(cleared(each, field) for each in value)
        if is_dataclass(value) and not isinstance(value, type):
            names = (each.name for each in fields(value) if each.init)
            return replace(value, **{name: cleared(getattr(value, name), name) for name in names})
        if type(value) is str and field in _NAME_FIELDS:
            return stand_ins.setdefault(name_key(value), f"Player {len(stand_ins) + 1}")
        return _choice(value) if type(value) is str else value

    return [setup_line(cleared(tape.setup)), *(event_line(cleared(e)) for e in tape.events)]


def _settings(table: Mapping[str, object], within: str = "") -> Iterator[str]:
    for given, value in table.items():
        name = given.lower().replace("-", "_")
        if name not in _SETTINGS:
            yield f"{within}{HIDDEN} is not a setting"
        elif isinstance(value, dict) and name in _SECTIONS and not within:
            yield from _settings(value, f"{name}.")
        else:
            shown = _value(value, names=name in _NAME_FIELDS)
            yield f"{within}{name} = {json.dumps(shown, ensure_ascii=False)}"


def _value(value: object, *, names: bool) -> object:
    if isinstance(value, list):
        return [_value(each, names=names) for each in value]
    if isinstance(value, int | float):
        return value
    return _choice(value) if isinstance(value, str) and not names else HIDDEN


def _choice(text: str) -> str:
    return text if text in _CHOICES else safe_text(text)
