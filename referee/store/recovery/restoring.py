"""Merges the history in a file into the one in a folder, and says what came of it."""

import os
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from referee.messages.queries import RefusedError
from referee.store.database import files, schema
from referee.store.database.wal import PAGE
from referee.store.recovery.backup import back_up_if_it_can, is_damaged
from referee.store.recovery.merging import Outcome, Progress, merge_box, merge_games, silently
from referee.store.recovery.opening import refuse_if_newer, salvaging
from referee.store.recovery.rebuilding import Losses, recover, rival_words
from referee.text.wording import Plural, Text, Wording, joined

_SQLITE: Final = b"SQLite format 3\0"
_HEADER_BYTES: Final = 100
_TABLE_PAGES: Final = (b"\x05", b"\x0d")  # the first byte of a page of `games`


@dataclass(frozen=True)
class Restored:
    """What a restore did, and what was wrong with its file."""

    outcome: Outcome
    recovery: Wording  # what happened to the folder's own database, if it was damaged
    losses: Losses | None  # in the file
    cut_short: bool

    @property
    def done(self) -> tuple[Wording, ...]:
        outcome = self.outcome
        games = Plural("{count} game", "{count} games", len(outcome.changed))
        settings = Plural("{count} setting", "{count} settings", outcome.settings)
        counts = [Text("Restored {games} and {settings}.", games=games, settings=settings)]
        if outcome.already:
            counts.append(
                Plural(
                    "{count} game needed no restoring.",
                    "{count} games needed no restoring.",
                    outcome.already,
                )
            )
        lines = [joined(" ", counts)]
        if outcome.renumbered:
            lines.append(Text("They are numbered after the games that were here."))
        if outcome.players:
            lines.append(
                Plural(
                    "{count} player was renamed, merged, removed or brought back.",
                    "{count} players were renamed, merged, removed or brought back.",
                    outcome.players,
                )
            )
        lines += map(rival_words, outcome.rivals)
        lines += (
            Text("Game {game} is being played. Restore again once it is over.", game=game)
            for game in outcome.skipped
        )
        return tuple(lines)

    @property
    def words(self) -> tuple[Wording, ...]:
        """All that the screen has to say."""
        if self.cut_short:
            return Text("The backup is cut short, so some of it is missing."), *self.done
        if self.losses:
            return Text("The backup is damaged. {losses}", losses=self.losses.words), *self.done
        return self.done


def restore_file(
    folder: Path, path: Path, progress: Progress = silently, *, in_the_box: bool = False
) -> Restored:
    """Restore from a file, whether or not a box is running on the folder.

    `in_the_box` is for a thread of that box, whose store then checks and backs up by itself.
    """
    _check_is_a_history(path)
    progress(0, 1)
    running = in_the_box or files.is_in_use(folder)
    with salvaging(path, folder) as source:  # first, since it may be the folder's own backup
        recovery = _recover(folder) if not in_the_box and is_damaged(folder) else ""
        opened = files.open_again if in_the_box else files.open_to_write
        with files.changing(folder), closing(opened(folder)) as database:
            steps = 1 if in_the_box else 2
            outcome = merge_games(
                source, database, lambda done, of: progress(done, steps * of), running=running
            )
            outcome.settings, outcome.players = merge_box(source, database)
            if not in_the_box:
                back_up_if_it_can(folder, database, lambda done, of: progress(of + done, 2 * of))
    losses = Losses(source.lost, source.in_part)
    if not source.listed_all:
        losses.others.append(Text("any later games"))
    return Restored(outcome, recovery, losses if losses else None, source.cut_short)


def _check_is_a_history(path: Path) -> None:
    """Its own header may be damaged, or may so far have reached only its log."""
    with path.open("rb") as file:
        start = file.read(PAGE + 1)
    if len(start) < _HEADER_BYTES and _SQLITE.startswith(start[: len(_SQLITE)]):
        raise RefusedError(Text("The file is cut short, and holds no games; copy it again"))
    is_ours = start[68:72] == schema.APPLICATION_ID.to_bytes(4) or Path(f"{path}-wal").exists()
    has_lost_its_header = not start.startswith(_SQLITE) and start[PAGE:] in _TABLE_PAGES
    if not (is_ours or (has_lost_its_header and path.stat().st_size % PAGE == 0)):
        raise RefusedError(Text("Not a referee's history; name a file from `referee backup`"))
    refuse_if_newer(path)


def _recover(folder: Path) -> Wording:
    descriptor = files.lock(folder)
    try:
        return recover(folder)
    finally:
        os.close(descriptor)
