"""The ways of reading two buttons that races.py compares."""

import threading
import time
from typing import NamedTuple

import gpiod
from gpiod.line import Bias, Direction, Value

from referee.rules.cards import parse_card
from referee.rules.events import Undo
from referee.rules.ratscrew.events import Down, Flip, Up
from referee.rules.ratscrew.rulings import RulingKind
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.rules.ratscrew.timeline import Timeline
from referee.runtime.source import clock_us


class Call(NamedTuple):
    """A reader's word on one race."""

    winner: int | None  # None for a tie
    margin_us: int  # how long seat 1 was before seat 2
    ruled_us: int | None = None


def race_at(starts_us, us):
    return (us - starts_us.start) // starts_us.step


class Referee:
    """The product's path: raw edges, first-edge debounce, time order and the rules.

    One game shows a double throughout, because each ruling is undone before the next race.
    """

    def __init__(self, buttons, starts_us):
        self._buttons = buttons
        self._starts_us = starts_us
        self._ruled_us = []
        stacks = tuple(tuple(map(parse_card, cards.split())) for cards in ("7H 2H 3H", "7S 4S 5S"))
        self._timeline = Timeline(RatScrewSetup(("Ann", "Bob"), stacks=stacks))
        self._log = self._timeline.game.umpire.log.rulings
        for event in Flip(1), Flip(2), *(Undo(us - 1_000) for us in starts_us[1:]):
            self._timeline.add(event)

    def step(self):
        report = self._buttons.collect(clock_us())
        for edge in report.inputs:
            kind = Down if edge.closed else Up
            event = kind(edge.us, edge.button, edge.resolution_us, edge.doubtful)
            assert not self._timeline.add(event).late_us, "the buttons vouched for too much"
        self._timeline.run_until(report.through_us)
        self._ruled_us += [clock_us()] * (len(self._log) - len(self._ruled_us))

    def calls(self):
        calls = {}
        for ruling, ruled_us in zip(self._log, self._ruled_us, strict=True):
            if ruling.kind is RulingKind.SLAP_WON and ruling.behind:
                margin_us = ruling.behind[0].by_us * (1 if ruling.seat == 1 else -1)
                call = Call(None if ruling.tied else ruling.seat, margin_us, ruled_us)
                calls.setdefault(race_at(self._starts_us, ruling.us), call)
        return calls


class Baseline:
    """Gives each race to the seat that was first seen closed in it."""

    def __init__(self, starts_us):
        self._starts_us = starts_us
        self._closed_us = {}

    def closed(self, seat, us):
        self._closed_us.setdefault(race_at(self._starts_us, us), {}).setdefault(seat, us)

    def calls(self):
        return {
            race: Call(None if us[1] == us[2] else min(us, key=us.get), us[2] - us[1])
            for race, us in self._closed_us.items()
            if len(us) == 2
        }


class BounceTime(Baseline):
    """What `Button(bounce_time=0.01)` sets up, at its best: with the kernel's ticks."""

    def __init__(self, factory, pins, starts_us):
        super().__init__(starts_us)
        self._pins = [factory.pin(pin) for pin in pins]
        self._callbacks = [self._callback(seat) for seat in (1, 2)]
        for pin, callback in zip(self._pins, self._callbacks, strict=True):
            pin.input_with_pull("up")
            pin.bounce = 0.01
            pin.when_changed = callback

    def _callback(self, seat):
        return lambda ticks, level: level or self.closed(seat, round(ticks * 1e6))

    def close(self):
        for pin in self._pins:
            pin.when_changed = None


class Polling(Baseline):
    """A thread that reads both lines in one call, every millisecond."""

    def __init__(self, chip, pins, starts_us):
        super().__init__(starts_us)
        settings = gpiod.LineSettings(direction=Direction.INPUT, bias=Bias.PULL_UP)
        self._request = gpiod.request_lines(str(chip), {pins: settings})
        self._polling = True
        self._thread = threading.Thread(target=self._poll, daemon=True)
        self._thread.start()

    def _poll(self):
        while self._polling:
            values, us = self._request.get_values(), clock_us()
            for seat, value in enumerate(values, 1):
                if value is Value.INACTIVE:
                    self.closed(seat, us)
            time.sleep((1_000 - clock_us() % 1_000) / 1e6)

    def close(self):
        self._polling = False
        self._thread.join()
        self._request.release()
