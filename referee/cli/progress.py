"""The progress of a long command."""

import sys


class Progress:
    """A percentage on standard error: one line on a terminal, and a line each fifth elsewhere."""

    def __init__(self, doing: str) -> None:
        self._doing, self._shown = doing, -1

    def show(self, done: int, total: int) -> None:
        live = sys.stderr.isatty()
        step = 1 if live else 20
        percent = min(100, 100 * done // total) // step * step
        if percent != self._shown:
            self._shown = percent
            end = "\r" if live and percent < 100 else "\n"
            print(f"{self._doing}: {percent}%", end=end, file=sys.stderr, flush=True)
