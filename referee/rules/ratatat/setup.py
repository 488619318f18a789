"""How a game of Rat-a-Tat Cat begins, and its house rules."""

from dataclasses import dataclass, field
from typing import Final

from referee.declarations import (
    Keyed,
    changed_rule,
    read_over,
    setting,
)
from referee.fields import Fields, number, optional, whole
from referee.text.wording import Text

MOST_PLAYERS: Final = 6


@dataclass(frozen=True, slots=True)
class RatATatRules:
    """Rat-a-Tat Cat's house rules.

    Of the endings that are set, the first to come ends the game. With none, each player deals once.
    """

    rounds: int | None = setting(None, optional(whole(1, 10**9)))
    minutes: float | None = setting(None, optional(number(0.001, 1440)))
    limit: int | None = setting(None, optional(whole(1, 10**9)))
    caller_penalty: int = setting(
        0,
        whole(0, 999),
        Keyed(
            Text("Caller's penalty"),
            Text("Points for a caller whom someone beats"),
            range(100),
            note=Text("Points added to a caller whom someone beats"),
        ),
    )

    def rounds_for(self, players: int) -> int | None:
        return self.rounds or (None if self.minutes or self.limit else players)


@dataclass(frozen=True, slots=True)
class RatATatSetup:
    """The players and rules with which a game of Rat-a-Tat Cat begins."""

    players: tuple[str, ...]
    dealer: int = 1
    rules: RatATatRules = field(default_factory=RatATatRules)
    buttons: tuple[int, ...] = ()  # each seat's button, where they are not 1, 2, 3…
    best_of: int = 1  # the length of the match that this game belongs to
    match_game: int = 1  # its place in that match
    # A round stays open until the scorekeeper closes it. Before, its last hand closed it.
    stays_open: bool = changed_rule()


def ratatat_rules_from(fields: Fields) -> RatATatRules:
    return read_over(RatATatRules(), fields)
