"""The latency benchmarks' game: the box deals, and two players race for each double."""

import contextlib
import gc
import json
import random
import statistics
import sys
import time
from typing import NamedTuple

from referee.devices.gpiod_buttons import DELIVERY_US
from referee.rules.ratscrew.setup import QUIET_MS
from referee.runtime.source import clock_us
from referee.timing.switch import Switch
from tests.benchmarks.latency_screen import Frame
from tests.benchmarks.program import FULL_HD, desktop, options, percentile, row, running
from tests.kernel.board import bouncing

BUTTONS, LAMPS, FLIP = (4, 5), (22, 23), 21
WIRING = f"[lamps]\npins = {list(LAMPS)}\n[buttons]\npins = {list(BUTTONS)}\n"
PLAY = ("play", "ratscrew", "--players", "Ann,Bob", "--cards", "box", "--seed", "1")
AFTER_THE_CARD_US = {"idle": (150_000, 200_000), "animating": (5_000, 55_000)}
RIVAL_US = (200, 50_000)  # how far behind, evenly on a log scale
HELD_US = 60_000
COLUMNS = "from the press to", "load", "median", "99th percentile", "worst"


class Players:
    def __init__(self, board, tape):
        self._board, self._tape, self._rng = board, tape, random.Random(1)
        self.waits_us = {}  # by the time of each winning press

    def turn_a_card(self):
        """Returns once it is on the screen."""
        self._board.play([(0, FLIP, True), (5_000, FLIP, False)])
        limit_us = clock_us() + 60_000_000
        while '"flip"' not in self._tape.read():
            assert clock_us() < limit_us, "no card was turned"
            time.sleep(0.01)

    def race(self, load, button, rival):
        """Returns the time of the winner's first edge."""
        rng = self._rng
        behind_us = round(RIVAL_US[0] * (RIVAL_US[1] / RIVAL_US[0]) ** rng.random())
        edges = bouncing(rng, button, 0, HELD_US) + bouncing(rng, rival, behind_us, HELD_US)
        made = self._board.play(edges, clock_us() + rng.randint(*AFTER_THE_CARD_US[load]))
        switch = Switch(QUIET_MS * 1000)
        for us, pin, closed in sorted(edges):
            if decided_us := switch.run_until(made[us, pin]):
                self.waits_us[made[0, button]] = decided_us + DELIVERY_US - made[0, button]
                break
            if pin == button:
                switch.edge(made[us, pin], closed=closed)
        return made[0, button]


class Round(NamedTuple):
    piles: int  # how many have been won once it is over
    load: str

    @property
    def seats(self):
        """The winner's and the rival's, from 0. By turns, so the winner's lamp starts unlit."""
        return self.piles % 2, 1 - self.piles % 2


def rounds(races):
    loads = list(AFTER_THE_CARD_US) * races
    return [Round(piles, load) for piles, load in enumerate(loads, 1)]


@contextlib.contextmanager
def game(folder, board, config=""):
    """Yields the players, and a list that afterwards holds the frames."""
    tape, frames = folder / "tape.jsonl", []
    box = sys.executable, "-m", "tests.benchmarks.latency_box", folder
    command = *box, *PLAY, "--tape", tape, *options(folder, FULL_HD + WIRING + config)
    with desktop() as environment, running(command, environment) as process:
        while process.poll() is None and not (tape.exists() and tape.read_text()):
            time.sleep(0.1)
        time.sleep(5)  # it makes its sounds
        gc.disable()  # or a finger would be late
        with tape.open() as lines:
            yield Players(board, lines), frames
        time.sleep(0.5)
    frames += [Frame(*frame) for frame in json.loads((folder / "frames.json").read_text())]


def figures(name, load, delays_us):
    """Print a row, and return its median and 99th percentile."""
    marks_us = statistics.median(delays_us), percentile(delays_us, 99), max(delays_us)
    row(name, load, *(f"{us / 1000:.1f} ms" for us in marks_us))
    return marks_us[:2]


def screen_figures(load, presses_us, frames):
    """`presses_us` is by round. Returns the 99th percentile to the end of the flip."""
    firsts = {frame.piles: frame for frame in reversed(frames)}
    rulings = [(us, firsts[one.piles]) for one, us in presses_us.items() if one.load == load]
    figures("painting the ruling", load, [frame.began_us - us for us, frame in rulings])
    figures("the X server having it", load, [frame.sent_us - us for us, frame in rulings])
    return figures("the end of the flip", load, [frame.shown_us - us for us, frame in rulings])[1]


def count_animations(presses_us, frames):
    for load in AFTER_THE_CARD_US:
        times_us = [us for one, us in presses_us.items() if one.load == load]
        moving = sum(max(f for f in frames if f.began_us < us).moving for us in times_us)
        print(f"{load}: a card was moving at {moving} of {len(times_us)} presses")
