"""What the commands that run a live box have in common."""

import signal
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from referee.app import Listener
from referee.store._store import Store
from referee.store._tape_file import TapeFile
from referee.table._memory import Memory
from referee.table._outputs import Output, Said


def open_store(folder: Path, configured: Memory, cleanup: ExitStack, *, people: bool) -> Store:
    store = Store(folder, configured, people=people)

    def close() -> None:
        store.close()
        if why := store.lost:
            warn(f"{folder}: the last of the play was not saved: {why}")

    cleanup.callback(close)
    return store


def warn(message: str) -> None:
    print(f"referee: {message}", file=sys.stderr, flush=True)


def print_what_is_said(output: Output) -> None:
    if isinstance(output, Said):
        print(output.line, flush=True)


def recorders(arguments: Namespace, cleanup: ExitStack) -> list[Listener]:
    if arguments.tape is None:
        return []
    return [cleanup.enter_context(closing(TapeFile(arguments.tape))).take]


def stop_on_signals(stop: Callable[[], None], cleanup: ExitStack) -> None:
    for number in signal.SIGINT, signal.SIGTERM:
        cleanup.callback(signal.signal, number, signal.signal(number, lambda *_: stop()))
