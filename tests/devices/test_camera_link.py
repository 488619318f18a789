"""The camera's real process behind the real box, looking at a picture."""

import select
from random import Random

import cv2
import pytest

from referee.app import Box
from referee.devices._camera_link import CameraLink
from referee.devices._fittings import Fittings
from referee.devices._source import clock_us
from referee.store._tape import parse_tape
from referee.table._home import open_home
from referee.table._inputs import KeyPress, SlapEdge
from referee.table._kit import Kit
from referee.table._memory import Memory
from referee.table._stage import Stage
from referee.table._table import Table
from referee.table._views import CameraView, MenuView, RatScrewView
from tests.table.evening import seated
from tests.vision.pictures import laid_out


class CameraBox:
    def __init__(self, source, clips):
        kit, self.link = Kit(wired_buttons=2, camera=True), CameraLink(str(source), clips)
        stage = Stage(kit, Memory(seating=seated("Ann", "Bob")), Random(1), clock_us())
        open_home(stage)
        fittings = Fittings(kit, on_demand={"camera": self.link.open}, camera=self.link)
        self.box = Box(Table(stage), fittings, [])

    @property
    def scene(self):
        return self.box.view.scene

    def until(self, done):
        give_up_us = clock_us() + 60_000_000
        while not done():
            assert clock_us() < give_up_us, self.box.view
            select.select([], [], [], 0.005)
            self.box.step(clock_us())

    def key(self, key):
        before = self.scene
        self.box.mailbox.put(KeyPress(clock_us(), key))
        self.until(lambda: self.scene != before)

    def choose(self, label):
        self.until(lambda: isinstance(self.scene, MenuView))
        self.key(next(item.key for item in self.scene.items if item.label.startswith(label)))


@pytest.fixture
def camera_box(tmp_path):
    box = CameraBox(tmp_path / "table.png", tmp_path / "clips")
    yield box
    box.box.close()


def test_the_preview_reads_a_card_and_a_game_is_filmed_with_its_tape(camera_box, tmp_path):
    box = camera_box
    cv2.imwrite(str(tmp_path / "table.png"), laid_out("7H"))
    box.choose("Set-up")
    box.choose("Camera")
    box.until(lambda: isinstance(box.scene, CameraView) and box.scene.marks)
    assert {name for _, _, name, _ in box.scene.marks} == {"7H"}
    assert box.link.jpeg_at(box.scene.frame_us).startswith(b"\xff\xd8")

    box.box.mailbox.put(*(KeyPress(clock_us(), key) for key in "A#*"))
    box.until(lambda: getattr(box.scene, "title", "") == "referee")
    box.choose("Rat Screw")
    box.key("#")
    box.until(lambda: any(path.stat().st_size > 20 for path in tmp_path.glob("clips/*.csv")))
    (tape,) = tmp_path.glob("clips/*.jsonl")
    assert parse_tape(tape.read_text().splitlines(), "tape").setup.source == "camera"
    assert tape.with_suffix(".avi").exists()


def test_with_no_picture_play_goes_on_by_ask_until_there_is_one(camera_box, tmp_path):
    box = camera_box
    box.choose("Rat Screw")
    box.key("#")
    box.until(lambda: isinstance(box.scene, RatScrewView) and box.scene.top is None)
    assert any("table.png" in notice for notice in box.box.view.notices)
    box.box.mailbox.put(SlapEdge(clock_us(), 2, True), SlapEdge(clock_us() + 9000, 2, False))
    box.until(lambda: box.scene.question)
    box.key("#")
    assert box.scene.banner.headline == "Bob: good slap"

    cv2.imwrite(str(tmp_path / "table.png"), laid_out("7H"))
    box.until(lambda: box.scene.top is not None)
    assert not any("table.png" in notice for notice in box.box.view.notices)
