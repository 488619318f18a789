"""Ratings, by OpenSkill's Bradley-Terry model. None is kept, so they follow every correction.

A removed player is still rated, unseen, so that nobody else's rating moves.
"""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Final

from referee.messages.story import Rating
from referee.messages.summary import finishing_order
from referee.store.database.box_rows import read_players
from referee.store.database.faults import DamagedError
from referee.store.database.roster import Roster
from referee.store.tape.lines import FORMATS

RATED_GAMES: Final = 500  # of each kind: older ones say little of today's form, and cost time
_FIRST_POINTS: Final = 1000
_POINTS_PER_UNIT: Final = 24

_SEATS: Final = """
    SELECT seats.game, player_key, player, won, status, ifnull(score, 0), ifnull(finish, 0)
    FROM seats JOIN games AS own ON own.id = seats.game
    WHERE player_key NOT NULL AND seats.game IN (
        SELECT id FROM games WHERE games.game = ? AND finished AND NOT deleted
            AND (SELECT count(player_key) FROM seats WHERE game = games.id) > 1
        ORDER BY played DESC, uid DESC LIMIT ?)
    ORDER BY own.played, own.uid, seat"""
_TYPES: Final = [int, str, str, int, str, int, int]


def ratings(database: sqlite3.Connection) -> tuple[Rating, ...]:
    """The ratings of all who have finished a game against another person, the highest first."""
    found = (rating for game in FORMATS for rating in _ratings_at(database, game))
    return tuple(sorted(found, key=lambda rating: -rating.points))


def _ratings_at(database: sqlite3.Connection, game: str) -> Iterator[Rating]:
    from openskill.models import BradleyTerryFull, BradleyTerryFullRating  # too slow for start-up

    rows = database.execute(_SEATS, (game, RATED_GAMES)).fetchall()
    if any(list(map(type, row)) != _TYPES for row in rows):
        raise DamagedError("the ratings cannot be worked out")
    model, roster = BradleyTerryFull(), Roster(read_players(database))
    skills: dict[str, BradleyTerryFullRating] = defaultdict(model.rating)
    played: Counter[str] = Counter()
    for _, seats in groupby(rows, itemgetter(0)):
        results = {
            roster.identity(key): finishing_order(game, won, status, score, place or None)
            for _, key, _, won, status, score, place in seats
        }
        if len(results) > 1:  # a merge on another box can leave one player in both seats
            order = sorted(results.values())
            ranks = [float(order.index(result)) for result in results.values()]
            rated = model.rate([[skills[who]] for who in results], ranks=ranks)
            skills.update(zip(results, (skill for (skill,) in rated), strict=True))
            played.update(results.keys())
    names = {roster.identity(key): roster.name_now(key, name) for _, key, name, *_ in rows}
    for who, skill in skills.items():
        if name := names[who]:
            points = _FIRST_POINTS + round(_POINTS_PER_UNIT * skill.ordinal())
            yield Rating(game, name, points, played[who])
