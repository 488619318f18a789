"""The camera's real process behind the real box, looking at a picture."""

from contextlib import ExitStack, closing

import cv2
import pytest

from referee.app.filming import ClipRecorder
from referee.messages.inputs import SlapEdge
from referee.messages.outputs import Film, GameBegan, GameResumed, Taped
from referee.messages.queries import Unfinished
from referee.messages.views import CameraView, RatScrewView
from referee.rules.events import Tick
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.store.tape.lines import parse_tape
from referee.vision.camera import Camera
from tests.app.camera_box import CameraBox
from tests.vision.pictures import laid_out
from tests.words import in_words


@pytest.fixture
def camera_box(tmp_path):
    with ExitStack() as cleanup:
        yield CameraBox(f'[camera]\nsource = "{tmp_path}/table.png"', tmp_path, cleanup)


def test_the_preview_reads_a_card_and_a_game_is_filmed_with_its_tape(camera_box, tmp_path):
    box = camera_box
    cv2.imwrite(str(tmp_path / "table.png"), laid_out("7H"))
    box.choose("Set-up", "Camera", "The configured camera")
    box.until(lambda: isinstance(box.scene, CameraView) and box.scene.marks)
    assert {str(card) for _, _, card, _ in box.scene.marks} == {"7H"}
    assert box.camera.jpeg_at(box.scene.frame_us).startswith(b"\xff\xd8")

    box.keys("A***")
    box.until(lambda: getattr(box.scene, "title", "") == "referee")
    box.choose("Rat Screw")
    box.keys("#")
    box.until(lambda: any(path.stat().st_size > 20 for path in tmp_path.glob("clips/*.csv")))
    (tape,) = tmp_path.glob("clips/*.jsonl")
    assert parse_tape(tape.read_text().splitlines(), "tape").setup.source == "camera"
    assert tape.with_suffix(".avi").exists()


def test_with_no_picture_play_goes_on_by_ask_until_there_is_one(camera_box, tmp_path):
    box = camera_box
    box.choose("Rat Screw")
    box.keys("#")
    box.until(lambda: any("table.png" in notice for notice in in_words(box.box.view.notices)))
    assert isinstance(box.scene, RatScrewView)
    assert box.scene.top is None
    box.box.mailbox.put(SlapEdge(box.us + 1, 2, True), SlapEdge(box.us + 9000, 2, False))
    box.until(lambda: box.scene.banner and box.scene.banner.headline == "Bob first")

    cv2.imwrite(str(tmp_path / "table.png"), laid_out("7H"))
    box.until(lambda: box.scene.top is not None)
    assert not any("table.png" in notice for notice in in_words(box.box.view.notices))


@pytest.mark.parametrize("after_another", [False, True])
def test_a_carried_on_game_is_filmed_with_its_own_whole_tape(tmp_path, after_another):
    earlier, setup = (RatScrewSetup(names, CardSource.ASK) for names in (("A", "B"), ("C", "D")))
    camera = Camera("0")
    with closing(ClipRecorder(camera, tmp_path, pytest.fail)) as recorder:
        outputs = GameResumed(Unfinished(None, setup, (Tick(1),), {})), Taped(Tick(2)), Film(0)
        for output in *[GameBegan(earlier)] * after_another, *outputs, Taped(Tick(3)):
            recorder.take(output)
        (path,) = tmp_path.iterdir()
        assert camera._recording.path == path.with_suffix(".avi")
    tape = parse_tape(path.read_text().splitlines(), "tape")
    assert (tape.setup.players, tape.events) == (("C", "D"), [Tick(1), Tick(2), Tick(3)])
