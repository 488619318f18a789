"""Rat-a-Tat Cat in English, for the screen and the log alike."""

from collections.abc import Iterable
from typing import Final

from referee._wording import counted, listed
from referee.messages._views import Badge
from referee.rules.ratatat._game import RatATat
from referee.rules.ratatat._setup import RatATatRules
from referee.rules.ratatat._sheet import SheetEnding

TITLE: Final = "Rat-a-Tat Cat"
_ENDINGS: Final = {
    SheetEnding.ROUNDS: "with the lowest total",
    SheetEnding.TIME: "with the lowest total when time ran out",
    SheetEnding.LAST_ONE_IN: "as the last one in",
    SheetEnding.ALL_OUT: "with the lowest total of those who went out last",
    SheetEnding.AGREED: "with the lowest total when the table stopped",
}


def badge(game: RatATat, seat: int) -> Badge:
    player = game.players[seat - 1]
    return Badge(player.button, player.name)


def names(game: RatATat, seats: Iterable[int]) -> str:
    return listed(game.players[seat - 1].name for seat in seats)


def length(rules: RatATatRules) -> str:
    endings = (
        rules.rounds and counted(rules.rounds, "round"),
        rules.minutes and f"{rules.minutes:g} minute{'s' * (rules.minutes != 1)}",
        rules.limit and f"out at {rules.limit}",
    )
    return ", ".join(ending for ending in endings if ending) or "one deal each"


def addition(cards: Iterable[int]) -> str:
    numbers = list(cards)
    return f"{' + '.join(map(str, numbers))} = {sum(numbers)}"


def round_result(game: RatATat, number: int) -> str:
    row = game.sheet.rows[number - 1]
    if row.void:
        return f"Round {number} is void"
    verb = "wins" if len(row.winners) == 1 else "share"
    return f"{names(game, row.winners)} {verb} round {number} with {row.scores[row.winners[0]]}"


def round_line(game: RatATat, number: int) -> str:
    row = game.sheet.rows[number - 1]
    notes = dict.fromkeys(row.missed, " (missed)")
    if row.caller:
        notes[row.caller] = f" (called, +{row.penalty})" if row.penalty else " (called)"
    scores = (f"{names(game, [s])} {score}{notes.get(s, '')}" for s, score in row.scores.items())
    return f"{round_result(game, number)}: {', '.join(scores)}"


def status(game: RatATat, seat: int) -> str:
    if seat in game.sheet.lineup.left:
        return "left"
    return "out" if game.sheet.is_out(seat) and seat not in game.sheet.winners else ""


def totals_line(game: RatATat) -> str:
    def total(seat: int) -> str:
        note = status(game, seat)
        return f"{names(game, [seat])} {game.sheet.total(seat)}{f' ({note})' if note else ''}"

    return f"Totals: {', '.join(map(total, sorted(game.sheet.lineup.order)))}"


def outcome(game: RatATat) -> tuple[str, str]:
    """Who won, and how."""
    winners, ending = game.sheet.winners, game.sheet.lineup.ending
    if ending is None:
        return "Not finished", f"after {counted(game.sheet.lineup.counted, 'round')}"
    verb = "wins" if len(winners) == 1 else "share the win"
    return f"{names(game, winners)} {verb}", _ENDINGS[ending]
