"""Rat-a-Tat Cat's part of the tape format. The names here are fixed for good."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any, Final

from referee._errors import RefereeError
from referee._fields import Fields, Read, flag, list_of, optional, whole
from referee.rules._events import Event, Tick, Undo
from referee.rules._players import MOST_SEATS, read_name
from referee.rules.ratatat import _entries as entries
from referee.rules.ratatat._deck import HAND_SIZE, HIGHEST_CARD, HIGHEST_HAND
from referee.rules.ratatat._game import RatATat, Refusal
from referee.rules.ratatat._setup import (
    MOST_PLAYERS,
    RatATatRules,
    RatATatSetup,
    ratatat_rules_from,
)
from referee.store._tape_format import TapeFormat, check_seat

_EVENTS: Final[dict[str, type[Event]]] = {
    "call": entries.Call,
    "hand": entries.Hand,
    "undo": Undo,
    "caller": entries.Caller,
    "void": entries.Void,
    "join": entries.JoinSheet,
    "leave": entries.LeaveSheet,
    "end": entries.CloseSheet,
    "tick": Tick,
}
_SEAT: Final = whole(1, MOST_SEATS)


def _fields(_: RatATatSetup) -> dict[str, Read[Any]]:
    return {
        "seat": _SEAT,
        "after": _SEAT,
        "button": _SEAT,
        "cards": list_of(whole(0, HIGHEST_CARD), HAND_SIZE, HAND_SIZE),
        "total": whole(0, HIGHEST_HAND),
        "round": optional(whole(1, 10**9)),
        "void": flag,
        "name": read_name,
    }


def _check(_: RatATatSetup, event: Event, seats: int) -> None:
    check_seat(getattr(event, "seat", None) or getattr(event, "after", None), seats)
    if not isinstance(event, entries.Hand):
        return
    if not event.cards and event.total is None:
        raise RefereeError('a hand has no score; give its four "cards" or its "total"')
    if event.cards and sum(event.cards) != event.points:
        raise RefereeError(
            f"the cards add up to {sum(event.cards)}, not {event.total}; give one or the other"
        )


def played(
    setup: RatATatSetup, events: Sequence[Event], place: Callable[[int], str]
) -> tuple[RatATat, str | None]:
    """The game, and a warning of lines left out. `place` names an event by its index."""
    game, warning, unused = RatATat(setup), None, 0
    for index in sorted(range(len(events)), key=lambda index: events[index].us):
        refusal = game.feed(events[index])
        if refusal is Refusal.NO_SUCH_ROUND or refusal is Refusal.NO_SUCH_SEAT:
            raise RefereeError(f"{place(index)}: {refusal.value}; mend the line or remove it")
        if refusal and refusal is not Refusal.SECOND_CALL:
            warning = warning or f"{place(index)}: {refusal.value}, so the line is left out"
            unused += 1
    return game, f"{warning}, with {unused - 1} more" if unused > 1 else warning


def _read_setup(values: Fields) -> RatATatSetup:
    players = values.need("players", list_of(read_name, 2, MOST_PLAYERS))
    return RatATatSetup(
        players,
        values.get("dealer", whole(1, len(players)), 1),
        values.get("rules", lambda given: ratatat_rules_from(Fields(given)), RatATatRules()),
        values.get("buttons", list_of(_SEAT, len(players), len(players)), ()),
    )


def _write_setup(setup: RatATatSetup) -> dict[str, object]:
    rules = {name: value for name, value in asdict(setup.rules).items() if value}
    return {name: value for name, value in (asdict(setup) | {"rules": rules}).items() if value}


TAPE_FORMAT: Final = TapeFormat(RatATatSetup, _read_setup, _write_setup, _EVENTS, _fields, _check)
