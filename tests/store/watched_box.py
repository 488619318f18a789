"""The real `referee` process, with a wire to its keyboard and an eye on its screen."""

import multiprocessing
import os
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from referee.cli import main
from referee.messages.inputs import KeyPress, SlapEdge
from referee.screen.process import link
from referee.store import store
from referee.table.table import Table
from tests.screen.driven import KeyWire
from tests.store.night import PATIENT
from tests.waiting import PATIENCE_S

_PROCESSES = multiprocessing.get_context("forkserver")  # so that the imports are paid for once
_PROCESSES.set_forkserver_preload(["referee.cli.play", "referee.app.assembly", __name__])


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


class Moment(NamedTuple):
    scene: object
    keys: int  # how many the table has heard
    saved: bool  # whether the store has confirmed all that led to this scene


class WatchedBox:
    def __init__(self, wire, keys):
        self._wire, self._keys, self.moments, self.typed = wire, keys, [], 0

    @property
    def shown(self):
        return [moment.scene for moment in self.moments]

    def type(self, keys):
        for key in keys.replace(" ", ""):
            self._keys.send(key)
            self.typed += 1

    def until(self, wanted):
        """Returns the first scene from now that is wanted."""
        while not wanted(scene := self._next().scene):
            pass
        return scene

    def until_heard(self, keys, *, saved=False):
        """Wait until the table has heard this many keys in all and, if asked, all is saved."""
        moment = self.moments[-1]
        while moment.keys < keys or (saved and not moment.saved):
            moment = self._next()

    def read_the_rest(self):
        with self._wire, suppress(EOFError, OSError):
            while True:
                self.moments.append(self._wire.recv())

    def _next(self):
        assert self._wire.poll(PATIENCE_S), self.moments[-1:]
        self.moments.append(self._wire.recv())
        return self.moments[-1]


def _run(wire, environment, arguments):
    os.environ.update(environment, SDL_AUDIODRIVER="dummy")
    patch.multiple(link, PROGRAM="tests.screen.driven", HANG_S=PATIENCE_S).start()
    patch.multiple(store, **PATIENT).start()
    last, keys = None, 0

    def view(table, real=Table.view):
        """Every view that is handed to the screen, even one that it is too slow to draw."""
        nonlocal last
        now, stage = real(table), table.stage
        # A dealt card is not taped until the screen's receipt for it comes.
        moment = Moment(now.scene, keys, stage.saved == stage.to_save and now.receipt is None)
        if moment != last:
            wire.send(last := moment)
        return now

    def act_on(table, heard, real=Table._act_on):
        """And the view straight after each input, however late the loop is running."""
        nonlocal keys
        real(table, heard)
        keys += isinstance(heard, KeyPress) or (isinstance(heard, SlapEdge) and heard.closed)
        view(table)

    Table.view, Table._act_on = view, act_on
    main(arguments)
