"""Puts history right: deleting a game, correcting it, and giving a seat to another player."""

import sqlite3
from secrets import token_hex

from referee.messages import queries
from referee.messages.queries import PastGame, RefusedError
from referee.rules.players import name_key
from referee.store.database.files import transaction
from referee.store.database.game_rows import checked_game, next_id, write_game, write_tape
from referee.store.database.history import past_game
from referee.store.database.summaries import write_summary
from referee.store.tape.lines import event_line
from referee.text.wording import Text


def apply(database: sqlite3.Connection, edit: queries.Edit) -> PastGame:
    """Make the change, and return the game as it then is."""
    with transaction(database):
        past = past_game(database, edit.id)
        match edit:
            case queries.DeleteGame(game, deleted):
                database.execute("UPDATE games SET deleted = ? WHERE id = ?", (deleted, game))
            case queries.GiveSeat(_, seat, player):
                _give_seat(database, past, seat, player)
            case queries.CorrectGame(game, after, event, summary):
                lines = checked_game(database, game).lines
                if len(lines) != after:
                    raise RefusedError(
                        Text("Game {game} has changed meanwhile; look at it again", game=game)
                    )
                write_tape(database, game, [*lines, event_line(event)])
                people = not all(tally.computer for tally in past.summary.tallies)
                write_summary(database, game, summary, people)
        return past_game(database, edit.id)


def keep_a_deleted_copy(database: sqlite3.Connection, game: int) -> None:
    """Copy a game into the deleted ones, inside the caller's transaction."""
    rows = checked_game(database, game)
    write_game(database, rows.changed(id=next_id(database), uid=token_hex(8), deleted=1))


def _give_seat(database: sqlite3.Connection, past: PastGame, seat: int, player: str) -> None:
    """Whoever already has a seat in the game swaps, since nobody can hold two."""
    game = past.listing.id
    if not any(tally.seat == seat and not tally.computer for tally in past.summary.tallies):
        raise RefusedError(Text("No person had seat {seat} in game {game}", seat=seat, game=game))
    known = "SELECT player FROM seats WHERE player_key = ? LIMIT 1"
    (player,) = database.execute(known, (name_key(player),)).fetchone() or (player,)
    swapped = dict.fromkeys(past.seats_of(player), past.players_now[seat])
    for number, name in (swapped | {seat: player}).items():
        give = "UPDATE seats SET player = ?, player_key = ? WHERE game = ? AND seat = ?"
        database.execute(give, (name, name and name_key(name), game, number))
