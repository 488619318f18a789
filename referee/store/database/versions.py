"""Which copies of one game are worth keeping, and which of them counts.

A whole copy beats a damaged one, and a later change beats an earlier one. Copies that have gone
different ways are all kept. The order in which the copies meet makes no difference.
"""

from collections.abc import Sequence

from referee.store.database.game_rows import DELETED, GameRows
from referee.store.database.revisions import (
    Change,
    as_text,
    changes_of,
    leads_to,
    of_the_tape,
    older_events,
    revision_of,
)


def worth_keeping(copies: Sequence[GameRows]) -> list[GameRows]:
    """The copies that no other makes needless, the one that counts first.

    Of two that are alike, the earlier in `copies` stays.
    """
    kept: list[GameRows] = []
    for copy in copies:
        mended = _mended(copy, copies)
        if not any(covers(other, mended) for other in kept):
            kept = [*(other for other in kept if not covers(mended, other)), mended]
    return sorted(kept, key=_claim_to_count, reverse=True)


def covers(one: GameRows, other: GameRows) -> bool:
    """Whether nothing is lost by keeping `one` in place of `other`."""
    ours, theirs = revision_of(one), revision_of(other)
    follows = leads_to(theirs, ours)
    if not other.is_whole:
        # The revision of a damaged game from an older format says only how much of it is left.
        exact = one.is_whole and bool(changes_of(theirs, Change.SITTING, Change.CORRECTION))
        return follows and (exact or not _went_further(other, one))
    if not one.is_whole:  # a stale backup must not beat a damaged game that went on from it
        went_on = follows or (_went_further(one, other) and other.game["deleted"] != DELETED)
        return went_on and ours != theirs and not other.game["finished"] and _begins(one, other)
    shared = older_events(theirs)
    same_start = one.lines[:shared] == other.lines[:shared]
    return follows and same_start and (ours != theirs or not _went_further(other, one))


def _mended(copy: GameRows, others: Sequence[GameRows]) -> GameRows:
    """The copy, with as much of its lost tape as the others have."""
    for other in others:
        if copy.is_whole:
            break
        ours, theirs = revision_of(copy), revision_of(other)
        if other.is_whole and of_the_tape(ours) == of_the_tape(theirs):
            copy = copy._replace(lines=other.lines).changed(damaged=None)
        elif leads_to(theirs, ours) and len(other.lines) > len(copy.lines) and _begins(other, copy):
            copy = copy._replace(lines=other.lines)
    return copy


def _went_further(one: GameRows, other: GameRows) -> bool:
    return len(one.lines) > len(other.lines) or one.game["finished"] > other.game["finished"]


def _begins(longer: GameRows, start: GameRows) -> bool:
    return longer.lines[: len(start.lines)] == start.lines


def _claim_to_count(copy: GameRows) -> tuple[bool, int, bool, int, int, str, list[str]]:
    """A key on which every box agrees. Its last parts only break ties."""
    game, revision = copy.game, revision_of(copy)
    standing = game["deleted"] != DELETED, game["finished"], copy.is_whole, len(copy.lines)
    return *standing, len(revision), as_text(revision), copy.lines
