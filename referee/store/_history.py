"""Questions put to the database: which games there are, and what each of them was."""

import json
import sqlite3
from collections.abc import Iterator

from referee._errors import RefereeError
from referee.messages import _queries as queries
from referee.messages._queries import Listing, PastGame, Unfinished
from referee.store._records import add_up
from referee.store._summaries import read_summary
from referee.store._tape import parse_tape


def answer(database: sqlite3.Connection, query: queries.Query[object]) -> object:
    match query:
        case queries.ListGames(skip, most):
            return tuple(_listings(database, "ORDER BY id DESC LIMIT ? OFFSET ?", most, skip))
        case queries.ShowGame(game):
            return past_game(database, game)
        case queries.FetchTape(game):
            return _unfinished(database, game)
        case queries.AddUp(evening):
            return add_up(database, evening=evening)
    raise NotImplementedError(query)


def past_games(database: sqlite3.Connection) -> Iterator[PastGame]:
    """The stored games, in the order of play."""
    for listing in _listings(database, "ORDER BY id"):
        yield PastGame(listing, read_summary(database, listing.id))


def past_game(database: sqlite3.Connection, game: int) -> PastGame:
    return PastGame(_listing(database, game), read_summary(database, game))


def players_now(database: sqlite3.Connection, game: int) -> dict[int, str | None]:
    """Whose records each seat counts for."""
    return dict(database.execute("SELECT seat, player FROM seats WHERE game = ?", (game,)))


def tape_lines(database: sqlite3.Connection, game: int) -> list[str]:
    _listing(database, game)
    setup = database.execute("SELECT setup FROM games WHERE id = ?", (game,))
    events = database.execute("SELECT line FROM events WHERE game = ? ORDER BY number", (game,))
    return [line for (line,) in (*setup, *events)]


def cut_off(database: sqlite3.Connection) -> Unfinished | None:
    """The game that was being played when the box last stopped."""
    found = database.execute("SELECT id FROM box JOIN games ON id = in_play WHERE NOT finished")
    return next((_unfinished(database, game) for (game,) in found.fetchall()), None)


def _unfinished(database: sqlite3.Connection, game: int) -> Unfinished:
    tape = parse_tape(tape_lines(database, game), f"game {game}")
    listing, players = _listing(database, game), players_now(database, game)
    return Unfinished(listing, tape.setup, tuple(tape.events), players)


def _listing(database: sqlite3.Connection, game: int) -> Listing:
    for listing in _listings(database, "WHERE id = ?", game) if 0 < game < 2**63 else ():
        return listing
    raise RefereeError(f"there is no game {game}; `referee history` lists them")


def _listings(database: sqlite3.Connection, which: str, *values: int) -> Iterator[Listing]:
    games = f"SELECT id, game, began, evening, finished, headline, setup FROM games {which}"
    for number, game, began, evening, finished, headline, setup in database.execute(games, values):
        seats = database.execute("SELECT name FROM seats WHERE game = ? ORDER BY seat", (number,))
        players = tuple(name for (name,) in seats) or tuple(json.loads(setup)["players"])
        yield Listing(number, game, began, evening, bool(finished), headline, players)
