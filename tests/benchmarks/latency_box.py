"""The `referee` command, with what the latency benchmarks must add. A folder is the first argument.

Each flip ends at the next 60 Hz tick, as it does on a TV, and is noted. The deck is stacked, so
that every second card makes a double. On the emulated kernel the baseline runs on spare pins, where
it bears exactly the box's own load. Elsewhere a pipe stands in for the kernel's queue of edges.
"""

import json
import os
import struct
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

import gpiod
from gpiod.line import Value
from gpiozero import LED, Button

from referee.cli import main
from referee.devices import _gpiod_buttons
from referee.devices._chip import find_chip
from referee.devices._pins import open_pin_factory
from referee.devices._source import clock_us
from referee.rules._cards import Card, Rank, Suit
from referee.screen._painter import Painter
from referee.screen._sdl import pygame
from referee.table.ratscrew import _seating

BASELINE_BUTTONS, BASELINE_LAMPS = (8, 9), (26, 27)
FRAME_US = 1_000_000 / 60
MOST_RACES = 1_000
PIPED_EDGE = struct.Struct("qB?")  # µs, pin, closed


class Frame(NamedTuple):
    began_us: int
    sent_us: int  # the X server had it
    shown_us: int
    piles: int  # how many it shows to have been won
    moving: bool


class PipedLines:
    """As much of gpiod's line request as the box uses."""

    def __init__(self, pipe):
        self.fd = os.open(pipe, os.O_RDWR)
        self._closed, self._edges = {}, Counter()

    def read_edge_events(self, most):
        events, kinds = [], gpiod.EdgeEvent.Type
        for us, pin, closed in PIPED_EDGE.iter_unpack(os.read(self.fd, most * PIPED_EDGE.size)):
            self._closed[pin] = closed
            self._edges[pin] += 1
            kind = kinds.FALLING_EDGE if closed else kinds.RISING_EDGE
            numbers = self._edges.total(), self._edges[pin]
            events.append(gpiod.EdgeEvent(kind.value, us * 1000, pin, *numbers))
        return events

    def get_value(self, pin):
        return Value.INACTIVE if self._closed.get(pin) else Value.ACTIVE

    def release(self):
        os.close(self.fd)


def deal_doubles(_rules, seats, _first, chance):
    # No picture cards: a challenge blinks a lamp, which might be taken for the ruling.
    ranks = chance.choices([rank for rank in Rank if Rank.TWO <= rank <= Rank.TEN], k=MOST_RACES)
    suits = list(Suit)
    return tuple(tuple(Card(rank, chance.choice(suits)) for rank in ranks) for _ in range(seats))


def watch_frames():
    draw, flip, drawn, frames = Painter.draw, pygame.display.flip, None, []

    def noting_draw(painter, surface, view, *more):
        nonlocal drawn
        drawn = clock_us(), view, painter
        draw(painter, surface, view, *more)

    def flip_at_refresh():
        flip()
        sent_us, (began_us, view, painter) = clock_us(), drawn
        time.sleep(-sent_us % FRAME_US / 1e6)
        piles = sum(seat.piles for seat in view.scene.seats)
        frames.append(Frame(began_us, sent_us, clock_us(), piles, painter.moving))

    Painter.draw, pygame.display.flip = noting_draw, flip_at_refresh
    return frames


def light_by_gpiozero(cleanup):
    factory = cleanup.enter_context(closing(open_pin_factory("lgpio", find_chip())))
    for button_pin, lamp_pin in zip(BASELINE_BUTTONS, BASELINE_LAMPS, strict=True):
        lamp = cleanup.enter_context(LED(lamp_pin, pin_factory=factory))
        button = cleanup.enter_context(Button(button_pin, bounce_time=0.01, pin_factory=factory))
        button.when_pressed, button.when_released = lamp.on, lamp.off


def run(folder, arguments):
    _seating.deal = deal_doubles
    frames = watch_frames()
    with ExitStack() as cleanup:
        if (pipe := folder / "edges").exists():
            _gpiod_buttons.check_free = lambda *_: None
            gpiod.request_lines = lambda *_, **__: PipedLines(pipe)
        else:
            light_by_gpiozero(cleanup)
        status = main(arguments)
    (folder / "frames.json").write_text(json.dumps(frames))
    return status


if __name__ == "__main__":
    sys.exit(run(Path(sys.argv[1]), sys.argv[2:]))
