"""Turns each frame into a report for the box. It is all the camera process's work but waiting."""

import cv2

from referee.errors import RefereeError
from referee.messages.inputs import CardSeen
from referee.text.wording import Text, Wording
from referee.vision import setup
from referee.vision.capture.frames import Frame
from referee.vision.capture.recorder import Recorder
from referee.vision.messages import Area, CameraReport, CameraRequest, Mark, Picture, Preview, Told
from referee.vision.pace import pace, search_seconds
from referee.vision.recognition.model import Model, scaled
from referee.vision.recognition.pixels import Image
from referee.vision.tracking.card_detector import CardDetector
from referee.vision.tracking.states import State
from referee.vision.tracking.tracker import Tracker
from referee.vision.tutor import Tutor

COVERED = Text("the camera sees only black; uncover it, or add light")
_COVERED_US = 700_000
_PREVIEW_US = 90_000
_KEEPING_US = 90_000
_LANDING = State.LEADING, State.ARRIVING
_MARKS_US = 300_000  # between searches of the whole area, for the preview
_ADJUSTING_US = 1_500_000  # a camera has settled on a card that has been in view this long


def _small(us: int, picture: Image, side: int) -> Picture:
    if max(picture.shape[:2]) > side:
        picture = scaled(picture, side)
    _, jpeg = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 80))
    return Picture(us, picture.shape[1], picture.shape[0], jpeg.tobytes())


def _kept_side(picture: Image) -> int:
    """The longer side of a kept picture. Half is the quickest size to shrink to."""
    return min(max(max(picture.shape[:2]) // 2, 320), 400)


def bounds_of(area: Area, picture: Image) -> tuple[slice, slice]:
    height, width = picture.shape[:2]
    top, left = int(area.top * height), int(area.left * width)
    bottom, right = round(area.bottom * height), round(area.right * width)
    return slice(top, max(bottom, top + 1)), slice(left, max(right, left + 1))


class Watcher:
    """Follows the pile within the area, and makes the pictures and the clip that the box wants."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._tracker = Tracker(model)
        self._tutor = Tutor(model)
        self._request = CameraRequest()
        self._bounds: tuple[slice, slice] | None = None
        self._lit_us: int | None = None
        self._previewed_us: int | None = None
        self._marker: CardDetector | None = None  # reads every index, for the preview
        self._search_s = 0.0
        self._kept_us = -2 * _KEEPING_US  # when a picture was last kept for questions
        self._unkept = False  # whether the picture has changed since
        self._read_us: int | None = None  # when a card was first read in play
        self.aimed = False  # whether the camera should hold its settings
        self._recorder: Recorder | None = None
        self._recorder_problem: Wording | None = None

    @property
    def previewing(self) -> bool:
        return self._request.previewing

    def follow(self, request: CameraRequest) -> None:
        before, self._request = self._request, request
        self._tutor.follow(request)
        if request.won_us is not None and request.won_us != before.won_us:
            self._tracker.pile_won(request.won_us)
        if request.penalty_us is not None and request.penalty_us != before.penalty_us:
            self._tracker.penalty_owed(request.penalty_us)
        self._tracker.expect_slap(request.slap_expected_us)
        paths = [one.recording and one.recording.path for one in (before, request)]
        if paths[0] != paths[1]:
            self.close()
            self._recorder_problem = None

    def see(self, frame: Frame, rate: float | None = None) -> CameraReport:
        """`rate` is the camera's own, in frames a second."""
        us, whole = frame
        bounds = bounds_of(self._request.area, whole)
        if self._tutor.teach(Frame(us, whole[bounds])) or bounds != self._bounds:
            self._marker = self._marker and CardDetector(self._model)
            self._bounds, self._tracker = bounds, Tracker(self._model, self._tracker.through_us)
        picture = whole[bounds]
        cards = self._tracker.see(Frame(us, picture))
        self._record(frame)
        self._aim(us, read=any(isinstance(one, CardSeen) for one in cards))
        if self._lit_us is None or not setup.blacked_out(whole):
            self._lit_us = us
        return CameraReport(
            COVERED if us - self._lit_us > _COVERED_US else None,
            tuple(cards),
            self._tracker.through_us,
            self._kept(us, picture) if self._worth_keeping(us) else None,
            self._preview(frame, bounds, rate),
            self._recorder_problem,
        )

    def finish(self) -> list[Told]:
        return self._tracker.finish()

    def close(self) -> None:
        if self._recorder:
            self._recorder.close()
            self._recorder = None

    def _aim(self, us: int, *, read: bool) -> None:
        """The settings are locked on a card with no hand near, and are free during set-up."""
        if self.previewing:
            self.aimed, self._read_us = False, None
        elif self._read_us is None:
            self._read_us = us if read else None
        elif us - self._read_us > _ADJUSTING_US:
            self.aimed |= self._tracker.account.state is State.SHOWING

    def _worth_keeping(self, us: int) -> bool:
        """A question may show any frame of a landing, so all are kept. Other changes can wait."""
        tracker, frame = self._tracker, self._tracker.frame
        self._unkept |= frame.changed
        moved = tracker.observer.hands.moved_us >= frame.before_us
        landing = tracker.account.state in _LANDING and moved
        if landing or (self._unkept and us - self._kept_us > _KEEPING_US):
            self._kept_us, self._unkept = us, False
        return self._kept_us == us

    def _kept(self, us: int, picture: Image) -> Picture:
        """The picture that a question shows, the right way round even from a mirrored camera."""
        shown = cv2.flip(picture, 1) if self._model.deck.mirrored else picture
        return _small(us, shown, _kept_side(picture))

    def _record(self, frame: Frame) -> None:
        recording = self._request.recording
        if recording and not self._recorder_problem:
            try:
                self._recorder = self._recorder or Recorder(recording.path, frame)
                self._recorder.add(frame, recording.origin_us)
            except RefereeError as error:
                self._recorder_problem = error.wording
                self.close()

    def _preview(
        self, frame: Frame, bounds: tuple[slice, slice], rate: float | None
    ) -> Preview | None:
        us, whole = frame
        recent = self._previewed_us is not None and us - self._previewed_us < _PREVIEW_US
        if recent or not self._request.previewing:
            return None
        self._previewed_us = us
        if self._marker is None:
            self._marker, self._search_s = (
                CardDetector(self._model),
                search_seconds(self._model, whole),
            )
        marker = self._marker
        if marker.looked_us is None or us - marker.looked_us > _MARKS_US:
            marker.look(whole[bounds], self._tracker.frame, moving=True)
        (height, width), (rows, columns) = whole.shape[:2], bounds
        marks = tuple(
            Mark(
                (columns.start + at.real) / width,
                (rows.start + at.imag) / height,
                seen.card,
                seen.sure,
            )
            for seen in marker.sightings
            for at, _ in seen.corners
        )
        measures, slow = pace(rate, self._search_s)
        warnings = (
            *setup.warnings(whole[bounds], marker.indices),
            *self._tutor.warnings(frame),
            *slow,
        )
        taught, refusals = self._tutor.taught, self._tutor.refusals(us)
        mat = self._tracker.mat
        mat.search(us, whole[bounds])
        return Preview(
            _small(us, whole, 640), marks, warnings, measures, taught, refusals, bool(mat.place)
        )
