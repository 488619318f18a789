"""The far side of the guest's GPIO header: buttons to press and lamps to look at."""

import contextlib
import os
import time
from pathlib import Path

CHIPS = Path("/sys/kernel/config/gpio-sim")
HEADER = CHIPS / "header"
BELOW_INTERRUPTS = 40  # real-time priorities; the kernel's interrupt threads run at 50
ABOVE_INTERRUPTS = 60


def clock_us():
    """The clock with which the kernel stamps edges."""
    return time.monotonic_ns() // 1000


class Board:
    def __init__(self):
        name = (HEADER / "bank/chip_name").read_text().strip()
        self.chip = Path("/dev", name)
        self._lines = Path("/sys/bus/gpio/devices", name)
        self._pulls = [
            os.open(self._lines / f"sim_gpio{pin}/pull", os.O_WRONLY) for pin in range(28)
        ]

    def set(self, pin, closed):
        """Close or open the switch from this pin to ground. Returns the time just before."""
        pull, descriptor = b"pull-down" if closed else b"pull-up", self._pulls[pin]
        us = clock_us()
        os.write(descriptor, pull)
        return us

    def play(self, edges, start_us=None):
        """Make each edge (µs from the start, pin, closed). Returns the true time of each."""
        edges = sorted(edges)
        made = {(us, pin): None for us, pin, _ in edges}  # growing it would stall the edges
        with priority(BELOW_INTERRUPTS):
            start_us = start_us or clock_us() + 100
            for us, pin, closed in edges:
                if (wait_us := start_us + us - clock_us()) > 60:
                    time.sleep((wait_us - 40) / 1e6)
                while clock_us() < start_us + us:
                    pass
                made[us, pin] = self.set(pin, closed)
        return made

    def high(self, pin):
        return (self._lines / f"sim_gpio{pin}/value").read_text() == "1\n"

    def close(self):
        for descriptor in self._pulls:
            os.close(descriptor)


def bouncing(rng, pin, at_us, held_us=30_000):
    """The edges of a press and its release, each with up to three bounces in up to 6 ms."""
    edges = []
    for us, closed in (at_us, True), (at_us + held_us, False):
        edges.append((us, pin, closed))
        for n in range(2 * rng.randint(0, 3)):
            us += rng.randint(100, 1_000)
            edges.append((us, pin, closed == bool(n % 2)))
    return edges


@contextlib.contextmanager
def priority(level):
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(level))
    try:
        yield
    finally:
        os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))


def plug(chip, present):
    (chip / "live").write_text(str(int(present)))


@contextlib.contextmanager
def other_chip(label):
    """A chip that is not the header's, with the lowest free number."""
    chip = CHIPS / "other"
    (chip / "bank").mkdir(parents=True)
    (chip / "bank/num_lines").write_text("54")
    (chip / "bank/label").write_text(label)
    plug(chip, True)
    try:
        yield Path("/dev", (chip / "bank/chip_name").read_text().strip())
    finally:
        plug(chip, False)
        (chip / "bank").rmdir()
        chip.rmdir()


def locked_out(chip):
    """Give the chip to someone else. Returns a prefix for commands that must then do without."""
    os.chown(chip, 1, 1)
    return ["setpriv", "--bounding-set=-dac_override"]
