"""Keyboards and pads through the real evdev driver. One keyboard is on an emulated USB bus."""

import contextlib
import select
import time
from pathlib import Path

import pytest

from referee.config import parse_config
from referee.controls.pads import SETTLE_US
from referee.devices.usb.controls import UsbControls
from referee.devices.usb.event_device import EventDevice
from referee.messages.inputs import KeyPress, PadButton, PadEdge, PadPlugged, SlapEdge, TagRead
from referee.runtime.source import clock_us
from tests.benchmarks import usb_races
from tests.kernel import uinput
from tests.kernel.uinput import BTN_JOYSTICK, DIGITS, KEY_ENTER, KEY_H, KEY_LEFTSHIFT, KEY_Q, KEY_UP

pytestmark = pytest.mark.usefixtures("board")


class Watcher:
    """Collects only when woken, as the box does, and checks that no input breaks a promise."""

    def __init__(self, controls, cleanup):
        self.controls, self._cleanup, self._heard, self._through_us = controls, cleanup, [], None

    def next(self, kind):
        while True:
            while self._heard:
                if isinstance(heard := self._heard.pop(0), kind):
                    return heard
            assert select.select([self.controls], [], [], 600)[0]
            self._heard, through_us = self.controls.collect(clock_us())
            timed = [each.us for each in self._heard if isinstance(each, KeyPress | SlapEdge)]
            assert all(us > (self._through_us or 0) for us in timed)
            self._through_us = through_us

    def plug(self, *gadgets):
        """Wait for them to be read. The last must be a pad, which says when it is."""
        for gadget in gadgets:
            self._cleanup.callback(gadget.close)
        plugged = self.next(PadPlugged)
        time.sleep(SETTLE_US / 1e6)
        return plugged


@pytest.fixture
def box():
    with contextlib.ExitStack() as cleanup:
        controls = UsbControls(parse_config('[reader]\nkind = "keyboard"'))
        yield Watcher(cleanup.enter_context(contextlib.closing(controls)), cleanup)


def tap(gadget, *codes, move_s=0.05):
    for code in codes:
        for value in 1, 0:
            gadget.set(code, value)
            time.sleep(move_s)


def test_races_are_right_however_late_they_are_read():
    truth, calls, _ = usb_races.run(30, lambda: time.sleep(0.1))
    wrong, tied, missed, errors_us = usb_races.score_calls(truth, calls)
    assert (wrong, tied, missed) == (0, 0, 0)
    assert {call.winner for call in calls.values()} == {1, 2, None}
    assert max(errors_us) < 1_000  # the finest that any USB device is taken to be


def test_a_usb_keyboard_has_the_resolution_that_it_asks_for():
    paths = Path("/dev/input").glob("event*")
    with contextlib.ExitStack() as cleanup:
        devices = [cleanup.enter_context(contextlib.closing(EventDevice(p))) for p in paths]
    found = {device.model: device.resolution_us for device in devices}
    assert found["QEMU QEMU USB Keyboard (0627:0001)"] == 8_000


def test_a_key_comes_by_itself_with_the_time_of_its_press(box):
    box.plug(keyboard := uinput.keyboard(), uinput.pad())
    us = keyboard.set(DIGITS["7"], 1)
    press = box.next(KeyPress)
    assert press.key == "7"
    assert us <= press.us < us + 1_000


def test_a_button_that_is_down_at_the_plugging_counts_only_once_it_has_been_up(box):
    pad = uinput.pad()
    pad.set(BTN_JOYSTICK, 1)
    box.plug(pad)
    tap(pad, BTN_JOYSTICK + 1)
    pad.set(BTN_JOYSTICK, 0)
    tap(pad, BTN_JOYSTICK)
    edges = [box.next(PadEdge) for _ in range(4)]
    assert [(e.button.number, e.closed) for e in edges] == [(2, 1), (2, 0), (1, 1), (1, 0)]


def test_a_pad_pulled_out_lets_go_and_returns_as_itself(box):
    pad = uinput.pad()
    assert box.next(PadPlugged).pad == 1
    time.sleep(SETTLE_US / 1e6)
    pad.set(BTN_JOYSTICK, 1)
    assert box.next(PadEdge).closed
    pad.close()
    assert (box.next(PadEdge).closed, box.next(PadPlugged).present) == (False, False)
    assert box.plug(uinput.pad()).pad == 1


def test_an_encoders_keys_are_buttons_while_a_keyboards_are_keys(box):
    box.plug(keyboard := uinput.keyboard(), encoder := uinput.keyboard("Ultimarc I-PAC 2"))
    codes = DIGITS["1"], KEY_UP, KEY_ENTER
    tap(encoder, *codes)
    buttons = [box.next(KeyPress | PadEdge).button for _ in range(6)]
    assert buttons[::2] == [PadButton(1, code) for code in codes]
    tap(keyboard, *codes)
    assert [box.next(KeyPress | PadEdge).key for _ in codes] == ["1", "8", "#"]


def test_what_a_reader_types_is_a_tag(box):
    box.plug(reader := uinput.keyboard(), uinput.pad())
    tap(reader, *map(DIGITS.get, "0004521987"), KEY_ENTER, move_s=0.004)
    assert box.next(TagRead | KeyPress).tag == "0004521987"
    reader.set(KEY_LEFTSHIFT, 1)
    tap(reader, KEY_Q, KEY_H, KEY_ENTER, move_s=0.008)
    assert box.next(TagRead | KeyPress | SlapEdge).tag == "QH"


def test_a_stick_wakes_nobody_and_an_overflow_leaves_no_button_down(box):
    box.plug(pad := uinput.pad())
    box.controls.collect(clock_us())
    pad.set(0, 100, uinput.EV_ABS)
    assert not select.select([box.controls], [], [], 0)[0]
    pad.set(BTN_JOYSTICK, 1)
    assert box.next(PadEdge).closed
    pad.set(BTN_JOYSTICK, 0)
    tap(pad, *[BTN_JOYSTICK + 1] * 500, move_s=0)
    while (edge := box.next(PadEdge)).button.number != 1:
        pass
    assert not edge.closed
