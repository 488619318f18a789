"""Puts history right: deleting or correcting a game, giving a seat away, and undoing those."""

import json
import sqlite3
from secrets import token_hex
from typing import Final

from referee.messages import queries
from referee.messages.queries import PastGame, RefusedError
from referee.rules.players import is_guest, name_key
from referee.store.database.files import transaction
from referee.store.database.game_rows import (
    COUNTS,
    DELETED,
    GameRows,
    Results,
    Row,
    checked_game,
    next_id,
    read_results,
    write_game,
)
from referee.store.database.history import past_game
from referee.store.database.merge import delete_other_copies
from referee.store.database.players import key_for
from referee.store.database.revisions import edited
from referee.store.database.summaries import write_summary
from referee.store.tape.lines import event_line
from referee.text.wording import Text

_EDITED_COLUMNS: Final = ("finished", "headline", "reason", "deleted")


def apply(database: sqlite3.Connection, edit: queries.Edit) -> PastGame:
    """Make the change, and return the game as it then is."""
    with transaction(database):
        past, before = past_game(database, edit.id), checked_game(database, edit.id)
        if isinstance(edit, queries.UndoEdit):
            after = _undone(before)
        elif (after := _changed(database, edit, past, before)) != before:
            after = _with_a_way_back(before, after)
        if after != before:
            write_game(database, edited(before, after))
            if after.game["deleted"] == COUNTS or before.game["deleted"] == COUNTS:
                delete_other_copies(database, after)
            database.execute("UPDATE box SET saves = saves + 1")
        return past_game(database, edit.id)


def keep_a_deleted_copy(database: sqlite3.Connection, game: int) -> None:
    """Copy a game into the deleted ones, inside the caller's transaction."""
    rows = checked_game(database, game)
    write_game(database, rows.changed(id=next_id(database), uid=token_hex(8), deleted=DELETED))


def _changed(
    database: sqlite3.Connection, edit: queries.Edit, past: PastGame, before: GameRows
) -> GameRows:
    match edit:
        case queries.DeleteGame(_, deleted):
            return before.changed(deleted=DELETED if deleted else COUNTS)
        case queries.GiveSeat(_, seat, player):
            seats = _with_seat_given(database, past, before.results.seats, seat, player)
            return before.with_seats(seats)
        case queries.CorrectGame(game, events, event, summary):
            if len(before.lines) != events:
                raise RefusedError(
                    Text("Game {game} has changed meanwhile; look at it again", game=game)
                )
            people = not all(tally.computer for tally in past.summary.tallies)
            write_summary(database, game, summary, people)
            return GameRows(read_results(database, game), [*before.lines, event_line(event)])
    raise NotImplementedError(edit)


def _with_seat_given(
    database: sqlite3.Connection, past: PastGame, seats: list[Row], seat: int, player: str
) -> list[Row]:
    """Whoever already has a seat in the game swaps, since nobody can hold two."""
    if not any(tally.seat == seat and not tally.computer for tally in past.summary.tallies):
        raise RefusedError(
            Text("No person had seat {seat} in game {game}", seat=seat, game=past.listing.id)
        )
    known = "SELECT player FROM seats_now WHERE player_key = ? LIMIT 1"
    (player,) = database.execute(known, (name_key(player),)).fetchone() or (player,)
    holder = {name: seats[seat - 1][name] for name in ("player", "player_key", "guest")}
    given = dict.fromkeys(past.seats_of(player), holder)
    if is_guest(player) and not given:
        given[seat] = {"player": None, "player_key": None, "guest": 1}
    elif seat not in given:
        given[seat] = {"player": player, "player_key": key_for(database, player), "guest": None}
    return [row | given.get(row["seat"], {}) for row in seats]


def _with_a_way_back(before: GameRows, after: GameRows) -> GameRows:
    """The edited game, with what is needed to undo the edit. One with no results needs nothing."""
    if not before.results.sheets:
        return after
    (was,), (now,) = before.results.sheets, after.results.sheets
    way_back = {
        "game": {name: before.game[name] for name in _EDITED_COLUMNS},
        "seats": before.results.seats,
        "sheet": was["sheet"] if was["sheet"] != now["sheet"] else None,
        "taped": len(after.lines) - len(before.lines),
    }
    undo = json.dumps([*json.loads(was["undo"] or "[]"), way_back])
    return after._replace(results=after.results._replace(sheets=[now | {"undo": undo}]))


def _undone(copy: GameRows) -> GameRows:
    """The game as it was before its last edit."""
    game, _, sheets = copy.results
    edits = json.loads(sheets[0]["undo"] or "[]") if sheets else []
    if not edits and game["deleted"]:
        return copy.changed(deleted=COUNTS)
    if not edits or (edits[-1]["taped"] and not copy.is_whole):
        raise RefusedError(Text("Game {game} has no edit that can be undone", game=game["id"]))
    last = edits.pop()
    undo = json.dumps(edits) if edits else None
    sheet = sheets[0] | {"sheet": last["sheet"] or sheets[0]["sheet"], "undo": undo}
    lines = copy.lines[: len(copy.lines) - last["taped"]]
    was = last["game"] | {"deleted": DELETED if last["game"]["deleted"] else COUNTS}
    return GameRows(Results(game, last["seats"], [sheet]), lines).changed(**was)
