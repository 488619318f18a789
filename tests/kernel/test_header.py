"""Finding the chip, and the lamps and the keypad through lgpio."""

import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import gpiod
import pytest

from referee.devices.chip import find_chip
from referee.devices.keypad import MatrixKeypad
from referee.devices.lamps import Lamps
from referee.devices.pins import open_pin_factory
from referee.errors import RefereeError
from referee.runtime.source import clock_us
from tests.devices.matrix import COLUMNS, POSITIONS, ROWS, low_columns
from tests.kernel.board import HEADER, Board, locked_out, other_chip, plug

FIND = "from referee.devices.chip import find_chip; print(find_chip())"


@pytest.fixture
def factory(board):
    with closing(open_pin_factory("lgpio", board.chip)) as factory:
        yield factory


def test_the_header_is_found_by_label_whatever_its_number(board):
    plug(HEADER, False)
    with other_chip("raspberrypi-exp-gpio"):
        assert find_chip() is None
        plug(HEADER, True)
        assert find_chip() == Path("/dev/gpiochip1")
        with closing(open_pin_factory("lgpio", find_chip())) as factory, closing(Board()) as moved:
            Lamps(factory, [22]).show(frozenset({1}))
            assert moved.high(22)


def test_no_permission_on_the_header_names_the_group(board):
    command = [*locked_out(board.chip), sys.executable, "-c", FIND]
    error = subprocess.run(command, capture_output=True, text=True).stderr
    assert "/dev/gpiochip0: no permission; join the gpio group" in error


def test_a_laptops_own_forbidden_chip_is_no_fault(board):
    plug(HEADER, False)
    with other_chip("INT34BB:00") as chip:
        command = [*locked_out(chip), sys.executable, "-c", FIND]
        assert subprocess.check_output(command, text=True) == "None\n"


def test_lgpio_neither_writes_in_the_working_directory_nor_leaves_it(board, tmp_path):
    program = (
        "import os, pathlib; from referee.devices.pins import open_pin_factory;"
        f"open_pin_factory('lgpio', pathlib.Path('{board.chip}')); print(os.getcwd())"
    )
    where = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert where == f"{tmp_path}\n"
    assert not any(tmp_path.iterdir())


def test_lamps_light_and_go_out(board, factory):
    lamps = Lamps(factory, [22, 23, 24])
    for lit in {2}, {1, 3}, {3}:
        lamps.show(frozenset(lit))
        assert {button for button in (1, 2, 3) if board.high(21 + button)} == lit
    lamps.close()
    assert not board.high(24)


def test_a_busy_lamp_line_is_named_with_its_holder(board, factory):
    with (
        gpiod.request_lines(str(board.chip), {23: None}, consumer="fan"),
        pytest.raises(RefereeError, match="GPIO 23: busy, held by 'fan'"),
    ):
        Lamps(factory, [22, 23])


def test_ten_keys_a_second_through_lgpio(board, factory):
    down = set()

    with gpiod.Chip(str(board.chip)) as chip, pytest.MonkeyPatch.context() as monkeypatch:

        def rewire():
            """The simulator has no wires between lines, so follow each change of a row by hand."""
            low_rows = {
                r
                for r, pin in enumerate(ROWS)
                if chip.get_line_info(pin).direction is gpiod.line.Direction.OUTPUT
                and not board.high(pin)
            }
            low = low_columns(set(down), low_rows)
            for c, pin in enumerate(COLUMNS):
                board.set(pin, closed=c in low)

        lgpio = sys.modules["lgpio"]
        for name in "gpio_claim_input", "gpio_claim_output":
            claim = getattr(lgpio, name)
            monkeypatch.setattr(lgpio, name, lambda *args, claim=claim: (claim(*args), rewire()))

        keys = "".join(POSITIONS) + "000"
        with closing(MatrixKeypad(factory, ROWS, COLUMNS)) as keypad:
            for key in keys:
                for wait_s in 0.001, 0.002, 0.052, 0.002, 0.001, 0.042:  # it bounces both ways
                    down ^= {key}
                    rewire()
                    time.sleep(wait_s)
            assert "".join(press.key for press in keypad.collect(clock_us()).inputs) == keys
