"""`referee check` against the kernel's GPIO device."""

import subprocess

import gpiod

from tests.kernel.board import locked_out
from tests.kernel.test_game import REFEREE


def pins(*prefix):
    """The exit status, and what is said of the pins."""
    done = subprocess.run([*prefix, REFEREE, "check"], capture_output=True, text=True)
    assert done.stderr == ""
    lines = done.stdout.splitlines()
    return done.returncode, [line for line in lines if line[7:11] in ("pins", "    ")]


def test_free_pins_pass_and_are_never_claimed(board):
    with gpiod.Chip(str(board.chip)) as chip:
        for pin in range(28):
            chip.watch_line_info(pin)
        status, lines = pins()
        assert not chip.wait_info_event(0)
    assert status == 0
    assert lines[:2] == [
        f"ok     pins     {board.chip} is pinctrl-bcm2711, with 54 lines",
        "ok     pins     all 22 pins are free",
    ]


def test_every_busy_line_is_named_with_its_holder(board):
    with gpiod.request_lines(str(board.chip), {(5, 22): None}, consumer="doorbell"):
        status, lines = pins()
    assert status == 1
    assert lines[1] == "FAULT  pins     'doorbell' holds GPIO 5 (slap button 2), 22 (lamp 1)"
    assert "remedy: stop that program" in lines[2]


def test_no_permission_names_the_group(board):
    status, lines = pins(*locked_out(board.chip))
    assert (status, lines[0]) == (1, f"FAULT  pins     {board.chip}: no permission")
    assert "usermod -aG gpio" in lines[1]
