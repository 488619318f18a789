"""The real `referee` process, with a wire to its keyboard and an eye on its screen."""

import multiprocessing
import os
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.screen.driven import KeyWire

_PROCESSES = multiprocessing.get_context("forkserver")  # so that the imports are paid for once
_PROCESSES.set_forkserver_preload(["referee.cli._play", "referee.app._assembly", __name__])


@contextmanager
def watched(*arguments):
    """Ends with SIGKILL, so the box has no chance to tidy up."""
    ours, theirs = _PROCESSES.Pipe()
    folder = tempfile.TemporaryDirectory()
    keys, words = KeyWire(Path(folder.name)), [str(each) for each in arguments]
    process = _PROCESSES.Process(target=_run, args=(theirs, keys.environment, words))
    process.start()
    theirs.close()
    box = WatchedBox(ours, keys)
    try:
        yield box
    finally:
        process.kill()
        process.join()
        box.read_the_rest()
        keys.close()
        folder.cleanup()
    assert process.exitcode == -9


class WatchedBox:
    def __init__(self, wire, keys):
        self._wire, self._keys, self.shown_at = wire, keys, []

    @property
    def shown(self):
        return [scene for _, scene in self.shown_at]

    def type(self, keys):
        for key in keys.replace(" ", ""):
            self._keys.send(key)

    def until(self, wanted):
        """Returns the first scene from now that is wanted."""
        while True:
            assert self._wire.poll(30), self.shown[-1:]
            self.shown_at.append(self._wire.recv())
            if wanted(self.shown[-1]):
                return self.shown[-1]

    def read_the_rest(self):
        with self._wire, suppress(EOFError, OSError):
            while True:
                self.shown_at.append(self._wire.recv())


def _run(wire, environment, arguments):
    os.environ.update(environment, SDL_AUDIODRIVER="dummy")
    from referee.cli import main
    from referee.screen import _link
    from referee.table._table import Table

    _link.PROGRAM = "tests.screen.driven"
    last = None

    def view(table, real=Table.view):
        """Every view that is handed to the screen, even one that it is too slow to draw."""
        nonlocal last
        if (now := real(table)) != last:
            wire.send((time.monotonic(), now.scene))
        last = now
        return now

    Table.view = view
    main(arguments)
