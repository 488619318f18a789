"""What the box remembers about each person: their place in the list, seat and handicap."""

from collections.abc import Iterable
from dataclasses import replace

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


def rename(stage: Stage, old: str, new: str | None) -> None:
    """Give a person a new name, keeping their number, seat and handicap. None forgets them."""
    settings = stage.settings

    def now(name: str) -> str | None:
        return new if is_among(name, [old]) else name

    known = settings.players if is_among(old, settings.players) else (*settings.players, old)
    stage.remember(
        players=tuple(filter(None, map(now, known))),
        seating=tuple(replace(s, name=name) for s in settings.seating if (name := now(s.name))),
        drills=tuple(replace(t, player=name) for t in settings.drills if (name := now(t.player))),
        handicaps={name: ms for n, ms in settings.handicaps.items() if (name := now(n))},
        pronunciations={n: spelt for n, spelt in settings.pronunciations.items() if now(n) == n},
    )
