"""The real `referee` process, with a wire to its keyboard and an eye on its screen."""

import multiprocessing
import os
import threading
import time
from contextlib import contextmanager, suppress

_PROCESSES = multiprocessing.get_context("forkserver")  # so that the imports are paid for once
_PROCESSES.set_forkserver_preload(["referee.cli._play", __name__])


@contextmanager
def watched(*arguments):
    """Ends with SIGKILL, so the box has no chance to tidy up."""
    ours, theirs = _PROCESSES.Pipe()
    process = _PROCESSES.Process(target=_run, args=(theirs, [str(each) for each in arguments]))
    process.start()
    theirs.close()
    box = WatchedBox(ours)
    try:
        yield box
    finally:
        process.kill()
        process.join()
        box.read_the_rest()
    assert process.exitcode == -9


class WatchedBox:
    def __init__(self, wire):
        self._wire, self.shown_at = wire, []

    @property
    def shown(self):
        return [scene for _, scene in self.shown_at]

    def type(self, keys):
        self._wire.send(keys.replace(" ", ""))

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


def _run(wire, arguments):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    from referee.cli import main
    from referee.screen._sdl import pygame
    from referee.table._table import Table

    def type_keys():
        while True:
            for key in wire.recv():
                for kind in pygame.KEYDOWN, pygame.KEYUP:
                    pygame.event.post(pygame.event.Event(kind, key=ord(key), unicode=key))

    last = None

    def view(table, real=Table.view):
        """Every view that is handed to the screen, even one that it is too slow to draw."""
        nonlocal last
        if (now := real(table)) != last:
            wire.send((time.monotonic(), now.scene))
        last = now
        return now

    Table.view = view
    threading.Thread(target=type_keys, daemon=True).start()
    main(arguments)
