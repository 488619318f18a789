"""The camera as a source of cards. Recognition runs in a process of its own, watched from here."""

import bisect
import contextlib
import select
import socket
import struct
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path

from referee._errors import RefereeError
from referee.devices._source import Mailbox, Report, clock_us
from referee.table._inputs import CardSeen, Status
from referee.vision._messages import (
    NO_EXTRA,
    Area,
    News,
    Picture,
    Preview,
    Recording,
    Wishes,
    is_file,
    quieten,
)

STARTING = "the camera is starting"
STALLED = "the camera has stopped answering; check its cable"
WHOLE_FRAME = Area()

_STALL_S = 1
_START_S = 20  # loading OpenCV from a cold SD card, or opening a camera
_RECENT_BYTES = 16_000_000  # about half a minute of constant movement
_KEPT_FRAMES = 500


class _Album:
    """Recent frames, and those kept for rulings. A frame stands until the picture changes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._recent: deque[tuple[int, Picture | None]] = deque()  # None: the camera was out
        self._bytes = 0
        self._kept: dict[int, Picture] = {}

    def add(self, us: int, picture: Picture | None) -> None:
        with self._lock:
            self._recent.append((us, picture))
            self._bytes += len(picture.jpeg) if picture else 0
            while self._bytes > _RECENT_BYTES:
                _, oldest = self._recent.popleft()
                self._bytes -= len(oldest.jpeg) if oldest else 0

    def at(self, us: int) -> Picture | None:
        with self._lock:
            after = bisect.bisect_right(self._recent, us, key=lambda entry: entry[0])
            return self._kept.get(us) or (self._recent[after - 1][1] if after else None)

    def keep(self, us: int) -> None:
        if picture := self.at(us):
            self._kept[us] = picture
            if len(self._kept) > _KEPT_FRAMES:
                del self._kept[next(iter(self._kept))]

    def forget_kept(self) -> None:
        self._kept.clear()


class Camera:
    """`source` is `pi`, a number or device such as `0` or `/dev/video0`, a picture or a video.

    No method blocks or raises for a faulty camera: faults arrive as a `Status`.
    """

    def __init__(self, source: str, area: Area = WHOLE_FRAME) -> None:
        self._source = source
        self._wishes = Wishes(area)
        self._mailbox = Mailbox()
        self._album = _Album()
        self._preview: Preview | None = None
        self._problems: dict[str, str | None] = {"recorder": None}
        self._closing = threading.Event()
        self._line: socket.socket | None = None
        self._say("camera", STARTING)
        self._thread = threading.Thread(target=self._supervise, name="camera", daemon=True)
        self._thread.start()

    def fileno(self) -> int:
        return self._mailbox.fileno()

    def collect(self, now_us: int) -> Report:
        return self._mailbox.collect(now_us)

    def close(self) -> None:
        self._closing.set()
        if line := self._line:
            with contextlib.suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._mailbox.close()

    def pile_won(self, us: int) -> None:
        """The pile was won at this time, and is about to be picked up."""
        self._wishes = self._wishes._replace(won_us=us)

    def set_area(self, area: Area) -> None:
        self._wishes = self._wishes._replace(area=area)

    def frame_at(self, us: int) -> Picture | None:
        """The pile's area as it was then, if that is recent or was kept."""
        return self._album.at(us)

    def keep_frame(self, us: int) -> None:
        """Keep the frame of a ruling until `forget_frames`, or until 500 later ones are kept."""
        self._album.keep(us)

    def forget_frames(self) -> None:
        self._album.forget_kept()

    def set_previewing(self, previewing: bool) -> None:
        self._wishes = self._wishes._replace(previewing=previewing)

    def preview(self) -> Preview | None:
        return self._preview if self._wishes.previewing else None

    def start_recording(self, path: Path, origin_us: int = 0) -> None:
        """Write a clip, and a CSV of each frame's time less `origin_us`.

        Called again with the same path, it changes the origin alone, as after a pause.
        """
        self._wishes = self._wishes._replace(recording=Recording(path, origin_us))

    def stop_recording(self) -> None:
        self._wishes = self._wishes._replace(recording=None)

    def _supervise(self) -> None:
        turn = "first"
        while True:
            with contextlib.suppress(OSError, EOFError), self._worker(turn) as line:
                self._listen(line)
            if self._closing.wait(_STALL_S):
                return
            turn = "again"

    @contextlib.contextmanager
    def _worker(self, turn: str) -> Iterator[socket.socket]:
        # Not `multiprocessing`, which would import the whole box into the new process.
        process = None
        line, theirs = socket.socketpair()
        self._line = line
        try:
            with theirs:
                module = "-P", "-m", "referee.vision._worker"
                process = subprocess.Popen(
                    [sys.executable, *module, str(theirs.fileno()), self._source, turn],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                    process_group=0,  # Ctrl-C is for the box, which then closes the line
                )
            yield line
        finally:
            self._hear(News(STALLED))
            line.close()
            if process:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(0.5)  # time to finish a clip
                process.kill()
                process.wait()

    def _listen(self, line: socket.socket) -> None:
        sent = None
        with Connection(line.dup().detach()) as worker:
            while not self._closing.is_set():
                if (wishes := self._wishes) != sent:
                    worker.send(sent := wishes)
                # The socket's own limit also ends a message that stops half way.
                patience = _START_S if self._problems["camera"] else _STALL_S
                line.setsockopt(
                    socket.SOL_SOCKET, socket.SO_RCVTIMEO, struct.pack("ll", patience, 0)
                )
                self._hear(worker.recv())

    def _hear(self, news: News) -> None:
        if news.picture:
            self._album.add(news.picture.us, news.picture)
        if news.problem and news.through_us is None:  # there are no frames at all
            self._preview = None
            if not self._problems["camera"]:
                self._album.add(clock_us(), None)
        else:
            self._preview = news.preview or self._preview
            self._say("recorder", news.recorder_problem)
        self._say("camera", news.problem)
        self._mailbox.put(*news.cards)
        self._mailbox.reported(None if news.problem else news.through_us)
        self._mailbox.ring()

    def _say(self, device: str, problem: str | None) -> None:
        if self._problems.get(device, "") != problem:
            self._problems[device] = problem
            self._mailbox.put(Status(device, problem))


def scan(source: str, area: Area = WHOLE_FRAME) -> Iterator[CardSeen | Status]:
    """What a camera sees, for `referee scan`. First comes `Status("camera", None)`, once ready.

    A picture gives all its cards at time 0, and a video each landing at its time in the video.
    A camera goes on for ever, with a `Status` at each change. What cannot be opened is an error.
    """
    if is_file(source):
        quieten()
        try:
            from referee.vision._scan import scan_file
        except ImportError as error:
            raise RefereeError(NO_EXTRA) from error
        cards = scan_file(Path(source), area)
        yield Status("camera", None)
        yield from cards
        return
    ready = False
    with contextlib.closing(Camera(source, area)) as camera:
        while select.select([camera], [], []):
            for heard in camera.collect(clock_us()).inputs:
                if not isinstance(heard, CardSeen | Status):  # a late name is no new card
                    continue
                if isinstance(heard, Status) and not ready:
                    if heard.problem == STARTING:
                        continue
                    if heard.problem:
                        raise RefereeError(heard.problem)
                    ready = True
                yield heard
