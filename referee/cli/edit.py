"""`referee edit`: put a stored game right."""

import sqlite3
from argparse import Namespace

from referee.cli.data_folder import data_folder
from referee.cli.history import show
from referee.cli.stored import changing
from referee.config import player_name
from referee.errors import RefereeError
from referee.messages.queries import DeleteGame, Edit, GiveSeat, PastGame, UndoEdit
from referee.rules.players import is_among
from referee.store.database.edits import apply
from referee.store.database.files import NAME, is_in_use
from referee.store.database.history import past_game, with_its_tape
from referee.table.shared.story.lists import name_now
from referee.table.shell.history.corrections import new_score, new_winner
from referee.text.language import english
from referee.text.plain_english import listed


def run(arguments: Namespace) -> int:
    if not ((folder := data_folder(arguments)) / NAME).exists():
        raise RefereeError(f"no games are stored in {folder}; name their folder with --data")
    with changing(arguments) as database:
        past = past_game(database, arguments.id)
        if database.execute("SELECT in_play FROM box").fetchone() == (arguments.id,):
            _refuse_if_running(arguments)
        past = apply(database, _edit(arguments, database, past))
    if arguments.delete:
        print(
            f"Game {arguments.id} is deleted. `referee edit {arguments.id} --undelete` undoes it."
        )
    else:
        show(past)
    return 0


def _refuse_if_running(arguments: Namespace) -> None:
    if is_in_use(data_folder(arguments)):
        raise RefereeError(
            f"game {arguments.id} is open on the box; go back to its main menu first"
        )


def _edit(arguments: Namespace, database: sqlite3.Connection, past: PastGame) -> Edit:
    game = past.listing.id
    if arguments.undo:
        return UndoEdit(game)
    if arguments.give:
        who, name = arguments.give
        return GiveSeat(game, _seat(past, who), player_name(name))
    if arguments.winner is not None:
        return new_winner(past, with_its_tape(database, game), _seat(past, arguments.winner))
    if arguments.score:
        number, who, total = arguments.score
        try:
            number, total = int(number), int(total)
        except ValueError:
            raise RefereeError(
                "--score: give the round, the player and the total, as in --score 2 Ann 7"
            ) from None
        return new_score(past, with_its_tape(database, game), number, _seat(past, who), total)
    return DeleteGame(game, arguments.delete)


def _seat(past: PastGame, who: str) -> int:
    """The seat that a name or a number stands for. Whose records it counts for comes first."""
    tallies, who = sorted(past.summary.tallies, key=lambda tally: tally.seat), who.strip()
    named = (tally.seat for tally in tallies if is_among(who, [tally.name]))
    for seat in *past.seats_of(who), *named:
        return seat
    # The screen numbers players by their buttons, and JSON and CSV by their seats.
    numbered = [tally for tally in tallies if who in (str(tally.seat), str(tally.button))]
    if len(numbered) > 1:
        names = listed([english(name_now(past, tally)) for tally in numbered])
        raise RefereeError(f"{who} is the seat or button of {names}; give a name instead")
    if numbered:
        return numbered[0].seat
    seats = [f"{tally.seat} {english(name_now(past, tally))}" for tally in tallies] or ["none"]
    raise RefereeError(
        f"{who!r} has no seat in game {past.listing.id}; its seats are {listed(seats)}"
    )
