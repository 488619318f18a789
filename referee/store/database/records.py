"""Each player's records, added up from the results as they were shown."""

import json
import sqlite3
from statistics import median_low
from typing import Final

from referee.messages.queries import PlayerRecord, Records
from referee.messages.summary import Timed
from referee.store.database.faults import DamagedError

# Beside a lone min(), SQLite takes the plain columns from the row that has the least.
_SUMS: Final = """
    SELECT games.game, player_key, max(player), sum(finished), sum(won), sum(piles),
        sum(races_won), sum(wrong_slaps), sum(rounds_won), min(best_hand),
        group_concat(substr(reactions_us, 2, length(reactions_us) - 2)), max(reaction_resolution_us)
    FROM games JOIN seats_now AS seats ON seats.game = id WHERE player_key NOT NULL AND {games}
    GROUP BY player_key, games.game ORDER BY sum(won) DESC, sum(finished), player_key"""
_QUICKEST: Final = """
    SELECT games.game, player_key, min(best_reaction_us), reaction_resolution_us
    FROM games JOIN seats_now AS seats ON seats.game = id
    WHERE best_reaction_us NOT NULL AND {games}
    GROUP BY player_key, games.game"""
_CLOSEST: Final = """
    SELECT games.game, winner.player_key, min(winner.closest_us), winner.closest_resolution_us,
        ifnull(loser.player, loser.name)
    FROM games JOIN seats_now AS winner ON winner.game = id
        JOIN seats_now AS loser ON loser.game = id AND loser.seat = winner.closest_to
    WHERE {games} GROUP BY winner.player_key, games.game"""
_GAMES: Final = "SELECT count(*), ifnull(sum(finished), 0) FROM games WHERE {games}"
_THE_EVENING: Final = "evening = (SELECT box.evening FROM box)"


def add_up(database: sqlite3.Connection, *, evening: bool) -> Records:
    def rows(query: str) -> sqlite3.Cursor:
        return database.execute(
            query.format(games=f"NOT deleted AND {_THE_EVENING if evening else 'TRUE'}")
        )

    quickest = {(game, key): Timed(*time) for game, key, *time in rows(_QUICKEST)}
    closest = {(game, key): (Timed(*time), loser) for game, key, *time, loser in rows(_CLOSEST)}
    records = []
    for game, key, player, games, wins, *counts, times, coarsest in rows(_SUMS):
        median = Timed(median_low(json.loads(f"[{times}]")), coarsest) if times else None
        best, race = quickest.get((game, key)), closest.get((game, key), (None, None))
        records.append(
            PlayerRecord._make((game, player, games, wins, *counts, best, median, *race))
        )
    for record in records:  # checking every game's seal here would take too long
        bests = record.best_reaction, record.median_reaction, record.closest
        numbers = *record[2:9], *(number for time in filter(None, bests) for number in time)
        named = isinstance(record.player, str) and isinstance(record.closest_to, str | None)
        if not named or not all(isinstance(number, int | None) for number in numbers):
            raise DamagedError("the records cannot be added up")
    games, finished = rows(_GAMES).fetchone()
    return Records(games, finished, tuple(records))
