"""The referee's own loop, with a wired button and the clock in the test's hands."""

from contextlib import closing

import pytest

from referee._hush import Hush
from referee.app import Box
from referee.devices._fittings import Fittings
from referee.devices._source import Mailbox
from referee.rules._house import CardSource
from referee.table._inputs import SlapEdge
from tests.table.ratscrew.games import started


class Bench:
    """Notes when the lamps, the view and the listeners first hear of anything, in ms."""

    def __init__(self, monkeypatch):
        evening = started(CardSource.ASK, 2)
        self.began_us = self.now_us = evening.us
        self.wired, self.firsts = Mailbox(), {}
        self.box = Box(evening.table, Fittings(evening.stage.kit, [self.wired], self), [])
        self._view = self.box.view
        monkeypatch.setattr("referee.app.clock_us", lambda: self.now_us)
        monkeypatch.setattr("referee.app.select.select", self._pass_time)
        monkeypatch.setattr(self.box, "_hand_on", lambda outputs: self._note("tape", outputs))

    def show(self, lit):
        self._note("lamp", lit)

    def run(self, source, *edges):
        source.put(*(SlapEdge(self.now_us + us, 1, closed) for us, closed in edges))
        self.box._referee()
        return self.firsts

    def close(self):
        self.box.close()
        self.wired.close()

    def _note(self, name, happened):
        if happened:
            self.firsts.setdefault(name, (self.now_us - self.began_us) / 1000)

    def _pass_time(self, _sources, _write, _error, seconds):
        self._note("view", self.box.view != self._view)
        self.now_us += round(seconds * 1e6)
        self.box.stopping = self.now_us > self.began_us + 100_000


@pytest.fixture
def bench(monkeypatch):
    with closing(Bench(monkeypatch)) as bench:
        yield bench


def test_a_wired_slap_is_taped_and_shown_with_its_lamp_and_no_sooner(bench):
    assert bench.run(bench.wired, (0, True)) == {"lamp": 1, "view": 1, "tape": 1}


def test_noise_holds_the_tape_back_only_briefly(bench):
    assert bench.run(bench.wired, (0, True), (50, False)) == {"tape": 12}


def test_a_usb_slap_holds_nothing_back(bench):
    assert bench.run(bench.box.mailbox, (0, True)) == {"tape": 0, "lamp": 1, "view": 1}


def test_a_loser_or_a_chattering_button_does_not_begin_another():
    hush = Hush()
    hushed_ms = 0
    for us in range(0, 1_200_000, 1000):
        hush.begin(us)
        hushed_ms += hush.left_us(us) > 0
    assert hushed_ms == 120
