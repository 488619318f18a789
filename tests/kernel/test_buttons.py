"""Both button back ends on the kernel's GPIO device."""

import contextlib
import random
import select
import time

import gpiod
import pytest

from referee.devices.button_lines import FLOOD_EDGES, FLOOD_REST_US
from referee.devices.gpiod_buttons import BUFFER_EVENTS, GpiodButtons
from referee.devices.gpiozero_buttons import GpiozeroButtons
from referee.devices.pins import open_pin_factory
from referee.errors import RefereeError
from referee.messages.inputs import FlipEdge, Status
from referee.messages.problems import BUTTONS_OUT
from referee.runtime.source import clock_us
from tests.kernel.board import ABOVE_INTERRUPTS, HEADER, bouncing, plug, priority
from tests.words import in_words

SLAPS = (4, 5, 6)
only_gpiod = pytest.mark.parametrize("open_buttons", ["gpiod"], indirect=True)


@pytest.fixture(params=["gpiod", "gpiozero"])
def open_buttons(request, board):
    with contextlib.ExitStack() as stack:

        def open_buttons(slaps=SLAPS):
            if request.param == "gpiod":
                buttons = GpiodButtons(board.chip, slaps, {0: 21})
            else:
                factory = open_pin_factory("lgpio", board.chip)
                stack.callback(factory.close)
                buttons = GpiozeroButtons(factory, slaps, {0: 21})
            stack.callback(buttons.close)
            return buttons

        yield open_buttons


@pytest.fixture
def buttons(open_buttons):
    buttons = open_buttons()
    assert drain(buttons) == []
    return buttons


def drain(buttons, ahead_us=0):
    """All that the source has to say about the time until now."""
    until_us, inputs = clock_us() + ahead_us, []
    while clock_us() < until_us + 1_000_000:
        report = buttons.collect(clock_us())
        inputs += report.inputs
        if report.through_us is None or report.through_us >= until_us:
            return inputs
        select.select([buttons], [], [], 0.002)
    pytest.fail("the buttons are holding rulings back")


def test_each_bounce_is_reported_and_the_first_keeps_its_time(board, buttons):
    rng = random.Random(1)
    for gap_us in (100, 300, 1_000, 3_000):
        played = bouncing(rng, 5, 0) + bouncing(rng, 4, gap_us)
        made = board.play(played)
        edges = drain(buttons)
        for button, pin, us in (1, 4, gap_us), (2, 5, 0):
            own = [edge for edge in edges if edge.button == button]
            assert [edge.closed for edge in own] == [c for _, p, c in played if p == pin]
            assert 0 <= own[0].us - made[us, pin] < 50
        assert not any(edge.doubtful for edge in edges)
    assert buttons.resolution_us == 1


def test_an_edge_wakes_whoever_waits(board, buttons):
    assert not select.select([buttons], [], [], 0.1)[0]
    board.set(21, closed=True)
    assert select.select([buttons], [], [], 0.1)[0]
    [edge] = drain(buttons)
    assert edge == FlipEdge(edge.us, 0, closed=True)
    assert not select.select([buttons], [], [], 0.1)[0]


def test_a_stalled_interpreter_vouches_for_no_edge_that_is_still_on_its_way(board, buttons):
    with priority(1):  # no other thread of ours runs, as in a long call that keeps the interpreter
        pressed_us = board.set(4, closed=True)
        board.set(4, closed=False)
        while clock_us() < pressed_us + 4_000:
            pass
        sum(range(500_000))
        assert clock_us() > pressed_us + 25_000
        report = buttons.collect(clock_us())
    assert report.inputs or report.through_us < pressed_us
    assert len([*report.inputs, *drain(buttons)]) == 2


def test_a_flooding_line_loses_nobody_else_a_slap_and_recovers(board, buttons):
    edges = []
    for burst in range(40):  # 8,000 edges at 10 kHz
        noise = [(100 * n, 4, n % 2 == 0) for n in range(200)]
        made = board.play(noise + ([(5_050, 5, True), (15_050, 5, False)] if burst == 20 else []))
        if burst == 20:
            slapped_us = made[5_050, 5]
        report = buttons.collect(clock_us())
        edges += report.inputs
        assert report.through_us > clock_us() - 200_000
    edges += drain(buttons)
    press, release = (edge for edge in edges if edge.button == 2)
    assert (press.closed, press.doubtful, release.closed) == (True, False, False)
    assert 0 <= press.us - slapped_us < 50
    assert len(edges) <= 2 * FLOOD_EDGES

    assert not [*edges, *drain(buttons, FLOOD_REST_US + 50_000)][-1].closed
    board.set(4, closed=True)
    assert [(edge.button, edge.closed) for edge in drain(buttons)] == [(1, True)]


def test_a_busy_line_is_named_with_its_holder(board, open_buttons):
    with (
        gpiod.request_lines(str(board.chip), {5: None}, consumer="doorbell"),
        pytest.raises(RefereeError, match="GPIO 5: busy, held by 'doorbell'"),
    ):
        open_buttons()


def test_a_pin_off_the_chip_is_named(open_buttons):
    with pytest.raises(RefereeError, match=r"GPIO 54: .*BCM number"):
        open_buttons((4, 54))


@only_gpiod
def test_a_late_interrupt_thread_makes_the_edge_doubtful(board, buttons):
    with priority(ABOVE_INTERRUPTS):
        for closed in True, False, True:
            board.set(4, closed)
    first = drain(buttons)[0]
    assert (first.closed, first.doubtful) == (True, True)


@only_gpiod
def test_lines_that_arrive_out_of_order_are_not_doubtful(board, buttons, monkeypatch):
    read = gpiod.LineRequest.read_edge_events
    monkeypatch.setattr(gpiod.LineRequest, "read_edge_events", lambda *args: read(*args)[::-1])
    board.play([(0, 5, True), (100, 4, True)])
    assert [(edge.button, edge.doubtful) for edge in drain(buttons)] == [(2, False), (1, False)]


@only_gpiod
def test_a_long_stall_loses_no_edge(board, buttons):
    board.play([(500 * n, SLAPS[n % 3], n % 6 < 3) for n in range(900)])
    edges = drain(buttons)
    assert len(edges) == 900
    assert not any(edge.doubtful for edge in edges)


@only_gpiod
def test_an_overflow_is_doubted_and_its_lost_edge_made_good(board, buttons):
    board.play([(0, 5, True)] + [(500 * n, 4, n % 2 == 1) for n in range(1, BUFFER_EVENTS + 9)])
    edges = drain(buttons, ahead_us=50_000)
    assert edges[0].doubtful
    assert [(edge.closed, edge.doubtful) for edge in edges if edge.button == 2] == [(True, True)]


@only_gpiod
def test_a_button_closed_at_the_start_is_reported(board, open_buttons, monkeypatch):
    request_lines = gpiod.request_lines

    def with_a_stuck_button(path, settings, **options):
        # The simulator has one pull for each line, so asking for a pull-up would open the switch.
        settings[5].bias = gpiod.line.Bias.PULL_DOWN
        return request_lines(path, settings, **options)

    monkeypatch.setattr(gpiod, "request_lines", with_a_stuck_button)
    edges = drain(open_buttons(), ahead_us=5_000)
    assert [(edge.button, edge.closed) for edge in edges] == [(2, True)]


@only_gpiod
def test_a_chip_that_goes_away_is_reported_once_and_holds_nothing_back(buttons):
    plug(HEADER, False)
    assert select.select([buttons], [], [], 1)[0]
    problem = "The buttons stopped working (No such device). Restart the box."
    assert in_words(buttons.collect(clock_us())) == ([Status(BUTTONS_OUT, problem)], None)
    time.sleep(0.1)
    assert not select.select([buttons], [], [], 0)[0]
    assert buttons.collect(clock_us()) == ((), None)
