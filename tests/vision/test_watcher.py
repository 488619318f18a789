"""Set-up warnings, the covered lens and the recorder."""

import csv

import cv2
import pytest

from referee.errors import RefereeError
from referee.text.language import english
from referee.vision import setup
from referee.vision.capture.frames import Frame, video
from referee.vision.messages import Area, CameraRequest, Recording
from referee.vision.pace import SLOW_MACHINE
from referee.vision.watcher import COVERED, Watcher
from tests.vision.pictures import laid_out


def previewed(model, picture, area=None):
    watcher = Watcher(model)
    watcher.follow(CameraRequest(area or Area(), previewing=True))
    return [watcher.see(Frame(count * 100_000, picture)) for count in range(5)][-1].preview


@pytest.mark.parametrize(
    ("picture", "warnings"),
    [
        (lambda: laid_out("8H"), ()),
        (lambda: laid_out(""), (setup.NO_CARD,)),
        (lambda: laid_out("8H", card_pixels=105), (setup.TOO_SMALL,)),
        (lambda: cv2.GaussianBlur(laid_out("8H"), (0, 0), 2), (setup.BLURRED,)),
        (lambda: laid_out("8H") // 5, (setup.TOO_DARK,)),
    ],
)
def test_the_preview_says_what_is_wrong(model, picture, warnings):
    found = previewed(model, picture()).warnings
    assert tuple(one for one in found if one != SLOW_MACHINE) == warnings


def test_marks_are_placed_in_the_whole_frame_whatever_the_area(model):
    marks = previewed(model, laid_out("8H", 0), Area(0.3, 0.1, 0.9, 0.8)).marks
    assert [str(mark.card) for mark in marks] == ["8H", "8H"]
    assert sorted(mark[:2] for mark in marks) == [
        pytest.approx(at, abs=0.015) for at in ((0.405, 0.345), (0.595, 0.655))
    ]


@pytest.mark.parametrize(
    "edges", [(0.5, 0, 0.4, 1), (-0.1, 0, 1, 1), (0, 0, 1, 2), (0, float("nan"), 1, 1)]
)
def test_an_impossible_area_is_refused(edges):
    with pytest.raises(RefereeError, match="from 0 to 1"):
        Area(*edges)


def test_a_covered_lens_is_a_fault_until_uncovered_and_the_pile_is_not_counted_again(model):
    watcher, pile = Watcher(model), laid_out("8H")
    pictures = [pile] * 5 + [pile // 30] * 12 + [pile] * 9
    report = [watcher.see(Frame(count * 100_000, one)) for count, one in enumerate(pictures)]
    assert [one.problem for one in report] == [None] * 12 + [COVERED] * 5 + [None] * 9
    assert [str(seen.card) for one in report for seen in one.cards] == ["8H"]


def test_the_camera_is_aimed_once_it_has_settled_on_a_card_and_not_during_set_up(model):
    watcher, aimed = Watcher(model), []
    for count, picture in enumerate([laid_out("")] * 4 + [laid_out("8H")] * 7):
        watcher.follow(CameraRequest(previewing=count == 10))
        watcher.see(Frame(count * 500_000, picture))
        aimed.append(watcher.aimed)
    assert (any(aimed[:8]), aimed[9:]) == (False, [True, False])


def record(model, path, times, origin_us=0):
    watcher, picture = Watcher(model), laid_out("8H")
    watcher.follow(CameraRequest(recording=Recording(path, origin_us)))
    report = [watcher.see(Frame(us, picture)) for us in times]
    watcher.follow(CameraRequest())
    return report[-1]


def test_a_clip_keeps_its_speed_and_lists_the_time_of_each_frame(model, tmp_path):
    record(model, tmp_path / "new" / "game.avi", [5_000_000, 5_033_000, 5_133_000], 4_000_000)
    rows = list(csv.DictReader((tmp_path / "new" / "game.csv").read_text().splitlines()))
    assert [int(row["us"]) for row in rows] == [1_000_000, 1_033_000, *[1_133_000] * 3]
    assert len(list(video(tmp_path / "new" / "game.avi"))) == len(rows)


def test_a_clip_is_never_overwritten(model, tmp_path):
    (tmp_path / "game.avi").write_text("precious")
    record(model, tmp_path / "game.avi", [0])
    assert (tmp_path / "game.avi").read_text() == "precious"
    assert len(list(video(tmp_path / "game-2.avi"))) == 1


def test_a_clip_that_cannot_be_written_does_not_stop_the_camera(model, tmp_path):
    (tmp_path / "file").touch()
    report = record(model, tmp_path / "file" / "game.avi", [0, 33_000])
    assert report.problem is None
    assert "record to another folder" in english(report.recorder_problem)
