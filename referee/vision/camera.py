"""The camera as a source of cards. Recognition runs in a process of its own, watched from here."""

import bisect
import contextlib
import select
import threading
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from referee.errors import RefereeError
from referee.messages.inputs import CardSeen, Previewed, Status
from referee.messages.outputs import (
    AimCamera,
    GameBegan,
    GameResumed,
    KeepFrame,
    Output,
    PenaltyOwed,
    PileTaken,
    SettingsChanged,
    SlapExpected,
    TeachCard,
)
from referee.messages.problems import CAMERA_OUT, CAMERA_STARTING, NOT_RECORDING, ProblemKind
from referee.runtime.child_process import ChildProcess
from referee.runtime.source import Mailbox, Report, clock_us
from referee.runtime.watched_thread import WatchedChild
from referee.text.wording import Text, Wording
from referee.vision.messages import (
    ANY_DECK,
    NO_EXTRA,
    Area,
    CameraReport,
    CameraRequest,
    DeckSetup,
    Lesson,
    Picture,
    Recording,
    is_file,
    quieten,
)

STARTING = Text("the camera is starting")
STALLED = Text("the camera has stopped answering; check its cable")
NOT_SET_UP = Text("No camera is set up")
WHOLE_FRAME = Area()

_PROGRAM = "referee.vision.worker"
_STALL_S = 1
_START_S = 20  # loading OpenCV from a cold SD card, or opening a camera
_RECENT_BYTES = 16_000_000  # about half a minute of constant movement
_KEPT_FRAMES = 500


class _FrameHistory:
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
    """A listener for what the table wants of the camera and, once opened, a source of cards.

    `source` is `pi`, a number or device such as `0` or `/dev/video0`, a picture or a video.
    It follows the settings. Set-up may look through another camera for a while.
    No method raises for a faulty camera: faults arrive as a `Status`.
    """

    name = "camera"
    hears = (
        SettingsChanged
        | AimCamera
        | TeachCard
        | GameBegan
        | GameResumed
        | PileTaken
        | PenaltyOwed
        | SlapExpected
        | KeepFrame
    )
    may_block = False

    def __init__(
        self, source: str | None, area: Area = WHOLE_FRAME, deck: DeckSetup = ANY_DECK
    ) -> None:
        self._chosen = source
        self._looked_through: str | None = None
        self._running: str | None = None  # the source that the process has
        self._request = CameraRequest(area, deck=deck)
        self._recording: Recording | None = None  # apart, because another thread sets it
        self._frames = _FrameHistory()
        self._preview: Picture | None = None

    def open(self) -> Self:
        """It may be closed, and opened again.

        The process starts at the first `collect`, by when the table has said which camera it means.
        """
        self._mailbox = Mailbox()
        self._problems: dict[ProblemKind, Wording | None] = {NOT_RECORDING: None}
        self._turn = "first"
        self._say(CAMERA_STARTING, STARTING)
        self._thread = WatchedChild(self.name, self._spawn, self._listen, self._lost)
        return self

    def fileno(self) -> int:
        return self._mailbox.fileno()

    def collect(self, now_us: int) -> Report:
        source = self._looked_through or self._chosen
        if self._running not in (None, source):
            self.close()
            self.open()
        if source is None:
            self._hear(CameraReport(NOT_SET_UP))
        elif self._running is None:
            self._running = source
            self._thread.start()
        return self._mailbox.collect(now_us)

    def close(self) -> None:
        if self._running:
            self._thread.stop()
        self._running = self._preview = None
        self._mailbox.close()
        self._request = self._request._replace(won_us=None, penalty_us=None)
        self._frames = _FrameHistory()

    def take(self, output: Output) -> None:
        match output:
            case SettingsChanged(settings):
                self._chosen = settings.camera
            case AimCamera(area, previewing, source):
                self._looked_through = source
                self._request = self._request._replace(area=Area(*area), previewing=previewing)
            case TeachCard(rank):
                last = self._request.lesson
                lesson = Lesson(last.number + 1 if last else 1, rank)
                self._request = self._request._replace(lesson=lesson)
            case GameBegan() | GameResumed():
                self._frames.forget_kept()
            case PileTaken(us):
                self._request = self._request._replace(won_us=us)
            case PenaltyOwed(us):
                self._request = self._request._replace(penalty_us=us)
            case SlapExpected(us):
                self._request = self._request._replace(slap_expected_us=us)
            case KeepFrame(us):
                self._frames.keep(us)

    def jpeg_at(self, us: int) -> bytes | None:
        """The pile as it was then, if that is recent or was kept; in set-up, the whole picture."""
        picture = self._preview if self._request.previewing else self._frames.at(us)
        return picture.jpeg if picture else None

    def start_recording(self, path: Path, origin_us: int = 0) -> None:
        """Write a clip, and a CSV of each frame's time less `origin_us`.

        Called again with the same path, it changes the origin alone, as after a pause.
        """
        self._recording = Recording(path, origin_us)

    def stop_recording(self) -> None:
        self._recording = None

    def _spawn(self) -> ChildProcess:
        turn, self._turn = self._turn, "again"
        return ChildProcess(_PROGRAM, str(self._running), turn)

    def _lost(self, _: Exception) -> None:
        self._hear(CameraReport(STALLED))

    def _listen(self, child: ChildProcess) -> None:
        sent = None
        while not self._thread.stopping.is_set():
            child.be_patient(_STALL_S if self._sees else _START_S)
            if (request := self._request._replace(recording=self._recording)) != sent:
                child.send(sent := request)
            self._hear(child.receive())

    @property
    def _sees(self) -> bool:
        return not (self._problems[CAMERA_STARTING] or self._problems.get(CAMERA_OUT))

    def _hear(self, report: CameraReport) -> None:
        if report.picture:
            self._frames.add(report.picture.us, report.picture)
        if report.problem and report.through_us is None:  # there are no frames at all
            self._preview = None
            if self._sees:
                self._frames.add(clock_us(), None)
        else:
            self._say(NOT_RECORDING, report.recorder_problem)
        self._say(CAMERA_STARTING, None)
        self._say(CAMERA_OUT, report.problem)
        if preview := report.preview:
            self._preview = preview.picture
            marks = tuple((mark.x, mark.y, mark.card, mark.sure) for mark in preview.marks)
            words = preview.warnings, preview.pace, preview.taught, preview.refusals
            seen = Previewed(preview.picture.us, marks, *words, preview.mat, self._running)
            self._mailbox.put(seen)
        self._mailbox.put(*report.cards)
        self._mailbox.reported(None if report.problem else report.through_us)
        self._mailbox.ring()

    def _say(self, kind: ProblemKind, problem: Wording | None) -> None:
        if self._problems.get(kind, "") != problem:
            self._problems[kind] = problem
            self._mailbox.put(Status(kind, problem))


def scan(
    source: str, area: Area = WHOLE_FRAME, deck: DeckSetup = ANY_DECK
) -> Iterator[CardSeen | Status]:
    """What a camera sees, for `referee scan`. First comes `Status(CAMERA_OUT, None)`, once ready.

    A picture gives all its cards at time 0, and a video each landing at its time in the video.
    A camera goes on for ever, with a `Status` at each change. What cannot be opened is an error.
    """
    if is_file(source):
        quieten()
        try:
            from referee.vision.scan import scan_file
        except ImportError as error:
            raise RefereeError(NO_EXTRA) from error
        cards = scan_file(Path(source), area, deck)
        yield Status(CAMERA_OUT, None)
        yield from cards
        return
    ready = False
    with contextlib.closing(Camera(source, area, deck).open()) as camera:
        while select.select([camera], [], []):
            for heard in camera.collect(clock_us()).inputs:
                if not isinstance(heard, CardSeen | Status):  # a late name is no new card
                    continue
                if isinstance(heard, Status) and not ready:
                    if heard.kind is CAMERA_STARTING:
                        continue
                    if heard.problem:
                        raise RefereeError(heard.problem)
                    ready = True
                yield heard
