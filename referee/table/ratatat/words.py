"""The wording of Rat-a-Tat Cat, and its lines for the log."""

from collections.abc import Iterable, Sequence
from typing import Final

from referee.messages.summary import LEFT, OUT, GameEnd, win_headline
from referee.messages.views import Badge
from referee.rules.ratatat import entries
from referee.rules.ratatat.game import RatATat, SheetPlayer, Step
from referee.rules.ratatat.setup import RatATatRules
from referee.text.language import english
from referee.text.wording import Plural, Text, Wording, joined, listed

_PLAIN_ENTRIES: Final[dict[type[entries.Entry], Text]] = {
    entries.Hands: Text("The mending of round {round}"),
    entries.Call: Text("{name}'s call of rat-a-tat-cat"),
    entries.OneMoreRound: Text("One more round"),
    entries.SwapHands: Text("The swap of two hands in round {round}"),
    entries.CloseRound: Text("The end of round {round}"),
    entries.ComeBack: Text("{name} comes back"),
    entries.LeaveSheet: Text("{name} leaves"),
    entries.CloseSheet: Text("The game ends now"),
    entries.ButtonsOnSheet: Text("The change of seats"),
    entries.RulesOnSheet: Text("The change to the house rules"),
}


def badge(game: RatATat, seat: int) -> Badge:
    player = game.players[seat - 1]
    return Badge(player.button, player.name)


def name(game: RatATat, seat: int) -> str:
    return game.players[seat - 1].name


def names(game: RatATat, seats: Iterable[int]) -> Wording:
    return listed(name(game, seat) for seat in seats)


def length(rules: RatATatRules) -> Wording:
    """How long the game is, as a setting's value."""
    endings: list[Text] = []
    if rules.rounds:
        endings.append(Plural("{count} round", "{count} rounds", rules.rounds))
    if rules.minutes:
        endings.append(Plural("{count} minute", "{count} minutes", rules.minutes))
    if rules.limit:
        endings.append(Text("out at {limit}", limit=rules.limit))
    return joined(", ", endings) or Text("one deal each")


def length_sentence(rules: RatATatRules) -> Text:
    if rules.rounds or rules.minutes:
        return Text("{length}.", length=length(rules))
    return Text("Out at {limit}.", limit=rules.limit) if rules.limit else Text("One deal each.")


def addition(cards: Iterable[int]) -> str:
    numbers = list(cards)
    return f"{' + '.join(map(str, numbers))} = {sum(numbers)}"


def step(made: Step) -> Text:
    """An entry that was made, or was undone, in a sentence."""
    return Text("{entry}.", entry=entry(made.entry, made.players, made.at + 1))


def entry(made: entries.Entry, before: Sequence[SheetPlayer], number: int) -> Text:
    """An entry for round `number`, given the players as they were before it."""
    seat = getattr(made, "seat", None)
    return _entry(made).given(name=before[seat - 1].name if seat else "", round=number)


def _entry(made: entries.Entry) -> Text:
    match made:
        case entries.Hand(cards=cards):
            score = addition(cards) if cards else made.points
            if made.round:
                return Text("{name}'s hand in round {round}, corrected to {score}", score=score)
            return Text("{name}'s hand in round {round}: {score}", score=score)
        case entries.Caller(seat=None):
            return Text("Nobody named as the caller in round {round}")
        case entries.Caller():
            return Text("{name} named as the caller in round {round}")
        case entries.Void(void=True):
            return Text("Round {number} is void", number=made.round)
        case entries.Void():
            return Text("Round {number} counts again", number=made.round)
        case entries.NameOnSheet():
            return Text("{name} is now called {new_name}", new_name=made.name)
        case entries.JoinSheet():
            return Text("{newcomer} joins", newcomer=made.name)
    return _PLAIN_ENTRIES[type(made)]


def round_result(game: RatATat, number: int) -> Text:
    row = game.sheet.rows[number - 1]
    if row.void:
        return Text("Round {number} is void", number=number)
    result = Plural(
        "{names} wins round {round} with {points}",
        "{names} share round {round} with {points}",
        len(row.winners),
    )
    points = row.scores[row.winners[0]]
    return result.given(names=names(game, row.winners), round=number, points=points)


def round_line(game: RatATat, number: int) -> str:
    row = game.sheet.rows[number - 1]
    notes = dict.fromkeys(row.missed, " (missed)")  # not shown
    if row.caller:
        penalty = f", +{row.penalty}" if row.penalty else ""
        notes[row.caller] = f" (called{penalty})"  # not shown
    scores = (f"{name(game, s)} {score}{notes.get(s, '')}" for s, score in row.scores.items())
    return f"{english(round_result(game, number))}: {', '.join(scores)}"


def status(game: RatATat, seat: int) -> str:
    if seat in game.sheet.lineup.left:
        return LEFT
    return OUT if game.sheet.is_out(seat) and seat not in game.sheet.winners else ""


def totals_line(game: RatATat) -> str:
    def total(seat: int) -> str:
        note = status(game, seat)
        return f"{name(game, seat)} {game.sheet.total(seat)}{f' ({note})' if note else ''}"

    return f"Totals: {', '.join(map(total, sorted(game.sheet.lineup.order)))}"  # not shown


def outcome(game: RatATat) -> tuple[Text, Text]:
    """Who won, and how."""
    winners, lineup = game.sheet.winners, game.sheet.lineup
    if lineup.ending is None:
        rounds = Plural("after {count} round", "after {count} rounds", lineup.counted)
        return Text("Not finished"), rounds
    return win_headline([name(game, seat) for seat in winners]), GameEnd[lineup.ending.name].reason


def outcome_line(game: RatATat) -> str:
    return " ".join(map(english, outcome(game)))
