"""What a game must say about itself to be taped."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from referee.errors import RefereeError
from referee.fields import Fields
from referee.rules.events import Event

Setup = TypeVar("Setup")


@dataclass(frozen=True)
class TapeFormat(Generic[Setup]):
    """How one game's set-up and events are written to a tape and read back."""

    setup: type[Setup]
    read_setup: Callable[[Fields], Setup]
    write_setup: Callable[[Setup], dict[str, object]]
    events: Mapping[str, type[Event]]  # by their names on the tape
    check: Callable[[Setup, Event, int], None]  # refuses an event, given the seats so far


def check_seat(seat: int | None, seats: int) -> None:
    if seat is not None and seat > seats:
        raise RefereeError(f"there is no seat {seat}; this game's seats are 1 to {seats}")
