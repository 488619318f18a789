"""Setting up the camera: its live picture, and the part of it that holds the pile."""

from typing import Final

from referee.messages.inputs import Input, Previewed
from referee.messages.keys import NO, YES
from referee.messages.outputs import AimCamera
from referee.messages.problems import CAMERA_OUT, Device
from referee.messages.settings import WHOLE_PICTURE, Bounds
from referee.messages.views import CameraView, Hint, View
from referee.table.shell.set_up.chosen_camera import choose_camera
from referee.table.shell.set_up.teaching import Teaching
from referee.table.shell.set_up.trial import Trial
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text

_NO_PICTURE: Final = Text("No picture yet")
_STALE_US: Final = 1_000_000
_STEP: Final = 0.05
_SMALLEST: Final = 0.2
# How each key changes the pile's area: in steps across, down and outwards.
_MOVES: Final = {"4": (-1, 0, 0), "6": (1, 0, 0), "2": (0, -1, 0), "8": (0, 1, 0)}
_SIZES: Final = {"1": (0, 0, -1), "3": (0, 0, 1)}
_HINTS: Final = (
    Hint("2 8", Text("up, down")),
    Hint("4 6", Text("left, right")),
    Hint("1 3", Text("size")),
    Hint("0", Text("all")),
    Hint("A", Text("record games")),
    Hint("5", Text("teach a card")),
    Hint(YES, Text("use it")),
    Hint(NO, Text("back")),
)


class Aiming(Scene):
    """The scene in which a camera is aimed, and the pile's area is marked. `#` chooses it."""

    def __init__(self, stage: Stage, source: str) -> None:
        super().__init__(stage)
        self._source = source
        self._area = stage.settings.camera_area if self._in_use else WHOLE_PICTURE
        self._seen: Previewed | None = None

    @property
    def needs(self) -> Device:
        return Device.CAMERA

    def view(self) -> View:
        filming = self.stage.filming
        if seen := self._live:
            scene = CameraView(
                seen.us, self._area, seen.marks, seen.warnings, filming, seen.pace, mat=seen.mat
            )
        else:
            scene = CameraView(None, self._area, (), (_NO_PICTURE,), filming)
        return View(scene, _HINTS)

    def hear(self, heard: Input) -> None:
        if isinstance(heard, Previewed) and heard.source == self._source:
            self._seen = heard

    def key(self, key: str) -> None:
        stage, seen = self.stage, self._live
        if key == NO:
            stage.back()
        elif key == YES and seen:
            choose_camera(stage, self._source)
            stage.remember(camera_area=self._area)
            stage.open(Trial(stage, seen))
        elif key == "5" and seen:
            stage.open(Teaching(stage, seen, self._area))
        elif key in (YES, "5"):
            stage.refuse(_NO_PICTURE)
        elif key == "A":
            stage.filming = not stage.filming
        elif key == "0" or key in _MOVES | _SIZES:
            steps = (_MOVES | _SIZES).get(key)
            self._area = _nudged(self._area, *steps) if steps else WHOLE_PICTURE
            if self._in_use:
                stage.remember(camera_area=self._area)
            self.uncovered()

    def uncovered(self) -> None:
        self.stage.emit(AimCamera(self._area, previewing=True, source=self._source))

    def closed(self) -> None:
        self.stage.emit(AimCamera(self.stage.settings.camera_area))

    @property
    def _in_use(self) -> bool:
        return self._source == self.stage.settings.camera

    @property
    def _live(self) -> Previewed | None:
        """The latest picture, unless the camera has since gone out."""
        stage, seen = self.stage, self._seen
        out = CAMERA_OUT in stage.problems
        return None if seen and out and stage.now_us - seen.us > _STALE_US else seen


def _nudged(area: Bounds, across: int, down: int, outwards: int) -> Bounds:
    def span(low: float, high: float, move: int) -> tuple[float, float]:
        size = min(1, max(_SMALLEST, high - low + 2 * outwards * _STEP))
        low = min(1 - size, max(0, (low + high - size) / 2 + move * _STEP))
        return round(low, 3), round(low + size, 3)

    (left, right), (top, bottom) = span(area[0], area[2], across), span(area[1], area[3], down)
    return left, top, right, bottom
