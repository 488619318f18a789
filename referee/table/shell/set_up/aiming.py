"""Setting up the camera: its live picture, and the part of it that holds the pile."""

from typing import Final

from referee.messages.inputs import Input, Previewed
from referee.messages.keys import NO, YES
from referee.messages.outputs import AimCamera
from referee.messages.problems import CAMERA_OUT, Device
from referee.messages.settings import WHOLE_PICTURE, Bounds
from referee.messages.views import CameraView, Hint, View
from referee.table.shell.set_up.teaching import Teaching
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text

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
    Hint(YES, Text("done")),
)


class Aiming(Scene):
    """The scene in which the camera is aimed, and the pile's area is marked."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._seen: Previewed | None = None

    @property
    def needs(self) -> Device:
        return Device.CAMERA

    def view(self) -> View:
        stage, seen = self.stage, self._seen
        area, fault = stage.settings.camera_area, stage.problems.get(CAMERA_OUT)
        if seen is None or (fault and stage.now_us - seen.us > 1_000_000):
            return View(
                CameraView(None, area, (), (Text("No picture yet"),), stage.filming), _HINTS
            )
        return View(
            CameraView(seen.us, area, seen.marks, seen.warnings, stage.filming, seen.pace), _HINTS
        )

    def hear(self, heard: Input) -> None:
        if isinstance(heard, Previewed):
            self._seen = heard

    def key(self, key: str) -> None:
        stage = self.stage
        if key in (YES, NO):
            stage.back()
        elif key == "5" and self._seen:
            stage.open(Teaching(stage, self._seen))
        elif key == "A":
            stage.filming = not stage.filming
        elif key == "0" or key in _MOVES | _SIZES:
            steps = (_MOVES | _SIZES).get(key)
            area = _nudged(stage.settings.camera_area, *steps) if steps else WHOLE_PICTURE
            stage.remember(camera_area=area)
            self.uncovered()

    def uncovered(self) -> None:
        self.stage.emit(AimCamera(self.stage.settings.camera_area, previewing=True))

    def closed(self) -> None:
        self.stage.emit(AimCamera(self.stage.settings.camera_area))


def _nudged(area: Bounds, across: int, down: int, outwards: int) -> Bounds:
    def span(low: float, high: float, move: int) -> tuple[float, float]:
        size = min(1, max(_SMALLEST, high - low + 2 * outwards * _STEP))
        low = min(1 - size, max(0, (low + high - size) / 2 + move * _STEP))
        return round(low, 3), round(low + size, 3)

    (left, right), (top, bottom) = span(area[0], area[2], across), span(area[1], area[3], down)
    return left, top, right, bottom
