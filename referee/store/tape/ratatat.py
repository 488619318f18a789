"""Rat-a-Tat Cat's part of the tape format. The names here are fixed for good."""

from collections.abc import Callable, Sequence
from typing import Final

from referee.errors import RefereeError
from referee.fields import Fields, list_of, whole
from referee.rules.events import Event, Redo, Tick, Undo
from referee.rules.players import read_name
from referee.rules.ratatat import entries
from referee.rules.ratatat.deck import HAND_SIZE, HIGHEST_HAND
from referee.rules.ratatat.game import RatATat, Refusal
from referee.rules.ratatat.setup import (
    MOST_PLAYERS,
    RatATatRules,
    RatATatSetup,
    ratatat_rules_from,
)
from referee.store.tape.format import TapeFormat, check_seat
from referee.store.tape.values import LIMITS, read, written

_EVENTS: Final[dict[str, type[Event]]] = {
    "call": entries.Call,
    "hand": entries.Hand,
    "hands": entries.Hands,
    "swap": entries.SwapHands,
    "close": entries.CloseRound,
    "stay-open": entries.StayOpen,
    "undo": Undo,
    "redo": Redo,
    "caller": entries.Caller,
    "void": entries.Void,
    "join": entries.JoinSheet,
    "leave": entries.LeaveSheet,
    "come-back": entries.ComeBack,
    "name": entries.NameOnSheet,
    "buttons": entries.ButtonsOnSheet,
    "rules": entries.RulesOnSheet,
    "one-more-round": entries.OneMoreRound,
    "end": entries.CloseSheet,
    "tick": Tick,
}


def _check(_: RatATatSetup, event: Event, seats: int) -> None:
    check_seat(getattr(event, "seat", None) or getattr(event, "after", None), seats)
    if isinstance(event, entries.RulesOnSheet):
        ratatat_rules_from(Fields(written(event.rules)))
    if isinstance(event, entries.Hands) and len(event.cards) != HAND_SIZE * len(event.seats):
        raise RefereeError(
            f"cards: the list has {len(event.cards)}; give {HAND_SIZE} for each seat"
        )
    if isinstance(event, entries.SwapHands) and len(event.seats) != 2:
        raise RefereeError(f"seats: the list has {len(event.seats)}; give 2")
    if not isinstance(event, entries.Hand):
        return
    if len(event.cards) not in (0, HAND_SIZE):
        raise RefereeError(f"cards: the list has {len(event.cards)}; give {HAND_SIZE}")
    if not event.cards and event.total is None:
        raise RefereeError(
            f'a hand has no score; give its four "cards" or its "total", 0 to {HIGHEST_HAND}'
        )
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
    seats = len(players)
    buttons: tuple[int, ...] = values.get(
        "buttons", list_of(whole(*LIMITS["buttons"]), seats, seats), ()
    )
    checked = {
        "players": players,
        "dealer": values.get("dealer", whole(1, seats), 1),
        "rules": values.get(
            "rules", lambda given: ratatat_rules_from(Fields(given)), RatATatRules()
        ),
        "buttons": buttons,
    }
    setup: RatATatSetup = read(RatATatSetup, values, checked)
    return setup


def _write_setup(setup: RatATatSetup) -> dict[str, object]:
    values = {"players": setup.players, "dealer": setup.dealer, **written(setup)}
    if "rules" in values:
        values["rules"] = written(setup.rules)
    return values


TAPE_FORMAT: Final = TapeFormat(RatATatSetup, _read_setup, _write_setup, _EVENTS, _check)
