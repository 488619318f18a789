"""What every command that runs a live box needs: the store, and a tape file."""

import sys
from contextlib import ExitStack, closing
from pathlib import Path

from referee.app.listeners import Listener
from referee.messages.settings import Settings
from referee.runtime.wall_clock import WallClock
from referee.store.store import Store
from referee.store.tape.file import TapeFile


def open_store(
    folder: Path, configured: Settings, clock: WallClock, cleanup: ExitStack, *, people: bool
) -> Store:
    store = Store(folder, configured, clock, people=people)

    def close() -> None:
        store.close()
        if why := store.lost:
            warn(f"{folder}: the last of the play was not saved: {why}")

    cleanup.callback(close)
    return store


def warn(message: str) -> None:
    print(f"referee: {message}", file=sys.stderr, flush=True)


def tape_files(path: Path | None, cleanup: ExitStack) -> list[Listener]:
    return [cleanup.enter_context(closing(TapeFile(path)))] if path else []
