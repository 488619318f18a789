"""What the benchmarks of the whole program share: a screen, a process to watch, and verdicts."""

import contextlib
import math
import os
import subprocess
import sys
import time
from pathlib import Path

REFEREE = (sys.executable, "-m", "referee")
WIDTH, HEIGHT = 1920, 1080
FULL_HD = f"[screen]\nsize = [{WIDTH}, {HEIGHT}]\n"
IDLE_SCREENS = {"menu": (), "score sheet": ("play", "ratatat", "--players", "Ann,Bob,Cy,Di")}


@contextlib.contextmanager
def desktop(*more):
    """An X server of our own. Yields the environment in which a program uses it."""
    screen = f"-screen 0 {WIDTH}x{HEIGHT}x24 -nolisten tcp -noreset -extension GLX".split()
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", *screen, *more],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as server:
        try:
            yield os.environ | {
                "DISPLAY": f":{int(server.stdout.readline())}",
                "SDL_VIDEODRIVER": "x11",
                "SDL_AUDIODRIVER": "dummy",  # it mixes in real time, and throws the sound away
            }
        finally:
            server.terminate()


@contextlib.contextmanager
def running(command, environment):
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            yield process
            assert process.poll() is None, f"it stopped by itself, with {process.returncode}"
        finally:
            process.terminate()


def options(folder, config):
    """Keep the program to this folder, with this configuration."""
    (folder / "referee.toml").write_text(config)
    return "--config", folder / "referee.toml", "--data", folder / "data"


def with_bytecode(environment, folder):
    """An installed program has its bytecode. Here the first run leaves it in the folder."""
    return environment | {"PYTHONPYCACHEPREFIX": str(folder), "PYTHONDONTWRITEBYTECODE": ""}


def family(pid):
    """A process and its children."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for file in lists for child in file.read_text().split())]


def processor_s(process):
    """Of all its threads and its children's, from the scheduler's own count."""
    threads = (
        t for pid in family(process.pid) for t in Path(f"/proc/{pid}/task").glob("*/schedstat")
    )
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def has_sound(process):
    threads = Path(f"/proc/{process.pid}/task").glob("*/comm")
    return any("SDLAudio" in thread.read_text() for thread in threads)


def percent_of_a_core(process, seconds):
    before_s, began_s = processor_s(process), time.monotonic()
    time.sleep(seconds)
    return 100 * (processor_s(process) - before_s) / (time.monotonic() - began_s)


def megabytes(pid, field):
    """VmRSS is the memory that it holds now, and VmHWM the most that it has held."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


def family_megabytes(pid, field):
    """The sum for a process and its children. A library that they share counts in each."""
    return sum(megabytes(each, field) for each in family(pid))


def percentile(values, percent):
    """The least of the values that this many in a hundred do not exceed."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def heading(*columns):
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def verdict(target, met):
    print(f"{target}: {'met' if met else 'MISSED'}", flush=True)
    return met
