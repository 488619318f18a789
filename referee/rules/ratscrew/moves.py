"""The last few things that happened to a real pile, so that a card among them can be put right."""

from dataclasses import replace
from typing import Final, NamedTuple

from referee.rules.events import Tick
from referee.rules.ratscrew.events import Change, Landed, Missed, Sighting, Slap, TakeBack
from referee.rules.ratscrew.position import Position
from referee.rules.ratscrew.sightings import take_in

_KEPT: Final = 16

Happening = Landed | Sighting | Slap | Tick  # the slap was wrong, and the tick ended a claim window


class Move(NamedTuple):
    """One thing that happened to a real pile, kept so that it can be played again."""

    before: Position
    what: Happening


Moves = tuple[Move, ...]


def noting(moves: Moves, position: Position, what: Happening) -> Moves:
    return (*moves, Move(position.copy(), what))[-_KEPT:]


def cards_in(moves: Moves) -> list[Landed]:
    """The cards that can still be corrected, latest first."""
    return [move.what for move in reversed(moves) if isinstance(move.what, Landed)]


def rewrite(
    moves: Moves, position: Position, fix: TakeBack | Change | Missed
) -> tuple[Moves, Position] | None:
    """Play the moves again with one card put right, so that turns and counts follow from it."""
    places = [at for at in reversed(range(len(moves))) if isinstance(moves[at].what, Landed)]
    if isinstance(fix, Missed):
        places.insert(0, len(moves))
    if fix.depth >= len(places):
        return None
    at = places[fix.depth]
    again = [move.what for move in moves[at:]]
    us = again[0].us if again else fix.us
    if isinstance(fix, Missed):
        again.insert(0, Landed(us, fix.card, tag=fix.tag))
    elif isinstance(fix, Change):
        again[0] = replace(cards_in(moves)[fix.depth], card=fix.card, sure=True)
    else:
        del again[0]

    position = (moves[at].before if at < len(moves) else position).copy()
    moves = moves[:at]
    for what in again:
        moves = noting(moves, position, what)
        _redo(position, what)
    return moves, position


def _redo(position: Position, what: Happening) -> None:
    if position.stopped:
        return
    if isinstance(what, Slap):
        position.penalise(what.us, what.seat)
        return
    if isinstance(what, Sighting):
        take_in(position, what)
        return
    if position.claim_us is not None and not position.claim_waits:
        position.claim()
    if isinstance(what, Landed) and not position.stopped:
        position.play(what)
