"""These tests run inside the guest that rig/run boots: `make test-kernel`."""

import contextlib

import pytest

from tests.kernel.board import HEADER, Board, plug


@pytest.fixture
def board():
    """The header, as it is at power-on."""
    if not HEADER.exists():
        pytest.exit("these tests need the emulated kernel: run `make test-kernel`", returncode=2)
    board = Board()
    yield board
    board.close()
    with contextlib.suppress(OSError):  # the test may have unplugged it
        plug(HEADER, False)
    plug(HEADER, True)
