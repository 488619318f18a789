"""Renaming, merging, removing and bringing back players, inside the caller's transaction."""

import sqlite3
import time
from collections.abc import Iterable
from functools import partial
from typing import Final

from referee.messages.queries import Person, RefusedError
from referee.rules.players import is_among, name_key
from referee.store.database.box_rows import checked_box, read_players, write_box
from referee.store.database.game_rows import Row, checked_game, rows, write_game
from referee.store.database.revisions import edited
from referee.store.database.roster import Player, Roster
from referee.store.database.settings import under_new_names, with_players
from referee.text.wording import Text

# Formats 1 and 2 removed a player by emptying their seats.
_EMPTIED: Final = """SELECT id, deleted, seat, name FROM seats JOIN games ON id = seats.game
    WHERE player IS NULL AND NOT computer AND guest IS NULL"""


def people(database: sqlite3.Connection) -> tuple[Person, ...]:
    """Everyone who has a seat in a stored game or has been changed, by name.

    A name can be there twice, if someone new has it since it was removed or merged.
    """
    roster = Roster(read_players(database))
    seated = """SELECT player_key AS key, max(player) AS name, sum(NOT deleted) AS games
        FROM seats JOIN games ON id = seats.game WHERE player_key NOT NULL GROUP BY player_key"""
    games = {row["key"]: row for row in rows(database, seated)}
    for key in games.keys() - roster.players.keys():
        roster.players[key] = Player(key, 0, games[key]["name"])
    for seat in rows(database, _EMPTIED):
        key = f"{name_key(seat['name'])}\t"
        roster.players[key] = Player(key, 0, seat["name"], removed=1)
        games.setdefault(key, {"games": 0})["games"] += not seat["deleted"]
    found: dict[tuple[str, bool, str], Person] = {}
    for key, player in roster.players.items():
        end, played = roster.end_of(key), games[key]["games"] if key in games else 0
        counts_for = [Person(end.name, played, removed=bool(end.removed))]
        if end != player:
            counts_for.append(Person(player.name, played, merged_into=end.name))
        for person in counts_for:
            who = name_key(person.name), person.removed, person.merged_into or ""
            found[who] = person._replace(games=played + (found[who].games if who in found else 0))
    return tuple(found[who] for who in sorted(found))


def players_now(database: sqlite3.Connection, game: int) -> dict[int, str | None]:
    """Whose records each of a game's seats counts for."""
    return dict(database.execute("SELECT seat, player FROM seats_now WHERE game = ?", (game,)))


def rename(database: sqlite3.Connection, old: str, new: str | None) -> None:
    """Give a player a new name. If someone has it, they are merged. None removes the player."""
    roster = Roster(read_players(database))
    theirs = _players(database, roster, old) or [Player(roster.keys_named(old)[0], 0, old)]
    if new is None:
        _change(database, (player._replace(removed=1) for player in theirs))
    elif not is_among(new, [old]) and (others := _players(database, roster, new)):
        merged = (player._replace(merged_into=others[0].key) for player in theirs)
        _change(database, merged, unchanged=others[:1])
    else:
        _change(database, (player._replace(name=new) for player in theirs))


def bring_back(database: sqlite3.Connection, name: str) -> None:
    """Take back the latest removal or merge of a player who had this name."""
    players = Roster(read_players(database)).players.values()
    gone = [p for p in players if (p.removed or p.merged_into) and is_among(p.name, [name])]
    if gone:
        latest = max(player.changed for player in gone)
        back = [p._replace(merged_into="", removed=0) for p in gone if p.changed == latest]
        _change(database, back, known=[back[0].name])
    elif seats := [seat for seat in rows(database, _EMPTIED) if is_among(seat["name"], [name])]:
        for seat in seats:
            _give_back(database, seat)
        _change(database, (), known=[seats[0]["name"]])
    else:
        raise RefusedError(Text("Nobody called {name} has been removed or merged", name=name))


def key_for(database: sqlite3.Connection, name: str) -> str:
    """The key for a seat that is taken now under this name."""
    roster = Roster(read_players(database))
    key = roster.keys_named(name)[0]
    if key not in roster.players and key != name_key(name):
        _change(database, (), unchanged=[Player(key, 0, name)])
    return key


def _give_back(database: sqlite3.Connection, seat: Row) -> None:
    before = checked_game(database, seat["id"])
    player = {"player": seat["name"], "player_key": key_for(database, seat["name"])}
    seats = [row | player if row["seat"] == seat["seat"] else row for row in before.results.seats]
    write_game(database, edited(before, before.with_seats(seats)))


def _players(database: sqlite3.Connection, roster: Roster, name: str) -> list[Player]:
    """Those who go by the name now, whether or not they have a row yet."""
    found = []
    for key in roster.keys_named(name):
        seat = "SELECT player FROM seats WHERE player_key = ? LIMIT 1"
        if key in roster.players:
            found.append(roster.players[key])
        elif seated := database.execute(seat, (key,)).fetchone():
            found.append(Player(key, 0, seated[0]))
    return found


def _change(
    database: sqlite3.Connection,
    changed: Iterable[Player],
    unchanged: Iterable[Player] = (),
    known: Iterable[str] = (),
) -> None:
    """Store the rows, and make the names in the settings follow. `known` joins the players."""
    stored = checked_box(database)
    now = max([time.time_ns() // 1_000_000, *(row["changed"] + 1 for row in stored.players)])
    new = [*unchanged, *(player._replace(changed=now) for player in changed)]
    before, after = Roster(stored.players), Roster(stored.players, (p._asdict() for p in new))
    settings = under_new_names(stored.settings, partial(after.follow, earlier=before))
    write_box(database, stored._replace(settings=with_players(settings, known), players=after.rows))
