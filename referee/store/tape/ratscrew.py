"""Rat Screw's part of the tape format. The names here are fixed for good."""

from dataclasses import asdict
from typing import Any, Final

from referee.errors import RefereeError
from referee.fields import Fields, Read, list_of, one_of, optional, whole
from referee.rules.events import Event, Redo, Tick, Undo
from referee.rules.players import MOST_SEATS, read_name
from referee.rules.ratscrew import events
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import taped_rules_from
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.rules.ratscrew.skill import LEVELS
from referee.store.tape.format import TapeFormat, check_seat
from referee.store.tape.values import LIMITS, read, read_card, written

_EVENTS: Final[dict[str, type[Event]]] = {
    "down": events.Down,
    "up": events.Up,
    "flip": events.Flip,
    "card": events.Landed,
    "named": events.Named,
    "penalty": events.Penalty,
    "maybe-missed": events.MaybeMissed,
    "bare": events.Bare,
    "paid": events.Paid,
    "source": events.SourceChanged,
    "pause": events.Pause,
    "name-the-first": events.NameTheFirst,
    "check": events.Check,
    "keyed": events.Keyed,
    "confirm": events.Confirm,
    "good": events.Good,
    "bad": events.Bad,
    "dispute": events.Dispute,
    "erase": events.Erase,
    "undo": Undo,
    "redo": Redo,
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
    "rename": events.Rename,
    "reseat": events.Reseat,
    "handicap": events.Handicap,
    "rules": events.NewRules,
    "choose-source": events.ChooseSource,
    "start-clock": events.StartClock,
    "end": events.End,
    "winner": events.Winner,
    "tick": Tick,
}


def _check(setup: RatScrewSetup, event: Event, seats: int) -> None:
    check_seat(events.seat_in(event), seats)
    dealt = setup.source.deals
    if isinstance(event, events.Flip) and not dealt:
        raise RefereeError('a "flip" needs "stacks" in the set-up; for real cards write "card"')
    if isinstance(event, events.Landed | events.Named | events.Penalty | events.Sighting) and dealt:
        raise RefereeError('a real card needs "counts" in the set-up; with "stacks" write "flip"')


def _read_setup(values: Fields) -> RatScrewSetup:
    players = values.need("players", list_of(read_name, 2, MOST_SEATS))
    seats = len(players)

    def each_seat(read_one: Read[Any]) -> Read[tuple[Any, ...]]:
        return list_of(read_one, seats, seats)

    stacks = values.get("stacks", each_seat(list_of(read_card)), ())
    counts = values.get("counts", each_seat(whole(*LIMITS["counts"])), ())
    source = values.get(
        "cards", one_of(CardSource), CardSource.BOX if stacks else CardSource.READER
    )
    if (stacks and counts) or bool(stacks) != source.deals:
        raise RefereeError('give "stacks" when the box deals, or "counts" for real cards')
    if source.follows_play and not any(stacks or counts):
        raise RefereeError('nobody has a card; give each seat\'s "stacks" or "counts"')
    rules = values.get("rules", taped_rules_from, taped_rules_from({}))
    if len(rules.handicap_ms) > seats:
        raise RefereeError(f"rules: handicap_ms: there are {seats} seats; give one for each")
    checked = {
        "players": players,
        "source": source,
        "stacks": stacks,
        "counts": counts,
        "first": values.get("first", whole(1, seats), 1),
        "rules": rules,
        "buttons": values.get("buttons", each_seat(whole(*LIMITS["buttons"])), ()),
        "computers": values.get("computers", each_seat(optional(one_of(LEVELS))), ()),
    }
    setup: RatScrewSetup = read(RatScrewSetup, values, checked)
    return setup


def _write_setup(setup: RatScrewSetup) -> dict[str, object]:
    values: dict[str, object] = {
        "players": setup.players,
        "cards": setup.source,
        "first": setup.first,
        **written(setup),
        "rules": asdict(setup.rules),
        "resolution_us": setup.resolution_us,
        "quiet_ms": setup.quiet_ms,
    }
    values.pop("source", None)
    return values


TAPE_FORMAT: Final = TapeFormat(RatScrewSetup, _read_setup, _write_setup, _EVENTS, _check)
