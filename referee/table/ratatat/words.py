"""Rat-a-Tat Cat in English, for the screen and the log alike."""

from collections.abc import Iterable, Sequence
from typing import Final

from referee.messages.views import Badge
from referee.rules.ratatat import entries
from referee.rules.ratatat.game import RatATat, SheetPlayer, Step
from referee.rules.ratatat.setup import RatATatRules
from referee.rules.ratatat.sheet import SheetEnding
from referee.text.plain_english import counted, listed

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


def step(made: Step) -> str:
    """An entry that was made, or was undone, in a sentence."""
    return f"{entry(made.entry, made.players, made.at + 1)}."


def entry(made: entries.Entry, before: Sequence[SheetPlayer], number: int) -> str:
    """An entry for round `number`, given the players as they were before it."""

    def name(seat: int | None) -> str:
        return before[seat - 1].name if seat else "Nobody"

    match made:
        case entries.Hand(seat=seat, cards=cards):
            hand = f"{name(seat)}'s hand in round {number}"
            score = addition(cards) if cards else made.points
            return f"{hand}, corrected to {score}" if made.round else f"{hand}: {score}"
        case entries.Hands():
            return f"The mending of round {number}"
        case entries.Call(seat=seat):
            return f"{name(seat)}'s call of rat-a-tat-cat"
        case entries.Caller(seat=seat):
            return f"{name(seat)} named as the caller in round {number}"
        case entries.Void():
            return f"Round {made.round} {'is void' if made.void else 'counts again'}"
        case entries.OneMoreRound():
            return "One more round"
        case entries.NameOnSheet(seat=seat):
            return f"{name(seat)} is now called {made.name}"
        case entries.JoinSheet():
            return f"{made.name} joins"
        case entries.LeaveSheet(seat=seat):
            return f"{name(seat)} leaves"
        case entries.CloseSheet():
            return "The game ends now"
        case entries.ButtonsOnSheet():
            return "The change of seats"
        case entries.RulesOnSheet():
            return "The change to the house rules"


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
