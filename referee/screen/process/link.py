"""The screen as the box sees it: a process that is sent views, and replaced if it fails."""

import contextlib
import pickle
import select
import socket
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Final

from referee.config import Config
from referee.messages.inputs import FlipEdge, Input, PadEdge, PadPlugged, SlapEdge, Status
from referee.messages.problems import SCREEN_OUT, SCREEN_RESTARTED
from referee.messages.views import View
from referee.runtime.child_process import ChildProcess
from referee.runtime.source import Mailbox, Report, clock_us
from referee.runtime.watched_thread import WatchedChild
from referee.screen.process.messages import Heartbeat, ScreenRequest, Showing, Stamping
from referee.text.wording import Text, Wording

PROGRAM = "referee.screen.process.main"
HANG_S = 5  # of silence; a slow machine is given as long as the process took to start

_START_S: Final = 300
_LONGEST_HOLD_US: Final = 50_000  # a process that freezes as it stamps must not stop the game
_LONGEST_DATAGRAM: Final = 1 << 16
_HUNG: Final = Text("The screen hung, and was started again")
_DIED: Final = Text("The screen stopped, and was started again")
_STOPPED: Final = Text("screen: its process has stopped; the log has the details")


class ScreenLink:
    """A listener for views, and a source of receipts and of a window's keys and pads.

    A thread feeds and watches the process. Inputs come straight back on a datagram socket, which
    outlasts each process, so that the referee's loop reads them without waiting for that thread.
    """

    name = "screen"
    hears = View
    may_block = False

    def __init__(self, config: Config, *, watch_only: bool = False) -> None:
        self.jpeg_at: Callable[[int], bytes | None] = lambda _: None  # the camera's pictures
        self._request = ScreenRequest(config, watch_only)
        self._inputs, self._their_end = socket.socketpair(type=socket.SOCK_DGRAM)
        self._waiting = select.poll()
        self._waiting.register(self._inputs, select.POLLIN)
        self._stamping_us: int | None = None
        self._undoing: dict[object, SlapEdge | FlipEdge | PadEdge | PadPlugged] = {}
        self._view: View | None = None
        self._new_view = Mailbox()  # only its bell is used
        self._problem: Wording | None = None
        self._tried = threading.Event()
        self._thread = WatchedChild(self.name, self._spawn, self._serve, self._lost)
        self._thread.start()

    def first_problem(self) -> Wording | None:
        """Wait for the first try at opening the screen, and say why there is none, if so."""
        self._tried.wait()
        return self._problem

    def take(self, view: View) -> None:
        self._view = view
        self._new_view.ring()

    def fileno(self) -> int:
        return self._inputs.fileno()

    def collect(self, now_us: int) -> Report:
        inputs: list[Input] = []
        for message in self._messages():
            self._stamping_us = message.us if isinstance(message, Stamping) else None
            if message is None:
                inputs += [replace(each, us=now_us) for each in reversed(self._undoing.values())]
                self._undoing.clear()
            elif not isinstance(message, Stamping):
                inputs += message
                self._note_what_is_held(message)
        if self._stamping_us is not None and now_us - self._stamping_us > _LONGEST_HOLD_US:
            self._stamping_us = None
        return Report(inputs, self._stamping_us)

    def close(self) -> None:
        self._thread.stop()
        for each in self._inputs, self._their_end, self._new_view:
            each.close()

    def _messages(self) -> Iterator[Stamping | Sequence[Input] | None]:
        """None says that the process has ended."""
        while self._waiting.poll(0):
            yield pickle.loads(self._inputs.recv(_LONGEST_DATAGRAM))

    def _note_what_is_held(self, inputs: Sequence[Input]) -> None:
        """A process that dies cannot say that its keys came up, or that its pads went."""
        for heard in inputs:
            match heard:
                case SlapEdge() | FlipEdge() | PadEdge() if heard.closed:
                    self._undoing[type(heard), heard.button] = replace(heard, closed=False)
                case SlapEdge() | FlipEdge() | PadEdge():
                    self._undoing.pop((type(heard), heard.button), None)
                case PadPlugged(present=True):
                    self._undoing[heard.pad] = replace(heard, present=False)
                case PadPlugged():
                    self._undoing.pop(heard.pad, None)

    # The thread

    def _spawn(self) -> ChildProcess:
        shared = self._their_end.fileno()
        return ChildProcess(PROGRAM, str(shared), shared=[shared])

    def _lost(self, error: Exception) -> None:
        hung = isinstance(error, TimeoutError | BlockingIOError)
        self._post(None)
        self._post([Status(SCREEN_RESTARTED, _HUNG if hung else _DIED)])
        if not self._tried.is_set():
            self._hear(Heartbeat(_STOPPED, {}))

    def _serve(self, child: ChildProcess) -> None:
        """Send the process the latest view at each change, for as long as it answers."""
        sent = None
        child.be_patient(_START_S)
        child.send(self._request)
        began_s, hang_s = time.monotonic(), 0
        due_s = began_s + _START_S
        while not self._thread.stopping.is_set():
            self._new_view.collect(clock_us())
            if (view := self._view) and view is not sent:
                jpeg = None if view.frame_us is None else self.jpeg_at(view.frame_us)
                child.send(Showing(sent := view, jpeg))
            left_s = max(0, due_s - time.monotonic())
            watched = child.fileno(), self._new_view.fileno()
            if child.fileno() in select.select(watched, (), (), left_s)[0]:
                self._hear(child.receive())
                hang_s = hang_s or max(HANG_S, round(time.monotonic() - began_s))
                child.be_patient(hang_s)
                due_s = time.monotonic() + hang_s
            elif not left_s:
                raise TimeoutError

    def _hear(self, heartbeat: Heartbeat) -> None:
        self._request = self._request._replace(known_pads=heartbeat.known_pads)
        if heartbeat.problem != self._problem:
            self._problem = heartbeat.problem
            self._post([Status(SCREEN_OUT, heartbeat.problem)])
        self._tried.set()

    def _post(self, message: Sequence[Input] | None) -> None:
        with contextlib.suppress(BlockingIOError):  # it is full only if nobody is collecting
            self._their_end.send(pickle.dumps(message), socket.MSG_DONTWAIT)
