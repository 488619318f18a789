"""Rat Screw's part of the tape format. The names here are fixed for good."""

from dataclasses import asdict
from typing import Any, Final

from referee._errors import RefereeError
from referee._fields import Fields, Read, flag, list_of, one_of, optional, text, whole
from referee.rules._cards import Card, parse_card
from referee.rules._events import Event, Tick, Undo
from referee.rules._players import MOST_SEATS, read_name
from referee.rules.ratscrew import _events as events
from referee.rules.ratscrew._house import MOST_HANDICAP_MS, CardSource, RatScrewRules, rules_from
from referee.rules.ratscrew._setup import QUIET_MS, RatScrewSetup
from referee.rules.ratscrew._skill import LEVELS
from referee.store._tape_format import TapeFormat, check_seat, plain

_EVENTS: Final[dict[str, type[Event]]] = {
    "down": events.Down,
    "up": events.Up,
    "flip": events.Flip,
    "card": events.Landed,
    "named": events.Named,
    "penalty": events.Penalty,
    "source": events.SourceChanged,
    "keyed": events.Keyed,
    "confirm": events.Confirm,
    "good": events.Good,
    "bad": events.Bad,
    "undo": Undo,
    "overturn": events.Overturn,
    "ok": events.Ok,
    "take-back": events.TakeBack,
    "change": events.Change,
    "missed": events.Missed,
    "give": events.Give,
    "turn": events.Turn,
    "count": events.Count,
    "join": events.Join,
    "leave": events.Leave,
    "end": events.End,
    "winner": events.Winner,
    "tick": Tick,
}
_COUNT: Final = whole(0, 1_000_000)
_RESOLUTION: Final = whole(1, 2**63 - 1)
_SEAT: Final = whole(1, MOST_SEATS)


def _card(value: object) -> Card:
    return parse_card(str(value) if type(value) is int else text(value))


def _fields(_: RatScrewSetup) -> dict[str, Read[Any]]:
    return {
        "seat": _SEAT,
        "after": _SEAT,
        "button": _SEAT,
        "card": lambda value: None if value is None else _card(value),
        "count": optional(_COUNT),
        "depth": _COUNT,
        "onto": _COUNT,
        "resolution_us": _RESOLUTION,
        "within_us": _COUNT,
        "handicap_ms": whole(0, MOST_HANDICAP_MS),
        "name": read_name,
        "tag": text,
        "source": one_of(CardSource),
        **dict.fromkeys(("doubtful", "sure", "alone", "agreed", "at_once"), flag),
    }


def _check(setup: RatScrewSetup, event: Event, seats: int) -> None:
    check_seat(getattr(event, "seat", None) or getattr(event, "after", None), seats)
    dealt = setup.source.deals
    if isinstance(event, events.Flip) and not dealt:
        raise RefereeError('a "flip" needs "stacks" in the set-up; for real cards write "card"')
    if isinstance(event, events.Landed | events.Named | events.Penalty) and dealt:
        raise RefereeError('a real card needs "counts" in the set-up; with "stacks" write "flip"')
    named = events.Named, events.Penalty, events.Keyed, events.Change, events.Missed
    if isinstance(event, named) and getattr(event, "card", None) is None:
        raise RefereeError("card: null will not do; write the card's name")


def _read_setup(values: Fields) -> RatScrewSetup:
    players = values.need("players", list_of(read_name, 2, MOST_SEATS))
    seats = len(players)

    def each_seat(read: Read[Any]) -> Read[tuple[Any, ...]]:
        return list_of(read, seats, seats)

    stacks = values.get("stacks", each_seat(list_of(_card)), ())
    counts = values.get("counts", each_seat(_COUNT), ())
    source = values.get(
        "cards", one_of(CardSource), CardSource.BOX if stacks else CardSource.READER
    )
    if (stacks and counts) or bool(stacks) != source.deals:
        raise RefereeError('give "stacks" when the box deals, or "counts" for real cards')
    if source.follows_play and not any(stacks or counts):
        raise RefereeError('nobody has a card; give each seat\'s "stacks" or "counts"')
    rules = values.get("rules", lambda given: rules_from(Fields(given)), RatScrewRules())
    if len(rules.handicap_ms) > seats:
        raise RefereeError(f"rules: handicap_ms: there are {seats} seats; give one for each")
    return RatScrewSetup(
        players,
        source,
        stacks,
        counts,
        values.get("first", whole(1, seats), 1),
        rules,
        values.get("asks_ok", flag, False),
        values.get("resolution_us", _RESOLUTION, 1),
        values.get("quiet_ms", whole(1, 1000), QUIET_MS),
        values.get("buttons", each_seat(_SEAT), ()),
        values.get("computers", each_seat(optional(one_of(LEVELS))), ()),
    )


def _write_setup(setup: RatScrewSetup) -> dict[str, object]:
    values = {
        "players": setup.players,
        "cards": setup.source,
        "first": setup.first,
        "stacks": plain(setup.stacks),
        "counts": setup.counts,
        "rules": asdict(setup.rules),
        "asks_ok": setup.asks_ok,
        "resolution_us": setup.resolution_us,
        "quiet_ms": setup.quiet_ms,
        "buttons": setup.buttons,
        "computers": setup.computers,
    }
    return {name: value for name, value in values.items() if value}


TAPE_FORMAT: Final = TapeFormat(RatScrewSetup, _read_setup, _write_setup, _EVENTS, _fields, _check)
