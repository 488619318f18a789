"""From a press to the end of the flip that shows its ruling: `make bench-ruling`.

It runs in real time, so the machine must be otherwise idle. A missed target exits with 1.
"""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

from referee.runtime.source import clock_us
from tests.benchmarks import latency_game as game
from tests.benchmarks.latency_screen import FRAME_US
from tests.benchmarks.program import heading, verdict
from tests.devices.piped_lines import PIPED_EDGE

NO_CHIP = 'backend = "gpiod"\n[gpio]\nchip = "/dev/null"\npin_factory = "mock"\n'


class PipedBoard:
    """Stamps each edge and queues it, as the kernel would."""

    def __init__(self, pipe):
        os.mkfifo(pipe)
        self._pipe = os.open(pipe, os.O_RDWR)

    def play(self, edges, start_us=None):
        made, start_us = {}, start_us or clock_us()
        for us, pin, closed in sorted(edges):
            time.sleep(max(0, start_us + us - clock_us()) / 1e6)
            made[us, pin] = clock_us()
            os.write(self._pipe, PIPED_EDGE.pack(made[us, pin], pin, closed))
        return made


def play(folder, races):
    presses_us = {}
    with game.game(folder, PipedBoard(folder / "edges"), NO_CHIP) as (players, frames):
        for one in game.rounds(races):
            for _ in range(2):
                time.sleep(0.05)  # a button must rest before it counts again
                players.turn_a_card()
            presses_us[one] = players.race(one.load, *(game.BUTTONS[seat] for seat in one.seats))
    return presses_us, frames


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=200, help="for each load")
    with tempfile.TemporaryDirectory() as folder:
        presses_us, frames = play(Path(folder), parser.parse_args().races)
    heading(*game.COLUMNS)
    game.figures("the next refresh", "the baseline", [-us % FRAME_US for us in presses_us.values()])
    tails = {load: game.screen_figures(load, presses_us, frames) for load in game.AFTER_THE_CARD_US}
    print()
    game.count_animations(presses_us, frames)
    met = [
        verdict(f"{load}: within two frames, 99 times in 100", tail_us <= 2 * FRAME_US)
        for load, tail_us in tails.items()
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
