"""The camera's real process, fed from files."""

import contextlib
import os
import signal
import subprocess
import sys
from pathlib import Path

import cv2
import pytest
from PIL import Image

from referee.errors import RefereeError
from referee.messages.inputs import CardSeen, Previewed, Status
from referee.messages.outputs import AimCamera
from referee.messages.problems import CAMERA_OUT, CAMERA_STARTING
from referee.runtime.child_process import ChildProcess
from referee.runtime.source import clock_us
from referee.text.language import english
from referee.vision.camera import STALLED, STARTING, Camera, _FrameHistory, scan
from referee.vision.messages import NO_EXTRA, Picture
from tests.vision.pictures import laid_out, write_clip
from tests.waiting import until
from tests.words import in_words

WELL = Status(CAMERA_OUT, None)


class Box:
    """Collects as the box does, and holds the camera to its promises."""

    def __init__(self, camera):
        self.camera, self.heard, self.through_us = camera, [], None

    def until(self, done):
        def collect():
            inputs, through_us = self.camera.collect(clock_us())
            for heard in inputs:
                assert not isinstance(heard, CardSeen) or heard.us > (self.through_us or 0)
            self.heard += inputs
            self.through_us = through_us
            return done()

        until(collect, lambda: self.heard)

    @property
    def cards(self):
        return [heard for heard in self.heard if isinstance(heard, CardSeen)]

    @property
    def previews(self):
        return [heard for heard in self.heard if isinstance(heard, Previewed)]

    @property
    def problem(self):
        return [STARTING, *(heard.problem for heard in self.heard if isinstance(heard, Status))][-1]


@pytest.fixture
def box_for():
    with contextlib.ExitStack() as stack:
        yield lambda source: Box(
            stack.enter_context(contextlib.closing(Camera(str(source)).open()))
        )


@pytest.fixture
def photo(tmp_path):
    cv2.imwrite(str(tmp_path / "pile.png"), laid_out("QH"))
    return tmp_path / "pile.png"


def worker_of(source):
    """The process that this test's camera started."""
    lists = Path(f"/proc/{os.getpid()}/task").glob("*/children")
    children = [pid for file in lists for pid in file.read_text().split()]
    (pid,) = (pid for pid in children if str(source) in Path(f"/proc/{pid}/cmdline").read_text())
    return int(pid)


def test_a_card_comes_with_its_frame_a_preview_and_a_clip(box_for, photo, tmp_path):
    box = box_for(photo)
    camera = box.camera
    camera.take(AimCamera(previewing=True))
    camera.start_recording(tmp_path / "clip.avi")
    box.until(lambda: box.cards and box.previews and (tmp_path / "clip.csv").exists())
    (seen,) = box.cards
    assert box.heard[:3] == [Status(CAMERA_STARTING, STARTING), Status(CAMERA_STARTING, None), WELL]
    assert (str(seen.card), seen.sure) == ("QH", True)
    assert {str(card) for _, _, card, _ in box.previews[-1].marks} == {"QH"}
    box.until(lambda: "frames a second" in " ".join(in_words(box.previews[-1].pace)))
    camera.take(AimCamera((0, 0, 0.25, 0.5)))
    assert camera.jpeg_at(seen.us).startswith(b"\xff\xd8")
    assert camera.jpeg_at(seen.us - 10_000_000) is None
    box.until(lambda: camera._frames.at(clock_us())[1:3] == (160, 240))


def test_a_missing_camera_is_picked_up_when_it_comes(box_for, photo):
    box = box_for(photo.with_name("later.png"))
    box.until(lambda: box.problem not in (STARTING, None))
    assert "later.png: No such file" in in_words(box.problem)
    assert box.through_us is None
    photo.rename(photo.with_name("later.png"))
    box.until(lambda: box.through_us)
    assert box.problem is None


def test_a_hung_process_stops_holding_rulings_back_and_is_replaced(box_for, photo):
    box = box_for(photo)
    box.until(lambda: box.cards and box.through_us)
    hung = worker_of(photo)
    os.kill(hung, signal.SIGSTOP)
    box.until(lambda: box.through_us is None)
    assert box.problem == STALLED
    assert box.camera.jpeg_at(clock_us()) is None
    box.until(lambda: box.through_us)
    back_us = clock_us()
    box.until(lambda: (box.through_us or 0) > back_us + 300_000)
    assert worker_of(photo) != hung
    assert len(box.cards) == 1  # the card that lay there all along was not played again


def test_a_bug_in_its_thread_is_logged_holds_no_ruling_back_and_passes(
    box_for, photo, monkeypatch, caplog
):
    box = box_for(photo)
    box.until(lambda: box.through_us)
    with monkeypatch.context() as patch:
        patch.setattr(ChildProcess, "be_patient", lambda *_: 1 / 0)
        box.until(lambda: "ZeroDivisionError" in caplog.text and box.problem == STALLED)
        assert box.through_us is None
    box.until(lambda: box.through_us)


def test_without_the_extra_the_camera_says_how_to_get_it(box_for, photo, tmp_path, monkeypatch):
    for module in "cv2", "numpy", "onnxruntime":
        (tmp_path / f"{module}.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    box = box_for(photo)
    box.until(lambda: box.problem not in (STARTING, None))
    assert box.problem == NO_EXTRA
    script = f"from referee.vision.camera import scan; next(scan({str(photo)!r}))"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stderr.strip().endswith(english(NO_EXTRA))


def test_old_frames_go_unless_kept_and_even_those_are_bounded():
    album, pictures = (
        _FrameHistory(),
        [Picture(us, 1, 1, bytes(100_000)) for us in range(0, 7000, 10)],
    )
    for picture in pictures:
        album.add(picture.us, picture)
        album.keep(picture.us + 5)
    assert [album.at(us) for us in (5, 3000, 3005, 6001)] == [
        None,
        None,
        pictures[300],
        pictures[600],
    ]
    album.forget_kept()
    assert album.at(3005) is None


def test_an_animated_gif_is_scanned_as_a_film(tmp_path):
    pictures = [Image.fromarray(laid_out(name)[..., ::-1]) for name in ("", "7H", "", "KS")]
    pictures[0].save(tmp_path / "a.GIF", append_images=pictures[1:], save_all=True, duration=900)
    _, *cards = scan(str(tmp_path / "a.GIF"))
    assert [str(one.card) for one in cards] == ["7H", "KS"]
    assert cards[0].us < 1_000_000 < 1_800_000 < cards[1].us


def test_scanning_a_picture_gives_every_card(tmp_path):
    path = tmp_path / "deux cartes é.JPG"
    path.write_bytes(cv2.imencode(".jpg", laid_out("10S 3D"))[1])
    ready, *cards = scan(str(path))
    assert ready == WELL
    assert [(seen.us, str(seen.card), seen.sure) for seen in cards] == [
        (0, "10S", True),
        (0, "3D", True),
    ]


def test_scanning_a_video_gives_times_in_the_video(tmp_path):
    _, *cards = scan(str(write_clip(tmp_path / "clip.avi", {0.21: "JC", 0.62: "JH"}, 1)))
    assert [str(seen.card) for seen in cards] == ["JC", "JH"]
    assert [seen.likeliest_us for seen in cards] == pytest.approx([210_000, 620_000], abs=33_334)


@pytest.mark.parametrize("content", [None, b"", b"words\n" * 500, b"\x89PNG\r\n\x1a\n cut short"])
@pytest.mark.parametrize("name", ["file.png", "file.txt"])
def test_an_unreadable_file_is_one_line_before_anything_is_ready(tmp_path, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(RefereeError, match=rf"\A[^\n]*{name}[^\n]*;[^\n]*\Z"):
        next(scan(str(tmp_path / name)))


def test_scanning_a_camera_that_is_not_there_is_an_error():
    with pytest.raises(RefereeError, match="no camera at /dev/video987"):
        next(scan("987"))
