from dataclasses import replace

import pytest

from referee.messages.cameras import CamerasFound, FoundCamera
from referee.messages.inputs import Previewed
from referee.messages.outputs import AimCamera
from referee.messages.problems import CAMERA_OUT
from referee.messages.settings import WHOLE_PICTURE
from referee.rules.ratscrew.card_source import CardSource
from referee.table.ratscrew.options import source_of
from tests.table.evening import WIRED, Evening

PI, WEBCAM = FoundCamera("pi", "Ribbon"), FoundCamera("/dev/v4l/by-id/usb-a", "Webcam")
FOUND = "A camera is plugged in. Set-up can turn it on."


def plug(evening, *cameras):
    evening.hear(CamerasFound(evening.us, cameras))


def aimed(evening):
    return [output.source for output in evening.outputs if isinstance(output, AimCamera)]


def look_through(evening, name):
    evening.stage.home()
    evening.choose("Set-up", "Camera", name)
    evening.hear(Previewed(evening.us, (), (), source=aimed(evening)[-1]))


def listed(evening):
    return [(item.label, item.value) for item in evening.scene.items]


@pytest.fixture
def evening():
    evening = Evening(source=CardSource.CALLER)
    plug(evening, PI, WEBCAM)
    return evening


def test_a_new_camera_is_announced_and_listed_but_not_opened(evening):
    assert FOUND in evening.scene.text
    evening.choose("Set-up")
    assert ("Camera", "not set up") in listed(evening)
    evening.choose("Camera")
    assert listed(evening) == [("Ribbon", ""), ("Webcam", ""), ("Leave the camera off", "")]
    plug(evening)
    assert evening.scene.text[0] == "No camera is plugged in."
    assert not evening.table.needs
    assert CardSource.CAMERA not in evening.stage.capabilities.sources


def test_a_look_at_a_camera_changes_nothing(evening):
    before = evening.stage.settings
    look_through(evening, "Webcam")
    assert evening.table.needs == {"camera"}
    evening.keys("11 *")
    assert aimed(evening) == [WEBCAM.source] * 3 + [None]
    assert (evening.stage.settings, evening.table.needs) == (before, set())


def test_the_chosen_camera_is_the_card_source_until_it_is_turned_off(evening):
    look_through(evening, "Webcam")
    evening.keys("1#")
    settings = evening.stage.settings
    assert (settings.camera, settings.camera_area) == (WEBCAM.source, (0.05, 0.05, 0.95, 0.95))
    assert source_of(evening.stage) is CardSource.CAMERA
    look_through(evening, "Ribbon")
    assert evening.scene.area == WHOLE_PICTURE
    evening.keys("*")
    assert ("Webcam", "in use") in listed(evening)
    plug(evening, PI)
    assert ("Your camera, now unplugged", "in use") in listed(evening)
    evening.choose("Turn the camera off")
    assert (evening.stage.settings.camera, source_of(evening.stage)) == (None, CardSource.ASK)


def test_a_camera_that_was_turned_down_is_not_announced_again_but_another_is(evening):
    evening.choose("Set-up", "Camera", "Leave the camera off")
    evening.keys("*")
    assert FOUND not in evening.scene.text
    plug(evening, PI, FoundCamera("/dev/v4l/by-id/usb-b", "Another"))
    assert FOUND in evening.scene.text


def test_a_camera_that_gives_no_picture_cannot_be_chosen(evening):
    look_through(evening, "Ribbon")
    evening.status(CAMERA_OUT, "it has stopped")
    evening.wait(1100)
    evening.keys("#")
    assert evening.stage.settings.camera is None
    assert "No picture yet" in evening.view.notices


def test_a_late_picture_from_one_camera_is_not_taken_for_the_next(evening):
    look_through(evening, "Ribbon")
    evening.keys("*")
    evening.choose("Webcam")
    evening.hear(Previewed(evening.us, (), (), source=PI.source))
    assert evening.scene.frame_us is None


def test_the_configured_camera_is_set_up_already_and_can_be_turned_off_and_on():
    evening = Evening(replace(WIRED, camera=True, configured_camera="0"), camera="0")
    plug(evening, WEBCAM)
    assert FOUND not in evening.scene.text
    evening.choose("Set-up", "Camera", "Turn the camera off")
    look_through(evening, "The configured camera")
    evening.keys("#")
    assert (evening.stage.settings.camera, source_of(evening.stage)) == ("0", CardSource.CAMERA)
