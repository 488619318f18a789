"""Adds the history in a file to the one in a folder, and takes nothing away from either."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from referee.batches import batched
from referee.errors import RefereeError
from referee.rules.players import each_once
from referee.store.database import files, schema
from referee.store.database.box_rows import BoxRows, checked_box, write_box
from referee.store.database.game_rows import GameRows, checked_game, game_ids, next_id, write_game
from referee.store.recovery.rebuilding import Losses
from referee.store.recovery.salvage import DamagedDatabase

_AT_A_TIME: Final = 5  # games, so that a running box is never kept from saving for long


@dataclass
class Restored:
    """What a restore did."""

    added: int = 0
    already: int = 0
    renumbered: bool = False
    settings: int = 0
    losses: Losses = field(default_factory=Losses)


def check_is_a_history(path: Path) -> None:
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except OSError as error:
        raise RefereeError(
            f"{path}: cannot be read ({error.strerror}); check the name and its permissions"
        ) from None
    if header[68:72] != schema.APPLICATION_ID.to_bytes(4):
        raise RefereeError(f"{path}: not a referee's history; name a file from `referee backup`")
    if schema.is_newer(int.from_bytes(header[60:64])):
        raise RefereeError(f"{path}: it is from a newer referee; upgrade this one")


def restore(source: DamagedDatabase, database: sqlite3.Connection) -> Restored:
    """Add the games and settings that the database lacks. Doing it twice does no more."""
    done, missing = Restored(), []
    here = dict(database.execute("SELECT uid, id FROM games"))
    for number in sorted(source.game_ids()):
        if not (found := source.game(number)):
            continue
        if (ours := here.get(found.rows.game["uid"])) is None:
            missing.append(number)
            done.losses.parts |= set() if found.whole else {number}
        elif found.whole and _catch_up(database, ours, found.rows):
            done.added += 1
        else:
            done.already += 1
    done.losses.games = source.lost
    done.added += len(missing)
    done.renumbered = not set(missing).isdisjoint(game_ids(database))
    _add_games(database, source, missing, after_ours=done.renumbered)
    with files.transaction(database):
        done.settings = _add_settings(database, source)
    return done


def _catch_up(database: sqlite3.Connection, number: int, theirs: GameRows) -> bool:
    """Take the file's copy of a game only if it is ours and more."""
    with files.transaction(database):
        ours = checked_game(database, number)
        longer = ours.lines == theirs.lines[: len(ours.lines)] != theirs.lines
        if longer := longer and not ours.game["finished"]:
            kept = {name: ours.game[name] for name in ("id", "evening", "deleted")}
            write_game(database, theirs.changed(**kept))
    return longer


def _add_games(
    database: sqlite3.Connection, source: DamagedDatabase, numbers: list[int], *, after_ours: bool
) -> None:
    evenings = checked_box(database).box["evening"] if after_ours else 0
    for handful in batched(numbers, _AT_A_TIME):
        with files.transaction(database):
            for rows, _ in filter(None, map(source.game, handful)):
                taken = database.execute("SELECT 1 FROM games WHERE id = :id", rows.game).fetchone()
                number = next_id(database) if after_ours or taken else rows.game["id"]
                evening = rows.game["evening"] and rows.game["evening"] + evenings
                write_game(database, rows.changed(id=number, evening=evening))
                later = "UPDATE box SET evening = ?1, played_s = 0 WHERE evening < ?1"
                database.execute(later, (evening,))


def _add_settings(database: sqlite3.Connection, source: DamagedDatabase) -> int:
    box, before = checked_box(database)
    ours = {row["name"]: row for row in before}
    for theirs in source.settings():
        name = theirs["name"]
        if ours.setdefault(name, theirs) is not theirs and name in ("players", "handicaps", "deck"):
            with suppress(ValueError, TypeError):
                ours[name] = ours[name] | {"value": _joined(ours[name]["value"], theirs["value"])}
    write_box(database, BoxRows(box, list(ours.values())))
    return sum(row not in before for row in ours.values())


def _joined(ours: str, theirs: str) -> str:
    """Two lists or two tables as one, in which ours comes first."""
    first, second = json.loads(ours), json.loads(theirs)
    both = [*each_once(first + second)] if isinstance(first, list) else second | first
    return ours if both == first else json.dumps(both)
