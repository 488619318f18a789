"""The screen process's end of its connection to the box."""

import pickle
import select
import socket
from collections.abc import Callable, Iterable
from multiprocessing.connection import Connection

from referee.messages.inputs import Input
from referee.runtime.source import clock_us
from referee.screen.process.messages import Heartbeat, Showing, Stamping


class Uplink:
    """Takes views from the box, and sends it inputs. It raises once the box has gone."""

    def __init__(self, line: "Connection[Heartbeat, Showing]", inputs: socket.socket) -> None:
        self._line, self._inputs = line, inputs
        self._latest: Showing | None = None
        self.waiting_us: int | None = None  # the earliest input that is stamped and not yet sent

    def latest(self) -> Showing | None:
        """The newest view that has come. Any before it are dropped unseen."""
        while self.wait(0):
            self._latest = self._line.recv()
        return self._latest

    def wait(self, seconds: float) -> bool:
        """Wait up to this long for a new view. Returns whether one came."""
        return bool(select.select([self._line], [], [], seconds)[0])

    def post_now(self, make: Callable[[int], Iterable[Input]]) -> None:
        """Stamp inputs and send them. The box is warned first, so no ruling can slip between."""
        self._inputs.send(pickle.dumps(Stamping(self.waiting_us or clock_us())))
        inputs = list(make(clock_us()))
        if inputs or self.waiting_us is None:  # or else the warning stands
            self._inputs.send(pickle.dumps(inputs))

    def beat(self, heartbeat: Heartbeat) -> None:
        self._line.send(heartbeat)
