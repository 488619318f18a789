import select
import time

import pytest
from gpiozero.pins.mock import MockFactory, MockPin

from referee._errors import RefereeError
from referee._source import clock_us
from referee.devices._button_lines import FLOOD_EDGES, ButtonLines
from referee.devices._gpiozero_buttons import GpiozeroButtons
from referee.messages._inputs import FlipEdge, SlapEdge, Status
from referee.messages._problems import BUTTONS_OUT


@pytest.fixture
def factory():
    return MockFactory()


@pytest.fixture
def buttons(factory):
    buttons = GpiozeroButtons(factory, [4, 5], {0: 21})
    yield buttons
    buttons.close()


def next_report(buttons):
    assert select.select([buttons], [], [], 20)[0]
    return buttons.collect(clock_us())


def test_every_edge_is_passed_on_with_its_own_time(factory, buttons):
    before_us = clock_us()
    factory.pin(5).drive_low()
    factory.pin(5).drive_high()
    factory.pin(21).drive_low()
    after_us = clock_us()
    edges = next_report(buttons).inputs
    assert [(type(edge), edge.button, edge.closed) for edge in edges] == [
        (SlapEdge, 2, True),
        (SlapEdge, 2, False),
        (FlipEdge, 0, True),
    ]
    assert all(before_us <= edge.us <= after_us + 1 for edge in edges)
    assert not select.select([buttons], [], [], 0)[0]


def test_it_vouches_for_time_as_it_passes_and_never_for_the_present(buttons):
    start_us = clock_us()
    while buttons.collect(clock_us()).through_us < start_us:
        assert clock_us() < start_us + 20_000_000
        time.sleep(0.001)
    assert clock_us() >= start_us + 10_000


def test_a_button_closed_at_the_start_is_reported(factory):
    class Stuck(MockPin):
        def drive_high(self):
            pass

    factory.pin(5, pin_class=Stuck)
    buttons = GpiozeroButtons(factory, [4, 5], {})
    assert [(edge.button, edge.closed) for edge in next_report(buttons).inputs] == [(2, True)]
    buttons.close()


def test_a_lost_edge_is_made_good(factory, buttons):
    pin = factory.pin(4)
    pin.edges = "falling"
    pin.drive_low()
    pin.drive_high()
    edges = []
    while len(edges) < 2:
        edges += next_report(buttons).inputs
    assert [(edge.closed, edge.doubtful) for edge in edges] == [(True, False), (False, True)]


def test_a_flood_is_cut_off(factory, buttons):
    for _ in range(10 * FLOOD_EDGES):
        factory.pin(4).drive_low()
        factory.pin(4).drive_high()
    factory.pin(5).drive_low()
    edges = next_report(buttons).inputs
    assert len(edges) < 10 * FLOOD_EDGES
    assert edges[-1].button == 2


def test_a_factory_with_no_stamps_owns_up_to_its_resolution():
    class Unstamped:
        pin = MockFactory().pin

    buttons = GpiozeroButtons(Unstamped, [4], {})
    Unstamped.pin(4).drive_low()
    assert next_report(buttons).inputs[0].resolution_us == buttons.resolution_us == 10_000
    buttons.close()


def test_buttons_that_die_say_so_and_hold_nothing_back(factory, buttons):
    def gone():
        raise OSError("No such device")

    factory.pin(4)._get_state = gone
    factory.pin(4).drive_low()
    while (report := next_report(buttons)).through_us is not None:
        pass
    problem = "The buttons stopped working (No such device). Restart the box."
    assert report.inputs[-1] == Status(BUTTONS_OUT, problem)


def test_a_pin_off_the_header_is_named(factory):
    with pytest.raises(RefereeError, match="GPIO 60: not on this board's header"):
        GpiozeroButtons(factory, [4, 60], {})


def test_a_bug_in_the_thread_is_named_and_holds_no_ruling_back(buttons, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(ButtonLines, "corrections", lambda *_: 1 / 0)
        (status, *_), _ = next_report(buttons)
        assert status.problem.startswith("The button reader failed (ZeroDivisionError)")
        while buttons.collect(clock_us()).through_us is not None:
            time.sleep(0.001)
    while buttons.collect(clock_us()).through_us is None:
        time.sleep(0.005)
