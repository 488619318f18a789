"""From plugging a camera in to playing with it, with a picture standing in at the device."""

from contextlib import ExitStack

import cv2

from referee.check.card_sources import with_chosen_camera
from referee.config import Config
from referee.messages.views import CameraView
from referee.store.database.files import reading
from referee.store.recovery.copies import save_a_copy
from referee.store.recovery.restoring import restore_file
from tests.app.camera_box import CameraBox
from tests.devices.video_nodes import PI_4, VideoNodes
from tests.store.night import Night
from tests.vision.pictures import laid_out


def cards_in_view(box):
    box.until(lambda: isinstance(box.scene, CameraView) and box.scene.marks)
    return {str(card) for _, _, card, _ in box.scene.marks}


def test_a_camera_is_found_chosen_played_with_and_remembered(tmp_path, monkeypatch):
    nodes, data = VideoNodes(tmp_path / "root"), tmp_path / "data"
    monkeypatch.setattr("referee.devices.cameras.ROOT", nodes.root)
    monkeypatch.setattr("referee.devices.cameras._LOOK_S", 0.02)
    nodes.built_in(*PI_4)
    with ExitStack() as cleanup:
        box = CameraBox("", data, cleanup)
        for name, socket, card in ("Door", "1.1", "2C"), ("Table", "1.2", "7H"):
            nodes.plug(name, socket).write_bytes(cv2.imencode(".png", laid_out(card))[1])
        box.until(lambda: len(box.stage.cameras) == 2)
        assert "A camera is plugged in" in box.scene.text[0]
        box.choose("Set-up", "Camera", "Door")
        assert cards_in_view(box) == {"2C"}
        box.keys("*2")  # both at once, so that the camera is never closed between the two
        assert cards_in_view(box) == {"7H"}
        box.keys("#")
        box.stage.home()
        box.until(lambda: getattr(box.scene, "title", "") == "referee")
        assert box.scene.text == ()
        box.choose("Rat Screw")
        box.until(lambda: not box.stage.stray_keys.wait_us("#", box.stage.now_us))
        box.keys("#")
        box.until(lambda: getattr(box.scene, "top", None))
        assert [str(card) for card in box.scene.top] == ["7H"]
    link = str(nodes.root / "dev/v4l/by-id/usb-046d_Table-video-index0")
    assert with_chosen_camera(Config(), data).camera.source == link
    with ExitStack() as cleanup:
        stage = CameraBox("", data, cleanup).stage
        assert (stage.settings.camera, stage.capabilities.usual_source) == (link, "camera")
    with ExitStack() as cleanup:
        assert CameraBox("[camera]\nsource = 3", data, cleanup).stage.settings.camera == "3"


def test_a_restore_turns_no_camera_on(tmp_path):
    with Night(tmp_path / "old") as night:
        night.stage.remember(camera="pi", cameras_met=("pi",), volume=3)
    with reading(tmp_path / "old") as database:
        save_a_copy(database, tmp_path / "backup.db")
    restore_file(tmp_path / "new", tmp_path / "backup.db")
    with Night(tmp_path / "new") as night:
        settings = night.stage.settings
        assert (settings.camera, settings.cameras_met, settings.volume) == (None, (), 3)
