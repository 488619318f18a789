"""Merges one history into another: its games, players and settings. Nothing is taken away."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Final

from referee.batches import batched
from referee.store.database import files
from referee.store.database.box_rows import checked_box, write_box
from referee.store.database.game_rows import GameRows, Row, checked_game, rows
from referee.store.database.merge import merge_game
from referee.store.database.revisions import Change, changes_of, stored_revision
from referee.store.database.roster import Roster
from referee.store.database.settings import CAMERA_ROWS, merged_settings, under_new_names
from referee.store.database.versions import covers
from referee.store.recovery.salvage import LISTING, History

Progress = Callable[[int, int], object]  # is told how many are done, and of how many

AT_A_TIME: Final = 25  # games in a commit, so that a running box is never kept from saving for long


def silently(done: int, total: int) -> None:
    """The progress of work that nobody watches."""


@dataclass
class Outcome:
    """What a merge did. Games are given by their numbers in the history that was merged into."""

    changed: set[int] = field(default_factory=set)
    already: int = 0
    renumbered: bool = False
    rivals: list[tuple[int, int]] = field(default_factory=list)  # the first of each counts
    skipped: set[int] = field(default_factory=set)
    settings: int = 0
    players: int = 0


def merge_games(
    source: History,
    database: sqlite3.Connection,
    progress: Progress = silently,
    *,
    running: bool = False,
    same_box: bool = False,
) -> Outcome:
    """Merge the source's games. Doing it twice does no more.

    If a box is `running`, its game in play is left alone. A source from the `same_box` has the
    same numbers for its games and evenings.
    """
    theirs, ours = source.listing(), rows(database, LISTING)
    by_uid: dict[str, list[Row]] = {}
    for row in ours:
        by_uid.setdefault(row["uid"], []).append(row)
    pairs = [(own, row) for row in theirs.values() for own in by_uid.get(row["uid"], ())]
    held = {row["id"] for own, row in pairs if _is_the_same(own, row)}
    done = Outcome(already=len(held))
    keep_ids = same_box or not any(_clash(own, theirs.get(own["id"])) for own in ours)
    evenings = _Evenings(ours, pairs)
    numbers = sorted(source.game_ids() - held)
    for turn, handful in enumerate(batched(numbers, AT_A_TIME)):
        copies = list(filter(None, map(source.game, handful)))
        with files.transaction(database):
            for copy in copies:
                if running and (game := _would_disturb(database, copy)):
                    done.skipped.add(game)
                    continue
                evening = copy.game["evening"]
                placed = copy if same_box else copy.changed(evening=evenings.here(evening))
                merged = merge_game(database, placed, keep_id=keep_ids)
                if merged.changed:
                    done.changed.add(merged.id)
                else:
                    done.already += 1
                done.renumbered |= merged.added and merged.id != copy.game["id"]
                if merged.rival:
                    done.rivals.append(merged.rival)
        progress(turn * AT_A_TIME + len(handful), len(numbers))
    return done


def merge_box(
    source: History, database: sqlite3.Connection, *, theirs_first: bool = False
) -> tuple[int, int]:
    """Merge the players and the settings. Returns how many settings and players have changed.

    Where both have a setting, the database keeps its own, unless `theirs_first`.
    """
    # A restore must not turn a camera on. A backup, which has `theirs_first`, keeps everything.
    theirs = [row for row in source.settings() if theirs_first or row["name"] not in CAMERA_ROWS]
    with files.transaction(database):
        ours, their_players = checked_box(database), source.players()
        roster = Roster(ours.players, their_players)
        both = [
            under_new_names(settings, partial(roster.follow, earlier=Roster(players)))
            for settings, players in (
                (ours.settings, ours.players),
                (theirs, their_players),
            )
        ]
        settings = merged_settings(*(reversed(both) if theirs_first else both))
        write_box(database, ours._replace(settings=settings, players=roster.rows))
        has_own = "SELECT 1 FROM box JOIN games USING (evening) WHERE evening"
        if not database.execute(has_own).fetchone():
            end_on_the_last_evening(database)
    changed_players = sum(row not in ours.players and bool(row["changed"]) for row in roster.rows)
    return sum(row not in ours.settings for row in settings), changed_players


def end_on_the_last_evening(database: sqlite3.Connection) -> None:
    """Make the latest game's evening the box's, as one that is over."""
    last = "SELECT evening FROM games WHERE evening ORDER BY played DESC, uid DESC LIMIT 1"
    database.execute(f"UPDATE box SET evening = ({last}), played_s = 0 WHERE evening != ({last})")


def _would_disturb(database: sqlite3.Connection, copy: GameRows) -> int | None:
    """The number of the game in play, if this is a copy of it with something new."""
    in_play = "SELECT id FROM box JOIN games ON id = in_play WHERE uid = :uid"
    found = database.execute(in_play, copy.game).fetchone()
    return found[0] if found and not covers(checked_game(database, found[0]), copy) else None


class _Evenings:
    """The number here for each of the source's evenings, which joins ours only if it is ours."""

    def __init__(self, ours: list[Row], pairs: list[tuple[Row, Row]]) -> None:
        self._used = {0, *(row["evening"] for row in ours)}
        shared = (pair for pair in pairs if pair[0]["evening"] and _is_one_evening(*pair))
        self._numbers = {row["evening"]: own["evening"] for own, row in shared} | {0: 0}

    def here(self, evening: int) -> int:
        if evening not in self._numbers:
            self._numbers[evening] = max(self._used) + 1 if evening in self._used else evening
            self._used.add(self._numbers[evening])
        return self._numbers[evening]


def _is_one_evening(own: Row, other: Row) -> bool:
    """Whether two copies of a game have the same evening. Carrying a game on moves it."""
    ours, theirs = (changes_of(stored_revision(row), Change.SITTING) for row in (own, other))
    same_play = ours.keys() == theirs.keys() and (
        bool(ours) or own["finished"] == other["finished"]
    )
    return same_play or bool(own["damaged"])


def _is_the_same(own: Row, other: Row) -> bool:
    """Whether two rows are surely the same copy, so that the game need not be read."""
    if own["revision"] is None:
        marks = "results_seal", "tape_seal"
    elif None in (own["tape_seal"], other["tape_seal"]):
        return False
    else:
        marks = "revision", "tape_seal"
    same = all(own[name] is not None and own[name] == other[name] for name in marks)
    return same and not own["damaged"]


def _clash(own: Row, other: Row | None) -> bool:
    """Whether one number stands for two games. Damage may have taken a game's uid."""
    if other is None or own["damaged"] or other["damaged"]:
        return False
    return bool(own["uid"] != other["uid"])
