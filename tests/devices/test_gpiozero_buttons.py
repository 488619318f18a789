import os
import struct
import threading
from contextlib import closing

import pytest
from gpiozero.pins.mock import MockFactory, MockPin

from referee.devices.button_lines import FLOOD_EDGES, FLOOD_REST_US, ButtonLines
from referee.devices.gpiozero_buttons import CALLBACKS_RESTARTED, GpiozeroButtons
from referee.devices.pins import _import_lgpio
from referee.errors import RefereeError
from referee.messages.inputs import FlipEdge, SlapEdge, Status
from referee.messages.problems import BUTTONS_OUT
from referee.runtime.source import clock_us
from tests.waiting import is_readable, until, until_readable
from tests.words import in_words


@pytest.fixture
def factory():
    return MockFactory()


@pytest.fixture
def buttons(factory):
    buttons = GpiozeroButtons(factory, [4, 5], {0: 21})
    yield buttons
    buttons.close()


def next_report(buttons):
    until_readable(buttons)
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
    assert not is_readable(buttons)


def test_it_vouches_for_time_as_it_passes_and_never_for_the_present(buttons):
    start_us = clock_us()
    until(lambda: buttons.collect(clock_us()).through_us >= start_us)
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


class Flood:
    """Buttons on a virtual clock, whose first pin can be flooded."""

    def __init__(self, factory):
        flood, self.now_us, self.deafened_by = self, 1, []

        class Noisy(MockPin):
            def _change_state(self, value):
                changed = super()._change_state(value)
                self._last_change = flood.now_us / 1e6
                return changed

            def _disable_event_detect(self):
                flood.deafened_by.append(threading.current_thread())

        self.pin, self.other = (factory.pin(number, pin_class=Noisy) for number in (4, 5))
        self.buttons = GpiozeroButtons(factory, [4, 5], {}, lambda: flood.now_us)
        self.deafened_by.clear()

    def pour(self):
        for _ in range(FLOOD_EDGES):
            self.pin.drive_low()
            self.pin.drive_high()
        until(lambda: self.pin.when_changed is None)


@pytest.fixture
def flood(factory):
    flood = Flood(factory)
    with closing(flood.buttons):
        yield flood


def test_a_flood_is_cut_off_and_its_button_is_heard_again_after_a_rest(flood):
    for _ in range(2):
        flood.pour()
        flood.other.drive_low()
        flood.other.drive_high()
        edges = next_report(flood.buttons).inputs
        assert [edge.button for edge in edges if not edge.doubtful] == [1] * FLOOD_EDGES + [2, 2]
        flood.now_us += FLOOD_REST_US
        until(lambda: flood.pin.when_changed)


def test_a_callback_is_taken_away_only_by_the_thread_that_calls_it(flood):
    """From any other thread, it could vanish between gpiozero's check for it and the call."""
    flood.pour()
    assert flood.deafened_by == [threading.current_thread()]


def test_a_flood_that_cannot_be_cut_off_is_reported_and_kills_no_thread(flood):
    def gone():
        raise OSError("No such device")

    flood.pin._disable_event_detect = gone
    for _ in range(FLOOD_EDGES):
        flood.pin.drive_low()
        flood.pin.drive_high()
    while (report := next_report(flood.buttons)).through_us is not None:
        pass
    problem = "The buttons stopped working (No such device). Restart the box."
    assert in_words(report.inputs[-1]) == Status(BUTTONS_OUT, problem)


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
    assert in_words(report.inputs[-1]) == Status(BUTTONS_OUT, problem)


def test_a_pin_off_the_header_is_named(factory):
    with pytest.raises(RefereeError, match="GPIO 60: not on this board's header"):
        GpiozeroButtons(factory, [4, 60], {})


def test_a_bug_in_the_thread_is_named_and_holds_no_ruling_back(buttons, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(ButtonLines, "corrections", lambda *_: 1 / 0)
        (status, *_), _ = next_report(buttons)
        assert in_words(status.problem).startswith("The button reader failed (ZeroDivisionError)")
        until(lambda: buttons.collect(clock_us()).through_us is None)
    until(lambda: buttons.collect(clock_us()).through_us is not None)


@pytest.fixture
def lgpio_edge(factory):
    """Sends an edge down lgpio's pipe, to its real thread, which calls the mock pin."""
    try:
        _import_lgpio()
    except RefereeError:
        pytest.skip("lgpio is not installed")
    import lgpio

    def dispatch(_chip, number, level, ns):
        factory.pin(number)._change_state(bool(level))
        factory.pin(number)._when_changed()(ns / 1e9, level)

    callbacks = [lgpio._callback(0, number, func=dispatch) for number in (4, 5)]
    pipe = os.open(f"/proc/self/fd/{lgpio._notify_thread._file.fileno()}", os.O_WRONLY)
    yield lambda number, us: os.write(pipe, struct.pack("QBBBBI", us * 1000, 0, number, 0, 0, 0))
    os.close(pipe)
    for callback in callbacks:
        callback.cancel()


def test_when_lgpios_thread_dies_that_is_said_and_the_next_slap_keeps_its_time(
    factory, buttons, lgpio_edge, monkeypatch
):
    deaths, heard = [], []
    monkeypatch.setattr(threading, "excepthook", deaths.append)
    factory.pin(4).when_changed = None
    lgpio_edge(4, clock_us())
    lgpio_edge(5, slapped_us := clock_us())
    expected = {
        SlapEdge(slapped_us, 2, closed=True),
        Status(CALLBACKS_RESTARTED, "The buttons failed for a moment, and may have missed a press"),
    }
    until(
        lambda: heard.extend(buttons.collect(clock_us()).inputs) or expected <= set(in_words(heard))
    )
    assert [death.exc_type for death in deaths] == [TypeError]


def test_when_another_factorys_thread_dies_the_box_asks_for_a_restart():
    class Unstamped:
        pin = MockFactory().pin

    with closing(GpiozeroButtons(Unstamped, [4], {})) as buttons:
        threading.Thread(target=Unstamped.pin(4).drive_low).start()
        while (report := next_report(buttons)).through_us is not None:
            pass
    problem = "The buttons stopped working (the pin factory's thread died). Restart the box."
    assert in_words(report.inputs[-1]) == Status(BUTTONS_OUT, problem)
