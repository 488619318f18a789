"""Renaming, merging, removing and bringing back players."""

import sqlite3
import time
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import filterfalse
from typing import Final

from referee.messages import queries
from referee.messages.queries import Person, RefusedError
from referee.rules.players import each_once, is_among, is_guest, name_key
from referee.store.database.box_rows import checked_box, read_players, write_box
from referee.store.database.files import transaction
from referee.store.database.game_rows import Row, checked_game, rows, write_game
from referee.store.database.revisions import edited
from referee.store.database.roster import Player, Roster
from referee.store.database.settings import under_new_names, with_drills_given_back, with_players
from referee.text.wording import Plural, Text

# Formats 1 and 2 removed a player by emptying their seats.
_EMPTIED: Final = """SELECT id, deleted, seat, name FROM seats JOIN games ON id = seats.game
    WHERE player IS NULL AND NOT computer AND guest IS NULL"""
_SHARED: Final = """SELECT count(DISTINCT id) FROM games JOIN seats_now AS one ON one.game = id
    JOIN seats_now AS other ON other.game = id
    WHERE NOT deleted AND one.player_key = ? AND other.player_key = ?"""


def people(database: sqlite3.Connection, known: Iterable[str] = ()) -> tuple[Person, ...]:
    """Everyone who has a seat in a stored game, has been changed or is `known`, by name.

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
    for name in filterfalse(is_guest, known):
        found.setdefault((name_key(name), False, ""), Person(name, 0))
    return tuple(found[who] for who in sorted(found))


def players_now(database: sqlite3.Connection, game: int) -> dict[int, str | None]:
    """Whose records each of a game's seats counts for."""
    return dict(database.execute("SELECT seat, player FROM seats_now WHERE game = ?", (game,)))


def names_now(database: sqlite3.Connection, names: Iterable[str]) -> tuple[str, ...]:
    """The configuration's players, after any changes that have been made to them on the box."""
    roster = Roster(read_players(database))
    return each_once(filter(None, (roster.name_now(name_key(name), name) for name in names)))


def change_player(
    database: sqlite3.Connection, change: queries.ChangePlayer, known: Sequence[str]
) -> None:
    """Make the change, or refuse it. The `known` players need not have played."""
    with transaction(database):
        here = {name_key(p.name): p.name for p in people(database, known) if not p.is_gone}
        roster = Roster(read_players(database))

        def called(name: str) -> list[Player]:
            if name_key(name) not in here:
                raise RefusedError(Text("There is no player called {name}", name=name))
            unplayed = Player(roster.keys_named(name)[0], 0, here[name_key(name)])
            return _players(database, roster, name) or [unplayed]

        match change:
            case queries.RenamePlayer(name, new):
                theirs = called(name)
                _check_name(new, others=here.keys() - {name_key(name)})
                _change(database, (player._replace(name=new) for player in theirs))
            case queries.MergePlayer(name, into):
                theirs, (other, *_) = called(name), called(into)
                _check_merge(database, theirs[0].name, other.name)
                merged = (player._replace(merged_into=other.key) for player in theirs)
                _change(database, merged, unchanged=[other])
            case queries.RemovePlayer(name):
                _change(database, (player._replace(removed=1) for player in called(name)))
            case queries.BringBack(name):
                _bring_back(database, roster, name)
        database.execute("UPDATE box SET saves = saves + 1")


def key_for(database: sqlite3.Connection, name: str) -> str:
    """The key for a seat that is taken now under this name."""
    roster = Roster(read_players(database))
    key = roster.keys_named(name)[0]
    if key not in roster.players and key != name_key(name):
        _change(database, (), unchanged=[Player(key, 0, name)])
    return key


def _check_name(name: str, others: Iterable[str]) -> None:
    if is_guest(name):
        raise RefusedError(Text("The name {name} is for a guest, who holds no records", name=name))
    if is_among(name, others):
        raise RefusedError(Text("The name {name} is taken; merge the two instead", name=name))


def _check_merge(database: sqlite3.Connection, name: str, into: str) -> None:
    if is_among(name, [into]):
        raise RefusedError(Text("A merge takes two different players"))
    (shared,) = database.execute(_SHARED, (name_key(name), name_key(into))).fetchone()
    if shared:
        raise RefusedError(
            Plural(
                "Both {name} and {other} sat in {count} game, so they cannot be one player",
                "Both {name} and {other} sat in {count} games, so they cannot be one player",
                shared,
                name=name,
                other=into,
            )
        )


def _bring_back(database: sqlite3.Connection, roster: Roster, name: str) -> None:
    named = (player for player in roster.players.values() if is_among(player.name, [name]))
    if gone := [player for player in named if player.removed or player.merged_into]:
        latest = max(player.changed for player in gone)
        back = [p._replace(merged_into="", removed=0) for p in gone if p.changed == latest]
        _change(database, back, returning=back[0].name)
    elif seats := [seat for seat in rows(database, _EMPTIED) if is_among(seat["name"], [name])]:
        for seat in seats:
            _give_back(database, seat)
        _change(database, (), returning=seats[0]["name"])
    else:
        raise RefusedError(Text("Nobody called {name} has been removed or merged", name=name))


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
    returning: str | None = None,
) -> None:
    """Store the rows, and make the names in the settings follow."""
    stored = checked_box(database)
    now = max([time.time_ns() // 1_000_000, *(row["changed"] + 1 for row in stored.players)])
    new = [*unchanged, *(player._replace(changed=now) for player in changed)]
    before, after = Roster(stored.players), Roster(stored.players, (p._asdict() for p in new))
    settings = under_new_names(stored.settings, partial(after.follow, earlier=before))
    if returning:
        settings = with_drills_given_back(with_players(settings, [returning]), returning)
    write_box(database, stored._replace(settings=settings, players=after.rows))
