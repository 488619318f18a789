"""What the box remembers about each person: their place in the list, seat and handicap."""

from collections.abc import Iterable

from referee.messages.settings import Sitter
from referee.rules.players import is_among
from referee.table.ui.stage import Stage


def reseat(stage: Stage, sitters: Iterable[Sitter]) -> None:
    """Remember who sits where, for the next game. A nameless player's handicap leaves with them."""
    seating = tuple(sorted(sitters, key=lambda sitter: sitter.button))
    names = *stage.settings.players, *(sitter.name for sitter in seating)
    handicaps = {n: ms for n, ms in stage.settings.handicaps.items() if is_among(n, names)}
    stage.remember(seating=seating, handicaps=handicaps)


def remember_handicap(stage: Stage, name: str, ms: int) -> None:
    others = {n: each for n, each in stage.settings.handicaps.items() if not is_among(n, [name])}
    stage.remember(handicaps=others | {name: ms})
