"""Matches, bests and head-to-head records. None is kept, so they follow every correction."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from typing import Final

from referee.messages.story import Bests, Feat, Match, Rivalry
from referee.messages.summary import LEFT
from referee.store.database.faults import DamagedError
from referee.store.database.game_rows import OUTRANKED, Results, Row, checked_results
from referee.store.database.players import players_now

_BESTS: Final = """
    SELECT player_key, min(best_reaction_us), min(closest_us), min(best_hand) FROM seats_now
    WHERE player_key NOT NULL AND game NOT IN (SELECT id FROM games WHERE deleted)
    GROUP BY player_key"""
_RIVALRIES: Final = """
    SELECT games.game, max(one.player), max(other.player), count(*), sum(one.won), sum(other.won)
    FROM games JOIN seats_now AS one ON one.game = id
        JOIN seats_now AS other ON other.game = id AND other.player_key > one.player_key
    WHERE finished AND NOT deleted
    GROUP BY games.game, one.player_key, other.player_key ORDER BY count(*) DESC"""


def bests(database: sqlite3.Connection) -> Bests:
    rows = database.execute(_BESTS).fetchall()
    if not all(isinstance(best, int | None) for _, *own in rows for best in own):
        raise DamagedError("the records cannot be added up")
    return {
        feat: {row[0]: row[column] for row in rows if row[column] is not None}
        for column, feat in enumerate((Feat.FASTEST_HAND, Feat.CLOSEST_WIN, Feat.BEST_HAND), 1)
    }


def rivalries(database: sqlite3.Connection) -> tuple[Rivalry, ...]:
    """Each pair of players once for each game, those who have met most often first."""
    found = tuple(Rivalry(*row) for row in database.execute(_RIVALRIES))
    if any(list(map(type, rivalry)) != [str, str, str, int, int, int] for rivalry in found):
        raise DamagedError("the head-to-head records cannot be added up")
    return found


def latest_match(database: sqlite3.Connection, game: str) -> Match | None:
    """Tonight's comes first, whatever has been restored since."""
    latest = """SELECT id FROM games WHERE game = ? AND NOT deleted
        ORDER BY evening = (SELECT box.evening FROM box) DESC, played DESC, uid DESC LIMIT 1"""
    found = database.execute(latest, (game,)).fetchone()
    return match_up_to(database, found[0]) if found else None


def match_up_to(database: sqlite3.Connection, game: int) -> Match | None:
    """The match that this game belongs to, if any, as it stood after it."""
    last = checked_results(database, game)
    best_of, number = _place_in_match(last)
    if best_of == 1:
        return None
    winners: list[tuple[str, ...]] = [()] * number
    for results in _back_from(database, last):
        if _place_in_match(results) == (best_of, number):
            number -= 1
            if not results.game["deleted"]:
                winners[number] = _names_now(database, results, lambda seat: seat["won"])
        if not number:
            break
    players = _names_now(database, last, lambda seat: seat["status"] != LEFT)
    return Match(best_of, players, tuple(winners))


def _names_now(
    database: sqlite3.Connection, results: Results, which: Callable[[Row], bool]
) -> tuple[str, ...]:
    now = players_now(database, results.game["id"])
    return tuple(now[seat["seat"]] or seat["name"] for seat in results.seats if which(seat))


def _back_from(database: sqlite3.Connection, last: Results) -> Iterator[Results]:
    earlier = f"""SELECT id FROM games WHERE game = :game AND (played, uid) <= (:played, :uid)
        AND (deleted != {OUTRANKED} OR id = :id)
        ORDER BY played DESC, uid DESC, id = :id DESC, deleted"""
    return (checked_results(database, game) for (game,) in database.execute(earlier, last.game))


def _place_in_match(results: Results) -> tuple[int, int]:
    setup = json.loads(results.game["setup"])
    return setup.get("best_of", 1), setup.get("match_game", 1)
