"""A machine that is slower than its camera."""

import threading
from collections import deque
from itertools import pairwise

import pytest

from referee.errors import RefereeError
from referee.vision.capture.backlog import MOST_FRAMES, Backlog, thin
from referee.vision.capture.frames import Frame
from referee.vision.pace import SLOW_CAMERA, SLOW_MACHINE, pace
from tests.waiting import PATIENCE_S
from tests.words import in_words


def test_frames_taken_meanwhile_all_come_in_order_and_then_the_cameras_fault():
    taken = threading.Event()

    def camera():
        yield from (Frame(count * 50_000, None) for count in range(MOST_FRAMES))
        taken.set()
        raise RefereeError("unplugged")

    backlog = Backlog(camera())
    frames = backlog.frames()
    assert next(frames).us == 0
    assert taken.wait(PATIENCE_S)
    assert [next(frames).us for _ in range(1, MOST_FRAMES)] == list(
        range(50_000, 3_000_000, 50_000)
    )
    assert backlog.rate == 20
    with pytest.raises(RefereeError, match="unplugged"):
        next(frames)


def test_closing_it_closes_the_camera():
    closed = []

    def camera():
        try:
            while True:
                yield Frame(0, None)
        finally:
            closed.append(True)

    frames = Backlog(camera()).frames()
    next(frames)
    frames.close()
    assert closed


def test_four_seconds_behind_no_gap_is_long_enough_to_lose_a_card():
    frames = deque()
    for count in range(120):
        frames.append(Frame(count * 33_333, None))
        thin(frames)
    assert (len(frames), frames[0].us, frames[-1].us) == (MOST_FRAMES, 0, 119 * 33_333)
    assert max(b.us - a.us for a, b in pairwise(frames)) < 110_000


@pytest.mark.parametrize(
    ("rate", "search_s", "warnings"),
    [(30, 0.005, ()), (15, 0.005, (SLOW_CAMERA,)), (None, 0.2, (SLOW_MACHINE,))],
)
def test_set_up_is_told_what_is_too_slow(rate, search_s, warnings):
    lines, found = pace(rate, search_s)
    assert (found, f"{rate} frames a second" in in_words(lines)) == (warnings, rate is not None)
