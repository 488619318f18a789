"""The camera's process: `python -m referee.vision.worker DESCRIPTOR SOURCE first|again`.

It lives until the box closes the descriptor, and keeps trying a camera that is missing.
"""

import contextlib
import sys
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

from referee.errors import RefereeError
from referee.runtime.child_process import line_to_the_box
from referee.text.wording import Text, Wording
from referee.vision.messages import NO_EXTRA, CameraReport, CameraRequest, quieten

if TYPE_CHECKING:
    from referee.vision.watcher import Watcher

_RETRY_S = 1
_SETTLING_US = 300_000


class _Worker:
    """Feeds frames to a watcher, and its reports to the box."""

    def __init__(
        self, box: "Connection[CameraReport, CameraRequest]", source: str, again: bool
    ) -> None:
        self._box = box
        self._source = source
        self._again = again  # play has gone on without the camera

    def run(self) -> None:
        try:
            from referee.vision.recognition.model import Model
            from referee.vision.watcher import Watcher

            watcher = Watcher(Model())
        except (ImportError, RefereeError) as error:
            while True:
                self._complain(error.wording if isinstance(error, RefereeError) else NO_EXTRA, None)
        with contextlib.closing(watcher):
            watcher.follow(self._box.recv())
            while True:
                try:
                    self._watch(watcher)
                    break
                except RefereeError as error:
                    self._complain(error.wording, watcher)
                    self._again, watcher.aimed = True, False
        while True:
            self._complain(Text("{source}: the video has ended", source=self._source), None)

    def _watch(self, watcher: "Watcher") -> None:
        from referee.vision.capture.backlog import Backlog
        from referee.vision.capture.frames import live

        first_us, backlog = None, Backlog(live(self._source, lambda: watcher.aimed))
        with contextlib.closing(backlog.frames()) as frames:
            for frame in frames:
                first_us = frame.us if first_us is None else first_us
                while self._box.poll():
                    watcher.follow(self._box.recv())
                report = watcher.see(frame, backlog.rate if watcher.previewing else None)
                if self._again:  # what lay there when the camera came back was not played just now
                    fresh = (card for card in report.cards if card.us > first_us + _SETTLING_US)
                    report = report._replace(cards=tuple(fresh))
                self._box.send(report)
        self._box.send(CameraReport(cards=tuple(watcher.finish())))

    def _complain(self, problem: Wording, watcher: "Watcher | None") -> None:
        self._box.send(CameraReport(problem))
        if self._box.poll(_RETRY_S):
            request = self._box.recv()
            if watcher:
                watcher.follow(request)


if __name__ == "__main__":
    line = line_to_the_box()
    quieten()
    source, turn = sys.argv[2:]
    with contextlib.suppress(EOFError, ConnectionError):
        _Worker(line, source, turn == "again").run()
