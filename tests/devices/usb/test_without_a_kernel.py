"""What needs no input device. tests/kernel/test_usb.py has real ones."""

import ctypes.util
from contextlib import closing
from types import SimpleNamespace

import pytest

from referee.config import Config
from referee.controls.pads import PadRoll
from referee.controls.strokes import PLACES
from referee.devices.usb.controls import UsbControls
from referee.devices.usb.event_device import KeyEvent, polling_interval_us
from referee.devices.usb.layout import load_layout
from referee.devices.usb.plugged import Plugged
from referee.runtime.desktop import has_no_desktop
from referee.runtime.source import clock_us
from tests.waiting import until_readable
from tests.words import in_words

CODES = {name: code for code, name in PLACES.items()}


def typed(folder, layout, keys):
    """The names and the text of keys, given by place. One that ends in + stays down."""
    (folder / "keyboard").write_text(f'XKBMODEL="pc105"\nXKBLAYOUT="{layout}"\nXKBOPTIONS=""\n')
    layout, said = load_layout(folder / "keyboard"), []
    for key in keys:
        said.append(layout.move(code := CODES[key.removesuffix("+")], down=True))
        if not key.endswith("+"):
            layout.move(code, down=False)
    return said[-1][0], "".join(text for _, text in said)


@pytest.mark.skipif(not ctypes.util.find_library("xkbcommon"), reason="needs libxkbcommon0")
@pytest.mark.parametrize(
    ("layout", "keys", "last_name", "text"),
    [
        ("ru", ["q", "left shift+", ";"], "ж", "йЖ"),
        ("de", ["y", "=", "e", "["], "ü", "zéü"),
        ("fr", ["a"], "q", "q"),
    ],
)
def test_keys_type_in_the_machines_own_layout(tmp_path, layout, keys, last_name, text):
    assert typed(tmp_path, layout, keys) == (last_name, text)


def test_a_layout_that_cannot_be_loaded_gives_american_letters(tmp_path):
    assert typed(tmp_path, "none-such", ["q", "space", "left shift+", "z"]) == ("z", "q Z")


@pytest.mark.parametrize(
    ("between", "interval", "us"),
    [("hid", "4ms", 4_000), ("hid", "125us", 1_000), ("bluetooth/hci0", "1ms", 10_000)],
)
def test_a_devices_resolution_is_its_polling_interval(tmp_path, between, interval, us):
    (tmp_path / "bInterfaceClass").touch()
    for endpoint, said in ("ep_02", "32ms"), ("ep_81", interval):
        (tmp_path / endpoint).mkdir()
        (tmp_path / endpoint / "interval").write_text(said + "\n")
    assert polling_interval_us(tmp_path / between / "input/input3/event3") == us


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({}, True),
        ({"DISPLAY": ":0"}, False),
        ({"WAYLAND_DISPLAY": "wayland-0"}, False),
        ({"SDL_VIDEODRIVER": "KMSDRM", "DISPLAY": ":0"}, True),
        ({"SDL_VIDEODRIVER": "dummy"}, False),
    ],
)
def test_the_kernel_is_read_only_with_no_desktop(monkeypatch, environment, expected):
    monkeypatch.setattr("os.environ", environment)
    assert has_no_desktop() == expected


def test_a_quiet_pads_stuck_button_does_not_ride_in_with_the_first_press():
    device = SimpleNamespace(codes={0x120, 0x121}, model="Encoder", opened_us=0, resolution_us=1)
    pad = Plugged(device, Config(), None, PadRoll())
    moves = (5, 0x120, True), (5, 0x121, True), (6, 0x121, False), (7, 0x121, True)
    _, *edges = pad.hear([KeyEvent(s * 1_000_000, code, down) for s, code, down in moves], 0)
    assert [(edge.us, edge.button.number) for edge in edges] == [(7_000_000, 2)]


def test_a_device_that_may_not_be_read_is_named_until_it_has_gone(tmp_path, monkeypatch):
    def refuse(_):
        raise PermissionError

    (tmp_path / "event0").touch()
    for name, value in {"FOLDER": tmp_path, "EventDevice": refuse, "_UDEV_US": 0}.items():
        monkeypatch.setattr(f"referee.devices.usb.controls.{name}", value)
    with closing(UsbControls(Config())) as controls:
        until_readable(controls)
        assert "input group" in in_words(controls.collect(clock_us()).inputs[0].problem)
        (tmp_path / "event0").unlink()
        until_readable(controls)
        assert controls.collect(clock_us()).inputs[0].problem is None


def test_a_bug_in_the_thread_is_named_and_holds_no_ruling_back(monkeypatch):
    monkeypatch.setattr(UsbControls, "_look", lambda _: 1 / 0)
    with closing(UsbControls(Config())) as controls:
        until_readable(controls)
        (status, *_), through_us = controls.collect(clock_us())
    assert in_words(status.problem).startswith("The USB watcher failed (ZeroDivisionError)")
    assert through_us is None
