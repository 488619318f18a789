"""The idle cost on the emulated kernel, with and without a keypad: `make bench-idle`.

The baseline is a program that only waits for one gpiozero `Button`.
"""

import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.program import (
    FULL_HD,
    REFEREE,
    desktop,
    has_sound,
    heading,
    options,
    percent_of_a_core,
    row,
    running,
)

CONFIGS = {
    "menu, with buttons, lamps and keypad": "",
    "menu, with buttons and lamps": "[keypad]\nrows = []\ncolumns = []\n",
    "menu, with no GPIO": '[buttons]\nbackend = "keyboard"\n',
}
ONE_BUTTON = """
import pathlib, signal, sys
from gpiozero import Button
from referee.devices.chip import find_chip
from referee.devices.pins import open_pin_factory
button = Button(4, pin_factory=open_pin_factory("lgpio", find_chip()))
pathlib.Path(sys.argv[1]).touch()
signal.pause()
"""
SETTLING_S, IDLE_S = 10, 5


def measure(name, command, environment, started):
    with running(command, environment) as process:
        while process.poll() is None and not started(process):
            time.sleep(0.5)
        time.sleep(SETTLING_S)
        row(name, f"{percent_of_a_core(process, IDLE_S):.1f}%")


def main():
    heading("idle", "of the emulated core")
    with tempfile.TemporaryDirectory() as folder, desktop() as environment:
        for name, config in CONFIGS.items():
            command = *REFEREE, *options(Path(folder), FULL_HD + config)
            measure(name, command, environment, has_sound)
        ready = Path(folder, "ready")
        command = sys.executable, "-c", ONE_BUTTON, ready
        measure("one gpiozero `Button`", command, environment, lambda _: ready.exists())


if __name__ == "__main__":
    main()
