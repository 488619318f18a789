"""The gpiod back end, with a pipe for the kernel's queue. tests/kernel has the real one."""

import os
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import gpiod
import pytest

from referee.devices.gpiod_buttons import GpiodButtons
from referee.messages.inputs import FlipEdge, SlapEdge
from tests.devices.piped_lines import PIPED_EDGE, PipedLines
from tests.waiting import is_readable


@pytest.fixture
def wired(tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "edges")
    lines = PipedLines(tmp_path / "edges")

    def request_lines(_chip, settings, **options):
        lines.settings, lines.options = settings, options
        return lines

    monkeypatch.setattr("referee.devices.gpiod_buttons.check_free", lambda *_: None)
    monkeypatch.setattr(gpiod, "request_lines", request_lines)
    with closing(GpiodButtons(Path("chip"), (4, 5), {0: 21})) as buttons:
        yield buttons, lines


def queue(lines, *edges):
    os.write(lines.fd, b"".join(PIPED_EDGE.pack(*edge) for edge in edges))


def test_a_falling_edge_closes_its_button_at_the_kernels_time(wired):
    buttons, lines = wired
    queue(lines, (10_000, 5, True), (10_040, 21, True), (10_300, 5, False))
    assert is_readable(buttons)
    assert buttons.collect(11_000).inputs == [
        SlapEdge(10_000, 2, closed=True),
        FlipEdge(10_040, 0, closed=True),
        SlapEdge(10_300, 2, closed=False),
    ]


def test_it_never_vouches_for_a_time_whose_edges_the_kernel_may_still_hold(wired):
    buttons, lines = wired
    through_us = buttons.collect(50_000).through_us
    queue(lines, (48_500, 4, True))  # stamped 1.5 ms before that look, and only now delivered
    (edge,) = buttons.collect(50_100).inputs
    assert 47_000 < through_us < edge.us


def test_the_kernel_is_asked_for_every_edge_with_no_debounce(wired):
    _, lines = wired
    asked = {(s.edge_detection, s.bias, s.debounce_period) for s in lines.settings.values()}
    assert asked == {(gpiod.line.Edge.BOTH, gpiod.line.Bias.PULL_UP, timedelta(0))}
    assert lines.options["event_buffer_size"] == 1024
