"""What every command that runs a live box needs: the store, a tape file, and a way to stop."""

import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from referee.app._listeners import Listener
from referee.messages._settings import Settings
from referee.store._store import Store
from referee.store._tape_file import TapeFile


def open_store(folder: Path, configured: Settings, cleanup: ExitStack, *, people: bool) -> Store:
    store = Store(folder, configured, people=people)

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


def stop_on_signals(stop: Callable[[], None], cleanup: ExitStack) -> None:
    for number in signal.SIGINT, signal.SIGTERM:
        cleanup.callback(signal.signal, number, signal.signal(number, lambda *_: stop()))
