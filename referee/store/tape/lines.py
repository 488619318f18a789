"""The tape as a file: JSON Lines, the set-up and then an event a line."""

import json
import re
from array import array
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Final, NamedTuple

from referee.errors import RefereeError
from referee.fields import Fields, one_of, whole
from referee.rules.events import Event
from referee.rules.ratatat.setup import RatATatSetup
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.runtime.text_files import read_text, size_in_bytes
from referee.store.tape import ratatat as ratatat_tape
from referee.store.tape import ratscrew as ratscrew_tape
from referee.store.tape.format import TapeFormat
from referee.store.tape.values import read, written

VERSION: Final = 1
MOST_EVENTS: Final = 1_000_000
LONGEST_LINE: Final = 64 * 1024

_MOST_BYTES: Final = 256 << 20
_LINE: Final = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")

Setup = RatScrewSetup | RatATatSetup
FORMATS: Final[dict[str, TapeFormat[Any]]] = {
    "ratscrew": ratscrew_tape.TAPE_FORMAT,
    "ratatat": ratatat_tape.TAPE_FORMAT,
}
_GAMES: Final = {tape_format.setup: game for game, tape_format in FORMATS.items()}
_EVENT_NAMES: Final = {kind: n for d in FORMATS.values() for n, kind in d.events.items()}


class Tape(NamedTuple):
    """A game as it is stored: its set-up and its events."""

    setup: Setup
    events: list[Event]
    warning: str | None = None


class _NotJsonError(RefereeError):
    """The error for a line of a tape that is not JSON."""


def game_of(setup: Setup) -> str:
    return _GAMES[type(setup)]


def setup_line(setup: Setup) -> str:
    game = game_of(setup)
    return _dumps({"tape": VERSION, "game": game, **FORMATS[game].write_setup(setup)})


def event_line(event: Event) -> str:
    return _dumps({"us": event.us, "event": _EVENT_NAMES[type(event)], **written(event)})


def read_tape(path: Path) -> tuple[Tape, Callable[[int], str]]:
    """The tape, and how to name an event by its index, for a fault that shows only in play."""
    lines = _LINE.finditer(read_text(path, "tape", _MOST_BYTES))
    return _parse((line[0] for line in lines), str(path))


def parse_tape(text: Iterable[str], place: str, *, up_to_a_fault: bool = False) -> Tape:
    return _parse(text, place, up_to_a_fault=up_to_a_fault)[0]


def _parse(
    text: Iterable[str], place: str, *, up_to_a_fault: bool = False
) -> tuple[Tape, Callable[[int], str]]:
    lines = list(_lines(text, place))  # all of them first, so that a huge tape is refused quickly
    if not lines:
        raise RefereeError(f"{place}: the tape is empty; its first line must be the set-up")
    number, line = lines[0]
    warning = None
    events: list[Event] = []
    try:
        tape_format, setup = _read_setup(_loads(line))
        kind_named, seats = one_of(tape_format.events), len(setup.players)
        for number, line in lines[1:]:
            try:
                values = _loads(line)
            except _NotJsonError:
                if number < lines[-1][0] or not _cut_short(line):
                    raise
                warning = f"{place}, line {number}: cut short, so it is left out"
                break
            kind = tape_format.events[values.need("event", kind_named)]
            event = read(kind, values)
            tape_format.check(setup, event, seats)
            events.append(event)
            seats += _EVENT_NAMES[kind] == "join"
    except RefereeError as error:
        warning = f"{place}, line {number}: {error}"
        if not up_to_a_fault or number == lines[0][0]:
            raise RefereeError(warning) from None
    numbers = array("Q", (number for number, _ in lines))
    return Tape(setup, events, warning), lambda index: f"{place}, line {numbers[index + 1]}"


def _lines(text: Iterable[str], place: str) -> Iterator[tuple[int, str]]:
    count = 0
    for number, line in enumerate(text, 1):
        if len(line) > LONGEST_LINE // 4 and _too_long(line):
            raise RefereeError(
                f"{place}, line {number}: longer than 64 KiB; a tape has one short event a line"
            )
        if line := line.strip(" \t\r\n\0\ufeff\xa0"):  # a power cut can leave NULs
            count += 1
            if count > MOST_EVENTS + 1:
                raise RefereeError(
                    f"{place}, line {number}: more than a million events; a tape holds one game"
                )
            yield number, line


def _too_long(line: str) -> bool:
    return len(line.rstrip("\r\n").encode(errors="replace")) > LONGEST_LINE


def _cut_short(line: str) -> bool:
    return line.startswith("{") and not line.endswith("}")


def _loads(line: str) -> Fields:
    try:
        if not line.isascii():
            size_in_bytes(line)
        return Fields(json.loads(line))
    except RefereeError as error:
        raise _NotJsonError(error.wording) from None
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
    except (ValueError, RecursionError):
        cause = "a number is too long or brackets are too deep"
    raise _NotJsonError(f"not JSON ({cause}); mend the line or remove it")


def _dumps(values: dict[str, object]) -> str:
    return json.dumps(values, ensure_ascii=False)


def _read_setup(values: Fields) -> tuple[TapeFormat[Any], Setup]:
    if "tape" not in values:
        raise RefereeError('not a set-up; a tape begins with {"tape": 1, "game": …}')
    if (version := values.need("tape", whole(1, 2**31))) > VERSION:
        raise RefereeError(f"tape format {version} is newer than this referee; upgrade it")
    tape_format = FORMATS[values.need("game", one_of(FORMATS))]
    setup = tape_format.read_setup(values)
    values.refuse_misspelt()
    return tape_format, setup
