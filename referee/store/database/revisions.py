"""A game's revision, which every change raises, and which tells whether one copy led to another.

It is a version vector: a count for each sitting at the table, and a 1 for each edit. No two
sittings share a name, so copies that have gone different ways each have something that the other
lacks. An edit is named after what it did, so the same edit on two boxes is one edit.
"""

import json
from enum import StrEnum
from hashlib import blake2s
from typing import Final

from referee.rules.players import name_key
from referee.store.database.game_rows import DELETED, GameRows, Row

Revision = dict[str, int]

UNKNOWN: Final = "{}"  # the revision of a copy whose results are damaged
_OLDER_PLAY: Final = ""  # the play that a game had before format 3


class Change(StrEnum):
    """The kind of a change, which is the first letter of its name in a revision."""

    SITTING = "s"
    CORRECTION = "c"
    EDIT = "e"  # one that leaves the tape as it is


def revision_of(copy: GameRows) -> Revision:
    """The stored revision or, for a game unchanged since format 2, what its rows show of one."""
    game = copy.game
    if game["revision"] is not None or not game["began"]:
        return stored_revision(game)
    revision = {_OLDER_PLAY: 2 * len(copy.lines) + game["finished"]}
    if game["deleted"] == DELETED:
        revision[f"{Change.EDIT} deleted"] = 1
    people = (seat for seat in copy.results.seats if not seat["computer"])
    if any(seat["player_key"] != name_key(seat["name"]) for seat in people):
        revision[f"{Change.EDIT} players"] = 1
    return revision


def stored_revision(game: Row) -> Revision:
    revision: Revision = json.loads(game["revision"] or UNKNOWN)
    return revision


def as_text(revision: Revision) -> str:
    return json.dumps(revision, sort_keys=True, separators=(",", ":"))


def leads_to(earlier: Revision, later: Revision) -> bool:
    """Whether `later` has every change that `earlier` has."""
    return all(count <= later.get(name, -1) for name, count in earlier.items())


def changes_of(revision: Revision, *kinds: Change) -> Revision:
    return {name: count for name, count in revision.items() if name.startswith(kinds)}


def of_the_tape(revision: Revision) -> Revision:
    return {name: count for name, count in revision.items() if not name.startswith(Change.EDIT)}


def older_events(revision: Revision) -> int:
    """How many events were taped before format 3. Only they can show whose play that was."""
    return revision.get(_OLDER_PLAY, 0) // 2


def to_play_on(copy: GameRows) -> Revision:
    """The revision that a change to the tape builds on. A damaged tape starts its own line."""
    return revision_of(copy) if copy.is_whole else {}


def edited(before: GameRows, after: GameRows) -> GameRows:
    """The game `after` an edit, with its revision raised."""
    corrected = after.lines != before.lines
    revision = to_play_on(before) if corrected else revision_of(before)
    players = [seat["player_key"] for seat in after.results.seats]
    what = as_text(revision), after.game["deleted"], players, after.lines
    digest = blake2s(json.dumps(what).encode(), digest_size=6).hexdigest()
    name = f"{Change.CORRECTION if corrected else Change.EDIT}{digest}"
    damaged = None if corrected else before.game["damaged"]
    return after.changed(revision=as_text(revision | {name: 1}), damaged=damaged)
