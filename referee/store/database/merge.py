"""Merges a copy of one game into a database. Restoring, recovery and the stick all do it here."""

import sqlite3
from typing import NamedTuple

from referee.store.database.game_rows import (
    COUNTS,
    DELETED,
    OUTRANKED,
    GameRows,
    checked_game,
    next_id,
    rows,
    write_game,
)
from referee.store.database.revisions import edited
from referee.store.database.versions import covers, worth_keeping


class Merged(NamedTuple):
    """What became of a copy of a game."""

    id: int  # of the row that now holds it, or holds something better
    changed: bool
    added: bool  # the database had no copy of the game
    rival: tuple[int, int] | None = None  # two copies that went different ways; the first counts


def merge_game(database: sqlite3.Connection, copy: GameRows, *, keep_id: bool) -> Merged:
    """Merge a copy inside the caller's transaction. The game keeps the number that it has here."""
    ours = {each.game["id"]: each for each in _our_copies(database, copy)}
    kept = worth_keeping([*ours.values(), copy])
    if all(any(each is own for own in ours.values()) for each in kept):
        return Merged(_holder(ours, copy), changed=False, added=False)
    numbers = _numbers(ours, kept)
    placed = {}
    for at, each in enumerate(kept):
        number = numbers.get(at) or _new_id(database, copy.game["id"] if keep_id else 0)
        standing = DELETED if each.game["deleted"] == DELETED else OUTRANKED if at else COUNTS
        placed[number] = each.changed(id=number, deleted=standing)
        write_game(database, placed[number])
    for number in ours.keys() - placed.keys():  # a number that has been shown does not vanish
        write_game(database, ours[number].changed(deleted=OUTRANKED))
    whole = [number for number, each in placed.items() if each.is_whole]
    is_new_rival = len(whole) > max(1, sum(each.is_whole for each in ours.values()))
    rival = (whole[0], max(whole[1:])) if is_new_rival else None
    return Merged(_holder(placed, copy), changed=True, added=not ours, rival=rival)


def delete_other_copies(database: sqlite3.Connection, game: GameRows) -> None:
    """Settle which copy counts: whoever changes one of them has chosen it."""
    others = "SELECT id FROM games WHERE uid = ? AND id != ? AND deleted != ?"
    for other in rows(database, others, game.game["uid"], game.game["id"], DELETED):
        before = checked_game(database, other["id"])
        write_game(database, edited(before, before.changed(deleted=DELETED)))


def _our_copies(database: sqlite3.Connection, copy: GameRows) -> list[GameRows]:
    """The database's copies of the game, the one that counts first."""
    same = "SELECT id FROM games WHERE uid = ? ORDER BY deleted, id"
    if found := rows(database, same, copy.game["uid"]):
        return [checked_game(database, row["id"]) for row in found]
    doubtful = "SELECT id FROM games WHERE id = ? AND (? OR damaged OR began = '')"
    found = rows(database, doubtful, copy.game["id"], not copy.is_whole)
    return [ours for row in found if _are_one(ours := checked_game(database, row["id"]), copy)]


def _are_one(one: GameRows, other: GameRows) -> bool:
    """Whether two copies with one number are the same game, though damage has taken its uid."""
    if one.has_lost_its_uid or other.has_lost_its_uid:
        return _scores(one) == _scores(other)
    return all(one.game[name] == other.game[name] for name in ("played", "began", "setup"))


def _scores(copy: GameRows) -> list[tuple[object, ...]]:
    return [(seat["name"], seat["score"], seat["piles"]) for seat in copy.results.seats]


def _numbers(ours: dict[int, GameRows], kept: list[GameRows]) -> dict[int, int]:
    """A row here for as many of the kept copies as there are rows. The first stays the first."""
    free = list(ours)
    numbers = {0: free.pop(0)} if free else {}
    for at, each in enumerate(kept[1:], 1):
        if own := [number for number in free if covers(each, ours[number])]:
            free.remove(numbers.setdefault(at, own[0]))
    homeless = (at for at in range(len(kept)) if at not in numbers)
    return numbers | dict(zip(homeless, free, strict=False))


def _new_id(database: sqlite3.Connection, wanted: int) -> int:
    is_taken = database.execute("SELECT 1 FROM games WHERE id = ?", (wanted,)).fetchone()
    return wanted if wanted and not is_taken else next_id(database)


def _holder(copies: dict[int, GameRows], copy: GameRows) -> int:
    return max(copies, key=lambda number: covers(copies[number], copy))
