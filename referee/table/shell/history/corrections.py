"""Corrects a finished game: one more event goes on its tape, and its results follow."""

from referee.messages.queries import CorrectGame, PastGame, RefusedError, Unfinished
from referee.rules.ratatat.deck import HIGHEST_HAND
from referee.rules.ratatat.entries import Hand
from referee.rules.ratatat.game import RatATat
from referee.rules.ratatat.setup import RatATatSetup
from referee.rules.ratscrew.events import Winner
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.rules.ratscrew.timeline import replayed
from referee.table.ratatat import summary as ratatat_summary
from referee.table.ratscrew import summary as ratscrew_summary
from referee.table.ratscrew.words import line
from referee.text.language import english
from referee.text.wording import Text


def new_score(past: PastGame, tape: Unfinished, number: int, seat: int, total: int) -> CorrectGame:
    """The correction that gives a seat another hand in one round of Rat-a-Tat Cat."""
    game_id, rounds = past.listing.id, past.summary.rounds
    if not isinstance(tape.setup, RatATatSetup):
        raise RefusedError(
            Text("Game {game} is Rat Screw, which has a winner but no scores", game=game_id)
        )
    if not 1 <= number <= len(rounds) or seat not in rounds[number - 1].scores:
        raise RefusedError(
            Text(
                "That player has no score for round {number} of game {game}",
                number=number,
                game=game_id,
            )
        )
    if not 0 <= total <= HIGHEST_HAND:
        raise RefusedError(
            Text("A hand cannot score {total}; give 0 to {most}", total=total, most=HIGHEST_HAND)
        )
    game = RatATat(tape.setup, tape.events)
    _check(past, tape, replays=game.over)
    hand = Hand(_end_us(tape), seat, total=total, round=number)
    if game.feed(hand):
        raise RefusedError(Text("That player is not in the game"))
    return CorrectGame(game_id, len(tape.events), hand, ratatat_summary.summary_of(game))


def new_winner(past: PastGame, tape: Unfinished, seat: int) -> CorrectGame:
    """The correction that gives a game of Rat Screw to another player."""
    game_id = past.listing.id
    if not isinstance(tape.setup, RatScrewSetup):
        raise RefusedError(
            Text("Game {game} is Rat-a-Tat Cat, which is won by its scores", game=game_id)
        )
    game = replayed(tape.setup, tape.events).game
    _check(past, tape, replays=bool(game.position.winners))
    winner = Winner(_end_us(tape), seat, overrules=True)
    game.feed(winner)
    if game.position.winners != (seat,):
        raise RefusedError(
            Text("That player had left game {game}, and so cannot have won it", game=game_id)
        )
    said = *past.summary.rulings, (winner.us, english(line(game.rulings[-1], game.position)))
    return CorrectGame(game_id, len(tape.events), winner, ratscrew_summary.summary_of(game, said))


def _check(past: PastGame, tape: Unfinished, *, replays: bool) -> None:
    if not past.summary.finished:
        raise RefusedError(
            Text("Game {game} is not finished; carry it on to correct it", game=past.listing.id)
        )
    if tape.left_out or not replays:
        raise RefusedError(
            Text("Game {game} cannot be corrected: its tape is not whole", game=past.listing.id)
        )


def _end_us(tape: Unfinished) -> int:
    return max((event.us for event in tape.events), default=0)
