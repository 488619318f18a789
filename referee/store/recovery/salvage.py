"""Reads whatever can still be read from a database file, however damaged."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Final

from referee.messages.summary import GameEnd, win_headline
from referee.rules.players import name_key, tidy_name
from referee.store.database import schema
from referee.store.database.box_rows import BoxRows, checked_box, read_players, read_settings
from referee.store.database.faults import is_outside
from referee.store.database.game_rows import (
    GameRows,
    Results,
    Row,
    each_row,
    is_typed,
    makes_sense,
    next_id,
    read_lines,
    read_results,
    rows,
    seal_of,
)
from referee.store.database.revisions import UNKNOWN, as_text, revision_of, stored_revision
from referee.text.language import english
from referee.text.plain_english import without_overrides

# What is known of each game without reading it.
LISTING: Final = """SELECT id, uid, revision, evening, finished, results_seal, tape_seal,
    damaged OR began = '' AS damaged FROM games NOT INDEXED"""

_MOST_GAMES: Final = 1_000_000  # a higher id is itself damage
_NO_RESULTS: Final = {"finished": 0, "headline": "Not finished", "reason": ""}


class History:
    """A database that may be damaged, read as far as it can be. Only a fault of the disk raises."""

    def __init__(self, database: sqlite3.Connection, *, cut_short: bool = False) -> None:
        self._database, self.cut_short = database, cut_short
        self.lost: set[int] = set()  # games that were here, or may have been, but cannot be read
        self.in_part: set[int] = set()
        self.listed_all = False
        self._latest_ms = 0  # of the older games read so far, less its number

    def listing(self) -> dict[int, Row]:
        """The rows of `LISTING`, by number, up to any damage."""
        found = {}
        with what_can_be_read():
            for row in each_row(self._database, LISTING):
                if type(row["evening"]) is int and type(stored_revision(row)) is dict:
                    found[row["id"]] = row
        return found

    def game_ids(self) -> set[int]:
        """The games of which there is any sign."""
        found = []
        for table, column in ("games", "id"), ("sheets", "game"):
            for order in "ASC", "DESC":  # damage in the middle stops a scan
                with what_can_be_read():
                    scan = f"SELECT {column} FROM {table} NOT INDEXED ORDER BY 1 {order}"
                    for (game,) in self._database.execute(scan):
                        found.append(game)
                    self.listed_all |= table == "games"
        known = {game for game in found if type(game) is int and 0 < game <= _MOST_GAMES}
        return known if self.listed_all else set(range(1, max([self.last_id(), *known]) + 1))

    def last_id(self) -> int:
        """The highest number that has been given to a game, or 0 if that cannot be read."""
        with what_can_be_read():
            return last if 0 < (last := next_id(self._database) - 1) <= _MOST_GAMES else 0
        return 0

    def game(self, number: int) -> GameRows | None:
        """As much of a game as can be read, which can always be shown. Ask in order of number."""
        with what_can_be_read():
            if not any(self._has_rows(table, number) for table in ("games", "events", "seats")):
                return None
        results, sound = self._results(number)
        if results is None:
            self.lost.add(number)
            return None
        lines, all_lines = self._lines(results.game)
        copy = GameRows(results, lines)
        if sound and all_lines:
            return copy
        self.in_part.add(number)
        revision = as_text(revision_of(copy)) if sound else UNKNOWN
        uids = Counter(filter(None, [results.game["uid"], *(s["uid"] for s in results.seats)]))
        return copy.changed(damaged=1, revision=revision, uid=uids.most_common(1)[0][0])

    def box(self) -> BoxRows | None:
        with what_can_be_read():
            return checked_box(self._database)
        return None

    def settings(self) -> list[Row]:
        with what_can_be_read():
            return [row for row in read_settings(self._database) if is_typed("settings", [row])]
        return []

    def players(self) -> list[Row]:
        with what_can_be_read():
            return [row for row in read_players(self._database) if is_typed("players", [row])]
        return []

    def _has_rows(self, table: str, game: int) -> bool:
        key = "id" if table == "games" else "game"
        return bool(rows(self._database, f"SELECT 1 FROM {table} WHERE {key} = ? LIMIT 1", game))

    def _lines(self, game: Row) -> tuple[list[str], bool]:
        """The tape's events up to any damage, and whether they are all as they were saved."""
        if not game["began"]:  # without its set-up, a tape is of no use
            return [], True
        seal = game["tape_seal"]
        with what_can_be_read():
            if seal and seal == seal_of(
                lines := [*read_lines(self._database, game["id"], check=False)]
            ):
                return lines, True
        lines = []
        with what_can_be_read():
            for line in read_lines(self._database, game["id"], check=True):
                lines.append(line)
            return lines, seal in (None, seal_of(lines))
        return lines, False

    def _results(self, number: int) -> tuple[Results | None, bool]:
        """The results, and whether they are as they were saved."""
        with what_can_be_read():
            results = self._in_todays_form(read_results(self._database, number))
            if results.game["results_seal"] == results.seal:
                return results, True
            if makes_sense(results):
                return results, results.game["results_seal"] is None
        with what_can_be_read():  # carrying the game on works its results out again from the tape
            (game,) = rows(self._database, "SELECT * FROM games WHERE id = ?", number)
            if makes_sense(bare := self._in_todays_form(Results(game | _NO_RESULTS, [], []))):
                return bare, False
        with what_can_be_read():
            return self._from_its_seats(number), False
        return None, False

    def _from_its_seats(self, number: int) -> Results | None:
        """A finished game whose own row has gone."""
        seats = rows(self._database, "SELECT * FROM seats WHERE game = ? ORDER BY seat", number)
        if not (winners := [seat["name"] for seat in seats if seat["won"]]):
            return None
        kind = "ratatat" if seats[0]["wrong_slaps"] is None else "ratscrew"
        setup = {"tape": 1, "game": kind, "players": [seat["name"] for seat in seats]}
        game = dict.fromkeys(schema.column_types("games")) | {
            "id": number,
            "game": kind,
            "began": "",
            "evening": 0,
            "uid": seats[0]["uid"] or f"{number} {seal_of(seats)} ?",
            "deleted": 0,
            "setup": json.dumps(setup | ({"cards": "ask"} if kind == "ratscrew" else {})),
            "finished": 1,
            "headline": english(win_headline(winners)),
            "reason": english(GameEnd.UNKNOWN.reason),
        }
        sheets = rows(self._database, "SELECT * FROM sheets WHERE game = ?", number)
        results = self._in_todays_form(Results(game, seats, sheets))
        return results if makes_sense(results) else None

    def _in_todays_form(self, results: Results) -> Results:
        """An older game as the migrations would leave it. A damaged file cannot be migrated."""
        game, seats, sheets = results if results.game["uid"] else _in_format_2(results)
        if game["played"] is None:
            began_s = datetime.fromisoformat(game["began"]).timestamp() if game["began"] else 0
            self._latest_ms = max(self._latest_ms, round(began_s) * 1000 - game["id"])
            game = game | {"played": game["id"] + self._latest_ms}
        else:
            self._latest_ms = game["played"] - game["id"]
        seats = [seat | {"uid": seat["uid"] or game["uid"]} for seat in seats]
        return Results(game, seats, sheets)


@contextmanager
def what_can_be_read() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # In a scratch copy, only a damaged header can make SQLite say that it is read-only.
        if is_outside(error) and getattr(error, "sqlite_errorname", "") != "SQLITE_READONLY":
            raise


def _in_format_2(results: Results) -> Results:
    """A game of format 1 as its migration would leave it."""
    game, seats, sheets = results
    words = {name: without_overrides(game[name]) for name in ("headline", "reason")}
    for seat in seats:
        player = seat["player"] and tidy_name(seat["player"])
        seat |= {"name": tidy_name(seat["name"]), "player": player}
        seat["player_key"] = player and name_key(player)
    for sheet in sheets:
        sheet["sheet"] = without_overrides(sheet["sheet"])
    return Results(game | words | {"uid": f"{game['id']} {game['began']}"}, seats, sheets)
