"""Choosing the camera from among those that are plugged in."""

from functools import partial

from referee.messages.cameras import CamerasFound, FoundCamera
from referee.messages.inputs import Input
from referee.messages.views import View
from referee.table.shell.set_up.aiming import Aiming
from referee.table.shell.set_up.chosen_camera import choose_camera
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.text.wording import Text, Wording


def hear_about_cameras(stage: Stage, heard: Input) -> None:
    if isinstance(heard, CamerasFound):
        stage.cameras = heard.cameras


def camera_lines(stage: Stage) -> tuple[Wording, ...]:
    """What the home menu says of a camera that nobody has yet taken or turned down."""
    return (Text("A camera is plugged in. Set-up can turn it on."),) if _unmet(stage) else ()


def camera_choice(stage: Stage) -> Choice:
    """Set-up's line for the camera."""
    state = Text("on") if stage.settings.camera else Text("off")
    value = Text("not set up") if _unmet(stage) else state
    return Choice(Text("Camera"), lambda: stage.open(_CameraMenu(stage)), value)


def _unmet(stage: Stage) -> bool:
    settings = stage.settings
    if settings.camera and settings.camera == stage.capabilities.configured_camera:
        return False  # it may be one of those found, under another name
    return any(camera.source not in settings.cameras_met for camera in stage.cameras)


class _CameraMenu(Menu):
    """The list of cameras. It follows them as they are plugged in and pulled out."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage, Text("Camera"), self._offered)

    def view(self) -> View:
        if self._listed():
            self._text = (Text("Choose a camera to see its picture."),)
        else:
            self._text = (
                Text("No camera is plugged in."),
                Text("Plug a USB camera in now, or switch off to fit the Pi's own."),
            )
        return super().view()

    def _listed(self) -> list[FoundCamera]:
        stage = self.stage
        cameras = {camera.source: camera for camera in stage.cameras}
        for source, name in (
            (stage.capabilities.configured_camera, Text("The configured camera")),
            (stage.settings.camera, Text("Your camera, now unplugged")),
        ):
            if source:
                cameras.setdefault(source, FoundCamera(source, name))
        return list(cameras.values())

    def _offered(self) -> list[Choice]:
        chosen = self.stage.settings.camera
        choices = [
            Choice(
                camera.name,
                partial(self._look_through, camera.source),
                Text("in use") if camera.source == chosen else "",
            )
            for camera in self._listed()
        ]
        if choices:
            off = Text("Turn the camera off") if chosen else Text("Leave the camera off")
            choices.append(Choice(off, self._turn_off, key="D"))
        return choices

    def _look_through(self, source: str) -> None:
        self.stage.open(Aiming(self.stage, source))

    def _turn_off(self) -> None:
        choose_camera(self.stage, None)
        self.stage.back()
