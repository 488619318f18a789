"""What a game must say about itself to be taped."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from referee._errors import RefereeError
from referee._fields import Fields, Read
from referee.rules._cards import Card
from referee.rules._events import Event

Setup = TypeVar("Setup")


@dataclass(frozen=True)
class TapeFormat(Generic[Setup]):
    """How one game's set-up and events are written to a tape and read back."""

    setup: type[Setup]
    read_setup: Callable[[Fields], Setup]
    write_setup: Callable[[Setup], dict[str, object]]
    events: Mapping[str, type[Event]]  # by their names on the tape
    fields: Callable[[Setup], dict[str, Read[Any]]]  # how to read each event field, by its name
    check: Callable[[Setup, Event, int], None]  # refuses an event, given the seats so far


def plain(value: object) -> object:
    """The value as JSON holds it."""
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return value


def check_seat(seat: int | None, seats: int) -> None:
    if seat is not None and seat > seats:
        raise RefereeError(f"there is no seat {seat}; this game's seats are 1 to {seats}")
