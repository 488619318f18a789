from contextlib import closing

import pytest

from referee.devices.key_filter import KeyFilter
from referee.devices.keypad import MatrixKeypad
from referee.devices.pins import open_pin_factory
from referee.errors import RefereeError
from referee.messages.inputs import Status
from referee.messages.problems import KEYPAD_OUT
from referee.runtime.source import clock_us
from tests.devices.matrix import COLUMNS, POSITIONS, ROWS, Matrix
from tests.waiting import is_readable, until, until_readable
from tests.words import in_words


@pytest.fixture
def factory():
    return open_pin_factory("mock", None)


@pytest.fixture
def matrix(factory, monkeypatch):
    matrix = Matrix(factory)
    monkeypatch.setattr("referee.devices.keypad.clock_us", matrix.clock_us)
    yield matrix
    assert not matrix.driven_high


@pytest.fixture
def keypad(factory, matrix):
    keypad = MatrixKeypad(factory, ROWS, COLUMNS)
    matrix.rest()
    yield keypad
    keypad.close()


def typed(keypad):
    return "".join(press.key for press in keypad.collect(clock_us()).inputs)


def test_every_key_counts_once_however_it_bounces(matrix, keypad):
    keys = "".join(POSITIONS) + "555"
    matrix.type(keys, bounces=3)
    assert is_readable(keypad)
    assert typed(keypad) == keys


@pytest.mark.parametrize("keys", ["12", "41", "D5"])
def test_the_next_key_may_go_down_before_the_last_is_up(matrix, keypad, keys):
    for key in keys:
        matrix.down(key)
        matrix.hold()
    matrix.up(keys)
    matrix.rest()
    assert typed(keypad) == keys


def test_three_keys_make_no_ghost(matrix, keypad):
    for key in "124":  # these close 5 as well
        matrix.down(key)
        matrix.hold()
    assert typed(keypad) == "12"
    matrix.up("1")
    matrix.hold(scans=12)
    assert typed(keypad) == "4"


def test_a_3x4_keypad_gives_letters_while_star_is_held(factory):
    matrix = Matrix(factory, columns=COLUMNS[:3])
    with closing(MatrixKeypad(factory, ROWS, COLUMNS[:3])) as keypad:
        matrix.rest()
        matrix.type("1*")
        for held_with_star in "1234", "5":
            matrix.down("*")
            matrix.hold()
            for key in held_with_star:
                matrix.down(key)
                matrix.hold()
                matrix.up(key)
                matrix.hold(scans=8)
            matrix.up("*")
            matrix.rest()
        matrix.type("2#")
        presses = keypad.collect(clock_us()).inputs
    assert "".join(press.key for press in presses) == "1*ABCD*52#"
    assert [presses[0].device.label(key) for key in "AD#"] == ["*+1", "*+4", "#"]


def test_an_idle_keypad_is_not_scanned(matrix, keypad, monkeypatch):
    asleep = []

    def wait(timeout=None, real=keypad._stirred.wait):
        asleep.append((timeout, matrix.scans))
        real(timeout)
        asleep.clear()

    monkeypatch.setattr(keypad._stirred, "wait", wait)
    matrix.type("1")
    until(lambda: not keypad._stirred.is_set() and asleep)
    assert asleep == [(None, matrix.scans)]


def test_a_keypad_that_dies_says_so(factory, matrix, keypad):
    def gone():
        raise OSError("No such device")

    factory.pin(COLUMNS[-1])._get_state = gone
    matrix.down("1")
    until_readable(keypad)
    problem = "The keypad stopped working (No such device). Restart the box."
    assert in_words(keypad.collect(clock_us()).inputs) == [Status(KEYPAD_OUT, problem)]


def test_a_bug_in_the_thread_is_named_and_the_keys_work_again(matrix, keypad, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(KeyFilter, "scanned", lambda *_: 1 / 0)
        matrix.down("1")
        until_readable(keypad)
        matrix.up("1")
    matrix.rest()
    (status, *_), through_us = keypad.collect(clock_us())
    assert in_words(status.problem).startswith("The keypad failed (ZeroDivisionError)")
    assert through_us is None
    matrix.type("2")
    assert typed(keypad) == "2"


def test_closing_leaves_no_row_driven(factory, matrix):
    keypad = MatrixKeypad(factory, ROWS, COLUMNS)
    matrix.rest()
    keypad.close()
    assert {factory.pin(row).function for row in ROWS} == {"input"}


def test_a_pin_off_the_header_is_named(factory):
    with pytest.raises(RefereeError, match="GPIO 99: not on this board's header"):
        MatrixKeypad(factory, ROWS, (16, 17, 99, 20))
