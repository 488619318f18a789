"""Frames that have been taken and not yet watched. A slow machine falls behind, and catches up."""

import contextlib
import itertools
import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor

from referee.vision.capture.frames import Frame, Frames

MOST_FRAMES = 60  # two seconds, in under 100 MB
_RATE_FRAMES = 60


def thin(frames: deque[Frame]) -> None:
    """If there are too many, drop the one that leaves the shortest gap, so no card goes unseen."""
    if len(frames) > MOST_FRAMES:
        times = [frame.us for frame in frames]
        del frames[min(range(1, len(times) - 1), key=lambda at: times[at + 1] - times[at - 1])]


class Backlog:
    """Takes frames on a second core, so that the camera never waits for the networks."""

    def __init__(self, frames: Frames) -> None:
        self._source = frames
        self._frames: deque[Frame] = deque()
        self._taken_us: deque[int] = deque(maxlen=_RATE_FRAMES)
        self._changed = threading.Condition()
        self._ended = False

    @property
    def rate(self) -> float | None:
        """The frames that the camera has lately given in a second, once there are enough to say."""
        with self._changed:
            gaps = [b - a for a, b in itertools.pairwise(self._taken_us)]
        return 1e6 * len(gaps) / max(sum(gaps), 1) if len(gaps) >= _RATE_FRAMES // 6 else None

    def frames(self) -> Frames:
        """The frames in order. Whatever stops the camera is raised here, after its last frame."""
        with ThreadPoolExecutor(1, "frames") as pool:
            taking = pool.submit(self._take)
            try:
                while frame := self._next():
                    yield frame
            finally:
                self._ended = True
            taking.result()

    def _next(self) -> Frame | None:
        with self._changed:
            self._changed.wait_for(lambda: self._frames or self._ended)
            return self._frames.popleft() if self._frames else None

    def _take(self) -> None:
        try:
            with contextlib.closing(self._source):
                for frame in itertools.takewhile(lambda _: not self._ended, self._source):
                    with self._changed:
                        self._taken_us.append(frame.us)
                        self._frames.append(frame)
                        thin(self._frames)
                        self._changed.notify()
        finally:
            with self._changed:
                self._ended = True
                self._changed.notify()
