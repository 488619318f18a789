"""Reads whatever can still be read from a database file, however damaged."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, NamedTuple

from referee.messages.summary import GameEnd, win_headline
from referee.rules.players import name_key, tidy_name
from referee.store.database import schema
from referee.store.database.box_rows import BoxRows, checked_box, read_settings
from referee.store.database.faults import is_outside
from referee.store.database.game_rows import (
    GameRows,
    Results,
    Row,
    is_typed,
    makes_sense,
    read_lines,
    read_results,
    rows,
    seal_of,
)
from referee.store.database.wal import PAGE, committed_pages
from referee.text.language import english
from referee.text.plain_english import without_overrides

SCRATCH: Final = "salvage-"
_MOST_GAMES: Final = 1_000_000  # a higher id is itself damage
_NO_RESULTS: Final = {"finished": 0, "headline": "Not finished", "reason": ""}


class Salvaged(NamedTuple):
    """As much of a game as could be read. It can always be shown."""

    rows: GameRows
    whole: bool


class DamagedDatabase:
    """A scratch copy of a database that may be damaged. Only a fault of the disk raises."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.lost: set[int] = set()  # games that were here, or may have been, but cannot be read
        self.listed_all = False

    def game_ids(self) -> set[int]:
        """The games of which there is any sign."""
        found = []
        for table, column in ("games", "id"), ("sheets", "game"):
            for order in "ASC", "DESC":  # damage in the middle stops a scan
                with _what_can_be_read():
                    scan = f"SELECT {column} FROM {table} NOT INDEXED ORDER BY 1 {order}"
                    for (game,) in self._database.execute(scan):
                        found.append(game)
                    self.listed_all |= table == "games"
        known = {game for game in found if type(game) is int and 0 < game <= _MOST_GAMES}
        return known if self.listed_all else set(range(1, max(known, default=0) + 1))

    def game(self, number: int) -> Salvaged | None:
        with _what_can_be_read():
            if not any(self._has_rows(table, number) for table in ("games", "events", "seats")):
                return None
        if (found := self._results(number)) is None:
            with _what_can_be_read():
                if remains := self._from_its_seats(number):
                    return remains
            self.lost.add(number)
            return None
        (results, whole), lines, all_lines = found, [], False
        with _what_can_be_read():
            for line in read_lines(self._database, number, check=True):
                lines.append(line)
            all_lines = results.game["tape_seal"] in (None, seal_of(lines))
        return Salvaged(GameRows(results, lines), whole and all_lines)

    def box(self) -> BoxRows | None:
        with _what_can_be_read():
            return checked_box(self._database)
        return None

    def settings(self) -> list[Row]:
        with _what_can_be_read():
            return [row for row in read_settings(self._database) if is_typed("settings", [row])]
        return []

    def _has_rows(self, table: str, game: int) -> bool:
        key = "id" if table == "games" else "game"
        return bool(rows(self._database, f"SELECT 1 FROM {table} WHERE {key} = ? LIMIT 1", game))

    def _results(self, number: int) -> tuple[Results, bool] | None:
        with _what_can_be_read():
            results = read_results(self._database, number)
            if makes_sense(results := _in_todays_form(results)):
                return results, results.game["results_seal"] in (None, results.seal)
        with _what_can_be_read():  # carrying the game on works its results out again from the tape
            (game,) = rows(self._database, "SELECT * FROM games WHERE id = ?", number)
            if makes_sense(bare := _in_todays_form(Results(game | _NO_RESULTS, [], []))):
                return bare, False
        return None

    def _from_its_seats(self, number: int) -> Salvaged | None:
        """A finished game whose own row has gone. Without its set-up, its tape is of no use."""
        seats = rows(self._database, "SELECT * FROM seats WHERE game = ? ORDER BY seat", number)
        if not (winners := [seat["name"] for seat in seats if seat["won"]]):
            return None
        kind = "ratatat" if seats[0]["piles"] is None else "ratscrew"
        setup = {"tape": 1, "game": kind, "players": [seat["name"] for seat in seats]}
        game = dict.fromkeys(schema.column_types("games")) | {
            "id": number,
            "game": kind,
            "began": "",
            "evening": 0,
            "uid": "",
            "deleted": 0,
            "setup": json.dumps(setup | ({"cards": "ask"} if kind == "ratscrew" else {})),
            "finished": 1,
            "headline": english(win_headline(winners)),
            "reason": english(GameEnd.UNKNOWN.reason),
        }
        sheets = rows(self._database, "SELECT * FROM sheets WHERE game = ?", number)
        results = _in_todays_form(Results(game, seats, sheets))
        return Salvaged(GameRows(results, []), whole=False) if makes_sense(results) else None


@contextmanager
def salvaging(path: Path, scratch_in: Path) -> Iterator[DamagedDatabase]:
    """The file is left as it is. One that is missing gives a source with nothing in it."""
    with TemporaryDirectory(prefix=SCRATCH, dir=scratch_in) as scratch:
        copy = Path(scratch) / "source.db"
        for part in "", "-journal", "-wal":
            _copy_what_can_be_read(Path(f"{path}{part}"), Path(f"{copy}{part}"))
        _fold_in_the_log(copy)
        with _what_can_be_read(), closing(sqlite3.connect(copy)) as database:
            schema.version_of(database)  # SQLite rolls back a journal that a power cut left
        with closing(_opened(copy)) as database:
            yield DamagedDatabase(database)


@contextmanager
def _what_can_be_read() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # In a scratch copy, only a damaged header can make SQLite say that it is read-only.
        if is_outside(error) and getattr(error, "sqlite_errorname", "") != "SQLITE_READONLY":
            raise


def _copy_what_can_be_read(path: Path, to: Path) -> None:
    """Copy the file, with zeros for any page that the card can no longer read."""
    with to.open("wb") as copy, suppress(FileNotFoundError), path.open("rb", buffering=0) as file:
        for at in range(0, path.stat().st_size, PAGE):
            page = b""
            with suppress(OSError):
                page = os.pread(file.fileno(), PAGE, at)
            copy.write(page.ljust(PAGE, b"\0"))


def _fold_in_the_log(path: Path) -> None:
    log = Path(f"{path}-wal")
    pages = committed_pages(log.read_bytes())
    most = (path.stat().st_size + log.stat().st_size) // PAGE
    with path.open("r+b") as file:
        for number, page in pages.items():
            if 0 < number <= most:
                os.pwrite(file.fileno(), page, (number - 1) * PAGE)
    log.unlink()


def _opened(path: Path) -> sqlite3.Connection:
    """Open the copy under a sound header, and with a sound list of tables if its own is not."""
    first_page = bytearray(schema.first_page())
    first_page[28:32] = bytes(4)  # the file's size is then believed, and not the header's
    with path.open("r+b") as file:
        file.write(first_page[:100])
    with _what_can_be_read(), closing(_read_only(path)) as database:
        if schema.has_tables(database, len(schema.STEPS)):
            return _read_only(path)
    with _what_can_be_read(), closing(sqlite3.connect(path, isolation_level=None)) as database:
        for version in range(1, len(schema.STEPS)):
            if schema.has_tables(database, version):
                schema.add_later_columns(database, version)
                return _read_only(path)
    with path.open("r+b") as file:
        file.write(first_page)
    return _read_only(path)


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)


def _in_todays_form(results: Results) -> Results:
    """A game of format 1 as its migration would leave it, since a source cannot be migrated."""
    game, seats, sheets = results
    if game["uid"]:
        return results
    words = {name: without_overrides(game[name]) for name in ("headline", "reason")}
    for seat in seats:
        player = seat["player"] and tidy_name(seat["player"])
        seat |= {"name": tidy_name(seat["name"]), "player": player}
        seat["player_key"] = player and name_key(player)
    for sheet in sheets:
        sheet["sheet"] = without_overrides(sheet["sheet"])
    return Results(game | words | {"uid": f"{game['id']} {game['began']}"}, seats, sheets)
