"""Questions put to the database: which games there are, and what each of them was."""

import json
import sqlite3
from collections.abc import Iterator

from referee.messages import queries
from referee.messages.queries import Listing, PastGame, RefusedError, Unfinished
from referee.messages.summary import win_headline
from referee.rules.players import tidy_name
from referee.store.database.across_games import bests, latest_match, match_up_to, rivalries
from referee.store.database.game_rows import Results, checked_game, checked_results
from referee.store.database.players import people, players_now
from referee.store.database.ratings import ratings
from referee.store.database.records import add_up
from referee.store.database.summaries import read_summary
from referee.store.tape.lines import parse_tape
from referee.text.wording import Text


def answer(database: sqlite3.Connection, query: queries.Query[object]) -> object:
    match query:
        case queries.ListGames(skip, most, deleted):
            page = (
                "WHERE (deleted > 0) = ? ORDER BY played DESC, uid DESC, id DESC LIMIT ? OFFSET ?"
            )
            return tuple(
                _past_game(database, r).listing
                for r in _results(database, page, deleted, most, skip)
            )
        case queries.ShowGame(game):
            return past_game(database, game)
        case queries.FetchTape(game):
            return with_its_tape(database, game)
        case queries.AddUp(evening):
            return add_up(database, evening=evening)
        case queries.FetchBests():
            return bests(database)
        case queries.FetchRatings():
            return ratings(database)
        case queries.FetchRivalries():
            return rivalries(database)
        case queries.LatestMatch(kind):
            return latest_match(database, kind)
        case queries.ListPeople(known):
            return people(database, known)
    raise NotImplementedError(query)


def past_games(database: sqlite3.Connection, *, deleted: bool = False) -> Iterator[PastGame]:
    """The stored games, in the order of play."""
    for results in _results(database, "WHERE (deleted > 0) = ? ORDER BY played, uid, id", deleted):
        yield _past_game(database, results)


def past_game(database: sqlite3.Connection, game: int) -> PastGame:
    for results in _results(database, "WHERE id = ?", game) if 0 < game < 2**63 else ():
        return _past_game(database, results)
    raise RefusedError(Text("There is no game {game}; `referee history` lists them", game=game))


def check_all_results(database: sqlite3.Connection) -> None:
    for _ in _results(database, ""):
        pass


def tape_lines(database: sqlite3.Connection, game: int) -> list[str]:
    past_game(database, game)
    rows = checked_game(database, game)
    return [rows.game["setup"], *rows.lines]


def cut_off(database: sqlite3.Connection) -> Unfinished | None:
    """The game that was being played when the box last stopped."""
    query = "SELECT id FROM box JOIN games ON id = in_play WHERE NOT finished AND NOT deleted"
    found = database.execute(query).fetchone()
    return with_its_tape(database, found[0]) if found else None


def with_its_tape(database: sqlite3.Connection, game: int) -> Unfinished:
    """The game, as far as its tape can be read."""
    lines, past = tape_lines(database, game), past_game(database, game)
    tape = parse_tape(lines, f"game {game}", up_to_a_fault=True)
    unread = len(lines) - 1 - len(tape.events)
    match = match_up_to(database, game)
    return Unfinished(past.listing, tape.setup, tuple(tape.events), past.players_now, unread, match)


def _results(database: sqlite3.Connection, which: str, *values: int) -> Iterator[Results]:
    for (game,) in database.execute(f"SELECT id FROM games {which}", values):
        yield checked_results(database, game)


def _past_game(database: sqlite3.Connection, results: Results) -> PastGame:
    game, names = results.game, [seat["name"] for seat in results.seats]
    summary, now = read_summary(results), players_now(database, game["id"])
    winners = [now[tally.seat] or tally.name for tally in summary.tallies if tally.won]
    listing = Listing(
        id=game["id"],
        game=game["game"],
        began=game["began"],
        evening=game["evening"],
        finished=bool(game["finished"]),
        headline=win_headline(winners) if summary.finished else summary.headline,
        players=tuple(names or map(tidy_name, json.loads(game["setup"])["players"])),
        uid=game["uid"],
        deleted=bool(game["deleted"]),
        dated=None if game["dated"] is None else bool(game["dated"]),
        edits=sum(len(json.loads(sheet["undo"] or "[]")) for sheet in results.sheets),
    )
    return PastGame(listing, summary, now)
