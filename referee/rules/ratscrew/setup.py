"""How a game of Rat Screw begins."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Final

from referee.rules.cards import DECK, JOKER, Card
from referee.rules.ratscrew.house import CardSource, RatScrewRules

QUIET_MS: Final = 30


@dataclass(frozen=True, slots=True)
class RatScrewSetup:
    """The players, cards and rules with which a game of Rat Screw begins."""

    players: tuple[str, ...]
    source: CardSource = CardSource.BOX
    stacks: tuple[tuple[Card, ...], ...] = ()  # when the box deals: top card first
    counts: tuple[int, ...] = ()  # with real cards, if the box knows them
    first: int = 1
    rules: RatScrewRules = field(default_factory=RatScrewRules)
    asks_ok: bool = False  # inferred counts end nobody's game until the table agrees
    resolution_us: int = 1  # of the coarsest button in play
    quiet_ms: int = QUIET_MS  # how long a button must rest before it can slap again
    buttons: tuple[int, ...] = ()  # each seat's button, where they are not 1, 2, 3…
    computers: tuple[str | None, ...] = ()  # the level of each seat that the box plays
    best_of: int = 1  # the length of the match that this game belongs to
    match_game: int = 1  # its place in that match
    # A new game has all of these, through `TODAY`. An older tape leaves them out.
    keeps_order: bool = False  # no later press takes the place of a slap that waits for the table
    waits_to_start: bool = False  # in `ask`, the clock starts when the table says so
    asks_before_charging: bool = False  # a caller's cards that show no pattern may be miskeyed


TODAY: Final[Mapping[str, Any]] = {
    "keeps_order": True,
    "waits_to_start": True,
    "asks_before_charging": True,
}


def deck_for(rules: RatScrewRules) -> list[Card]:
    jokers = [JOKER, JOKER] if "joker" in rules.patterns else []
    return [*DECK, *jokers] * rules.decks


def deal(
    rules: RatScrewRules, seats: int, first: int, chance: Random
) -> tuple[tuple[Card, ...], ...]:
    """Shuffle, and deal one card at a time from the first player."""
    deck = deck_for(rules)
    chance.shuffle(deck)
    return tuple(tuple(deck[(seat - first) % seats :: seats]) for seat in range(1, seats + 1))
