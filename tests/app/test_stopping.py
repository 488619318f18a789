"""Stopping always stops, whatever is stuck, and the game is saved."""

import fcntl
import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.waiting import PATIENCE_S, until, until_readable

PLAY = "play", "ratatat", "--players", "Ann,Bob"
IMPATIENT = "import referee.app.box as box; box._LISTENING_S = box._LOGGING_S = 0.05"
# Like lgpio's calls, this one keeps the interpreter's lock. A limit that is set is brought forward.
PINS_HANG = """
import ctypes, signal, gpiozero.pins.mock as mock, referee.store.store as store
store._GATHER_S = 1  # so that the game is still unsaved when the box stops
store._PATIENCE_S = 300
def hang(_):
    if signal.alarm(0):
        signal.setitimer(signal.ITIMER_REAL, 0.01)
    ctypes.PyDLL(None).pause()
mock.MockFactory.close = hang
"""
MOCK_PINS = '[buttons]\nbackend = "gpiozero"\n[gpio]\npin_factory = "mock"\n'


@pytest.fixture
def full_pipe():
    """Both ends of a pipe that has no room."""
    reading, writing = os.pipe()
    os.write(writing, b"\n" * fcntl.fcntl(writing, fcntl.F_GETPIPE_SZ))
    with os.fdopen(reading, "rb") as reader, os.fdopen(writing, "wb") as writer:
        yield reader, writer


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Runs the command in its own process, after a prelude."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with ExitStack() as cleanup:

        def start(*arguments, config=MOCK_PINS, prelude=IMPATIENT, **streams):
            Path("box.toml").write_text(config)
            program = f"{prelude}\nfrom referee.cli import main\nraise SystemExit(main())"
            options = "--config", "box.toml", "--data", "data"
            process = subprocess.Popen(
                [sys.executable, "-c", program, *arguments, *options],
                # A shell has the programs that it runs in the background ignore Ctrl-C.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                **streams,
            )
            cleanup.callback(process.wait)
            cleanup.callback(process.kill)
            return process

        yield start


def is_stuck_writing(process):
    assert process.poll() is None
    with suppress(FileNotFoundError, ProcessLookupError):  # a thread has just ended
        waits = Path(f"/proc/{process.pid}/task").glob("*/wchan")
        return any("pipe_write" in each.read_text() for each in waits)


def stored_games(referee):
    return json.loads(referee("history", "--json", "--data", "data")[1])


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_the_box_stops_and_saves_with_its_output_on_a_full_pipe(start, full_pipe, referee, number):
    box = start(*PLAY, stdout=full_pipe[1], stderr=full_pipe[1])
    until(lambda: is_stuck_writing(box))
    box.send_signal(number)
    assert box.wait(PATIENCE_S) == 0
    assert len(stored_games(referee)) == 1


@pytest.mark.parametrize(
    ("command", "number", "status"),
    [
        (("demo", "--speed", "1000"), signal.SIGTERM, 0),
        (("scan", "--buttons"), signal.SIGTERM, 0),
        (("history", "--json"), signal.SIGINT, 130),
    ],
)
def test_other_commands_stop_on_a_full_pipe(start, full_pipe, command, number, status):
    process = start(*command, stdout=full_pipe[1])
    until(lambda: is_stuck_writing(process))
    process.send_signal(number)
    assert process.wait(PATIENCE_S) == status


def test_a_demo_that_nobody_stops_keeps_its_last_line_for_a_slow_reader(start, full_pipe):
    reader, writer = full_pipe
    prelude = f"""{IMPATIENT}
import referee.app.demo as demo
play = demo._Demo.play
demo._Demo.play = lambda *given: (play(*given), open("over", "w").close())
"""
    demo = start("demo", "--seed", "1", "--speed", "1e6", prelude=prelude, stdout=writer)
    writer.close()
    until(Path("over").exists)
    assert b"win" in reader.read().splitlines()[-1]
    assert demo.wait(PATIENCE_S) == 0


def test_pins_that_hang_as_they_close_cost_neither_the_stop_nor_the_game(start, referee):
    box = start(*PLAY, prelude=PINS_HANG, stdout=subprocess.PIPE)
    with box.stdout:
        until_readable(box.stdout)
        box.terminate()
        assert box.wait(PATIENCE_S) == -signal.SIGALRM
    assert len(stored_games(referee)) == 1
