"""What is kept of a game of Rat-a-Tat Cat."""

from referee.messages.summary import GameEnd, Summary, Tally
from referee.rules.players import is_guest
from referee.rules.ratatat.game import RatATat
from referee.table.ratatat.words import status


def summary_of(game: RatATat) -> Summary:
    sheet = game.sheet
    tallies = tuple(_tally(game, seat) for seat in sheet.lineup.order)
    ending = GameEnd[sheet.lineup.ending.name] if sheet.lineup.ending else None
    return Summary(ending, tallies, tuple(sheet.rows), game.rules.limit)


def _tally(game: RatATat, seat: int) -> Tally:
    sheet = game.sheet
    played = [(row, hand) for row in sheet.rows if (hand := row.hand(seat)) is not None]
    return Tally(
        seat,
        *game.players[seat - 1],
        guest=is_guest(game.players[seat - 1].name),
        won=seat in sheet.winners,
        score=sheet.total(seat),
        status=status(game, seat),
        place=sheet.places[seat] if game.over and game.stays_open else None,
        start=sheet.lineup.starts[seat - 1],
        rounds_won=sum(seat in row.winners for row, _ in played),
        best_hand=min((hand for _, hand in played), default=None),
    )
