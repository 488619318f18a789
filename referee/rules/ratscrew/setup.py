"""How a game of Rat Screw begins."""

from dataclasses import dataclass, field
from random import Random
from typing import Final

from referee.declarations import (
    changed_rule,
)
from referee.rules.cards import DECK, JOKER, Card
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import RatScrewRules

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
    # No later press takes the place of a slap that waits for the table.
    keeps_order: bool = changed_rule()
    # In `ask`, the clock starts when the table says so.
    waits_to_start: bool = changed_rule()
    # A caller's cards that show no pattern may be miskeyed.
    asks_before_charging: bool = changed_rule()
    # The camera's unsure card may be a phantom, and a claimed pile may not have gone.
    keeps_accounts: bool = changed_rule()
    # In `ask`, a first press is ruled at once. In any source, a slap that is called bad pays alone.
    names_the_first: bool = changed_rule()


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
