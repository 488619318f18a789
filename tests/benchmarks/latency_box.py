"""The `referee` command, with what the latency benchmarks must add. A folder is the first argument.

The deck is stacked, so that every second card makes a double. On the emulated kernel the baseline
runs on spare pins, where it bears exactly the box's own load. Elsewhere a pipe stands in for the
kernel's queue of edges.
"""

import os
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import gpiod
from gpiozero import LED, Button

from referee.cli import main
from referee.devices import gpiod_buttons
from referee.devices.chip import find_chip
from referee.devices.pins import open_pin_factory
from referee.rules.cards import Card, Rank, Suit
from referee.runtime import child_process
from referee.screen.process import link
from referee.table.ratscrew import seating
from tests.devices.piped_lines import PipedLines

BASELINE_BUTTONS, BASELINE_LAMPS = (8, 9), (26, 27)
MOST_RACES = 1_000


def deal_doubles(_rules, seats, _first, chance):
    # No picture cards: a challenge blinks a lamp, which might be taken for the ruling.
    ranks = chance.choices([rank for rank in Rank if Rank.TWO <= rank <= Rank.TEN], k=MOST_RACES)
    suits = list(Suit)
    return tuple(tuple(Card(rank, chance.choice(suits)) for rank in ranks) for _ in range(seats))


def light_by_gpiozero(cleanup):
    factory = cleanup.enter_context(closing(open_pin_factory("lgpio", find_chip())))
    for button_pin, lamp_pin in zip(BASELINE_BUTTONS, BASELINE_LAMPS, strict=True):
        lamp = cleanup.enter_context(LED(lamp_pin, pin_factory=factory))
        button = cleanup.enter_context(Button(button_pin, bounce_time=0.01, pin_factory=factory))
        button.when_pressed, button.when_released = lamp.on, lamp.off


def run(folder, arguments):
    seating.deal = deal_doubles
    child_process._TIDYING_S = 600  # the screen must write its notes
    link.PROGRAM = "tests.benchmarks.latency_screen"
    os.environ.update(FRAMES=str(folder / "frames.json"), PYTHONPATH=str(Path.cwd()))
    with ExitStack() as cleanup:
        if (pipe := folder / "edges").exists():
            gpiod_buttons.check_free = lambda *_: None
            gpiod.request_lines = lambda *_, **__: PipedLines(pipe)
        else:
            light_by_gpiozero(cleanup)
        return main(arguments)


if __name__ == "__main__":
    sys.exit(run(Path(sys.argv[1]), sys.argv[2:]))
