import subprocess
import sys
from pathlib import Path

import pytest
from gpiozero import Device

from referee.devices import pins as pins_module
from referee.devices.pins import open_pin_factory
from referee.errors import RefereeError


def test_a_factory_is_chosen_by_name_in_any_case_and_is_not_made_global():
    assert type(open_pin_factory("Mock", None)).__name__ == "MockFactory"
    assert Device.pin_factory is None


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("lgpoi", "gpiozero has none of that name; choose from lgpio, mock"),
        ("lgpio", "no Raspberry Pi GPIO chip"),
        ("rpigpio", "cannot start .*RPi"),
    ],
)
def test_a_factory_that_cannot_start_says_why(monkeypatch, name, message):
    monkeypatch.setitem(sys.modules, "RPi", None)
    with pytest.raises(RefereeError, match=message):
        open_pin_factory(name, None)


@pytest.mark.parametrize("installed", [None, type(sys)("lgpio")], ids=["missing", "empty"])
def test_a_missing_lgpio_comes_with_its_remedy(monkeypatch, installed):
    monkeypatch.setattr(pins_module, "check_free", lambda chip, pins: None)
    monkeypatch.setitem(sys.modules, "lgpio", installed)
    with pytest.raises(RefereeError, match="apt install python3-lgpio"):
        open_pin_factory("lgpio", Path("/dev/gpiochip0"))


def test_importing_the_devices_loads_no_gpio_library():
    program = (
        "import sys; sys.modules.update(gpiod=None, gpiozero=None, lgpio=None);"
        "from referee.devices import chip, gpiod_buttons, gpiozero_buttons, keypad, lamps"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
