"""All the rows of one game: the unit in which history is checked, backed up and salvaged.

SQLite does not notice a changed byte inside a row, so a game's results and its tape each get a
seal: a checksum, set when they are backed up. Triggers clear a seal at any change made through SQL.
"""

import json
import sqlite3
import zlib
from collections.abc import Container, Iterable, Iterator
from typing import Any, NamedTuple

from referee.store.database.faults import DamagedError
from referee.store.database.schema import column_types, later_columns
from referee.store.tape.lines import FORMATS

Row = dict[str, Any]

# The values of `games.deleted`. A copy is outranked if another copy of its game counts instead.
COUNTS, DELETED, OUTRANKED = range(3)


class Results(NamedTuple):
    """A game's rows in `games`, `seats` and `sheets`."""

    game: Row
    seats: list[Row]
    sheets: list[Row]

    @property
    def seal(self) -> int:
        unsealed = {"results_seal", "tape_seal"}
        if self.game["revision"] is None:  # it was sealed before it had a place in the order
            unsealed.add("played")
        seats = [_sealed("seats", seat, {"uid"}) for seat in self.seats]
        sheets = [_sealed("sheets", sheet) for sheet in self.sheets]
        return seal_of([_sealed("games", self.game, unsealed), seats, sheets])


class GameRows(NamedTuple):
    """One game's results, and the lines of its events."""

    results: Results
    lines: list[str]

    @property
    def game(self) -> Row:
        return self.results.game

    @property
    def is_whole(self) -> bool:
        """Format 2 marked no damage, but a game that it rebuilt from its seats has no date."""
        return not self.game["damaged"] and bool(self.game["began"])

    @property
    def has_lost_its_uid(self) -> bool:
        """Such a uid has the game's number, as in format 1, but no date."""
        return not self.game["began"] and self.game["uid"].endswith((" ", " ?"))

    def with_seats(self, seats: list[Row]) -> "GameRows":
        return self._replace(results=self.results._replace(seats=seats))

    def changed(self, **columns: object) -> "GameRows":
        """The same game, with other values in its row of `games`."""
        game = self.game | columns
        seats = [row | {"game": game["id"], "uid": game["uid"]} for row in self.results.seats]
        sheets = [row | {"game": game["id"]} for row in self.results.sheets]
        return GameRows(Results(game, seats, sheets), self.lines)


def seal_of(values: object) -> int:
    return zlib.crc32(json.dumps(values).encode())


def rows(database: sqlite3.Connection, query: str, *values: object) -> list[Row]:
    return list(each_row(database, query, *values))


def each_row(database: sqlite3.Connection, query: str, *values: object) -> Iterator[Row]:
    found = database.execute(query, values)
    names = [column[0] for column in found.description]
    return (dict(zip(names, row, strict=True)) for row in found)


def game_ids(database: sqlite3.Connection) -> list[int]:
    return [game for (game,) in database.execute("SELECT id FROM games ORDER BY id")]


def read_results(database: sqlite3.Connection, game: int) -> Results:
    (row,) = rows(database, "SELECT * FROM games WHERE id = ?", game)
    seats = rows(database, "SELECT * FROM seats WHERE game = ? ORDER BY seat", game)
    return Results(row, seats, rows(database, "SELECT * FROM sheets WHERE game = ?", game))


def read_lines(database: sqlite3.Connection, game: int, *, check: bool) -> Iterator[str]:
    """The tape's events, up to any damage. A seal is far quicker than a `check` of each line."""
    events = "SELECT number, line FROM events WHERE game = ? ORDER BY number"
    for expected, (number, line) in enumerate(database.execute(events, (game,)), 1):
        if check and (number != expected or type(line) is not str or not _is_event(line)):
            raise DamagedError(f"event {expected} of game {game} is not as it was saved")
        yield line


def checked_results(database: sqlite3.Connection, game: int) -> Results:
    results = read_results(database, game)
    check_results(results)
    return results


def checked_game(database: sqlite3.Connection, game: int) -> GameRows:
    results = checked_results(database, game)
    seal = results.game["tape_seal"]
    lines = list(read_lines(database, game, check=seal is None))
    if seal is not None and seal != seal_of(lines):
        raise DamagedError(f"the tape of game {game} is not as it was saved")
    return GameRows(results, lines)


def check_results(results: Results) -> None:
    seal = results.game["results_seal"]
    if not (makes_sense(results) if seal is None else seal == results.seal):
        raise DamagedError(f"game {results.game['id']} is not as it was saved")


def makes_sense(results: Results) -> bool:
    """Whether the results have the form that the box writes, and so can be shown."""
    game, seats, sheets = results
    try:
        sheet = json.loads(sheets[0]["sheet"]) if sheets else {}
        numbers = range(1, len(seats) + 1)
        return (
            all(map(is_typed, ("games", "seats", "sheets"), ([game], seats, sheets)))
            and game["game"] in FORMATS
            and _all_are(str, json.loads(game["setup"])["players"])
            and _all_are(int, [game["played"], *json.loads(game["revision"] or "{}").values()])
            and all(type(json.loads(row["undo"] or "[]")) is list for row in sheets)
            and [seat["seat"] for seat in seats] == list(numbers)
            and bool(seats) == bool(sheets) >= bool(game["finished"])
            and all(_all_are(int, json.loads(seat["reactions_us"] or "[]")) for seat in seats)
            and all(_is_round(row, numbers) for row in sheet.get("rounds", ()))
            and all(type(r["us"]) is int and "said" in r for r in sheet.get("rulings", ()))
        )
    except (ValueError, TypeError, LookupError, AttributeError):
        return False


def is_typed(table: str, found: Iterable[Row]) -> bool:
    types = column_types(table).items()
    return all(type(row[name]) in allowed for row in found for name, allowed in types)


def write_game(database: sqlite3.Connection, game: GameRows) -> None:
    """Write a game under its id, sealed, inside the caller's transaction."""
    number = game.game["id"]
    before = database.execute("SELECT tape_seal FROM games WHERE id = ?", (number,)).fetchone()
    for table in "seats", "sheets":
        database.execute(f"DELETE FROM {table} WHERE game = ?", (number,))
    if before:
        changes = ", ".join(f"{name} = :{name}" for name in game.game if name != "id")
        database.execute(f"UPDATE games SET {changes} WHERE id = :id", game.game)
    else:
        insert(database, "games", [game.game])
    insert(database, "seats", game.results.seats)
    insert(database, "sheets", game.results.sheets)
    if before != (seal_of(game.lines),):
        write_tape(database, number, game.lines)
    seal(database, game)


def write_tape(database: sqlite3.Connection, game: int, lines: list[str]) -> None:
    """Make the game's events these, writing only from the first that differs."""
    held = list(read_lines(database, game, check=False))
    pairs = enumerate(zip(held, lines, strict=False))
    same = next((at for at, (one, other) in pairs if one != other), min(len(held), len(lines)))
    database.execute("DELETE FROM events WHERE game = ? AND number > ?", (game, same))
    new = ((game, number, line) for number, line in enumerate(lines[same:], same + 1))
    database.executemany("INSERT INTO events VALUES (?, ?, ?)", new)


def seal(database: sqlite3.Connection, game: GameRows) -> None:
    seals = game.results.seal, seal_of(game.lines), game.game["id"]
    database.execute("UPDATE games SET results_seal = ?, tape_seal = ? WHERE id = ?", seals)


def insert(database: sqlite3.Connection, table: str, new: Iterable[Row]) -> None:
    for row in new:
        marks = ", ".join("?" * len(row))
        database.execute(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()]
        )


def next_id(database: sqlite3.Connection) -> int:
    last = "SELECT ifnull(max(seq), 0) FROM sqlite_sequence WHERE name = 'games'"
    return int(database.execute(last).fetchone()[0]) + 1


def _sealed(table: str, row: Row, unsealed: Container[str] = ()) -> Row:
    later = later_columns(table)
    return {
        name: value
        for name, value in row.items()
        if name not in unsealed and (value is not None or name not in later)
    }


def _is_event(line: str) -> bool:
    try:
        return type(json.loads(line)["us"]) is int
    except (ValueError, TypeError, KeyError):
        return False


def _is_round(row: Row, seats: range) -> bool:
    named = row["dealer"], row["caller"] or 1, *row["winners"], *row["missed"]
    points = row["penalty"], *(score or 0 for score in row["scores"])
    whole = "void" in row and len(row["scores"]) <= len(seats)
    return whole and all(seat in seats for seat in named) and _all_are(int, points)


def _all_are(kind: type, values: Iterable[object]) -> bool:
    return all(type(value) is kind for value in values)
