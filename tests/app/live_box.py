"""The real loop and the real screen process, in real time, at a table where every card is a 7."""

import os
import threading
import time
from contextlib import closing, contextmanager
from random import Random
from unittest import mock

from referee._source import Mailbox, clock_us
from referee.app import Box
from referee.app._devices import Devices
from referee.config import parse_config
from referee.messages._capabilities import Capabilities
from referee.messages._inputs import FlipEdge, SlapEdge
from referee.messages._outputs import Cue, Lit, LogLine
from referee.messages._settings import Settings
from referee.rules._cards import parse_card
from referee.rules.ratscrew._house import CardSource
from referee.screen import _link
from referee.table._home import open_home
from referee.table._stage import Stage
from referee.table._table import Table
from referee.table.ratscrew import _seating
from tests.app.listeners import Hearing
from tests.screen.driven import KeyWire
from tests.table.evening import seated


def until(done):
    give_up_s = time.monotonic() + 30
    while not (result := done()):
        assert time.monotonic() < give_up_s
        time.sleep(0.005)
    return result


class LiveBox:
    """Ann has the wired button, and Bob the P key."""

    def __init__(self, screen, keys, wired):
        self.keys, self._wired, self.heard, self._screen = keys, wired, [], screen
        capabilities = Capabilities(wired_buttons=1, slap_keys=("q", "p"))
        settings = Settings(seating=seated("Ann", "Bob"), source=CardSource.BOX)
        stage = Stage(capabilities, settings, Random(1), clock_us())
        open_home(stage)
        stage.open(seating := _seating.RatScrewSeating(stage))
        with mock.patch.object(_seating, "deal", return_value=((parse_card("7H"),) * 500,) * 2):
            self.game = seating.deal().live.game
        listeners = [screen, Hearing(self.heard.append, Cue | Lit | LogLine)]
        self.box = Box(Table(stage), Devices(capabilities, [wired, screen]), listeners)

    @property
    def screen_pid(self):
        return self._screen._child._process.pid

    def press(self, kind, button, us):
        self._wired.put(kind(us, button, True), kind(us + 20_000, button, False))

    def ask_for_a_card(self):
        time.sleep(0.06)  # a button must rest before it counts again
        self.press(FlipEdge, 0, clock_us())

    def turn_cards(self, count):
        for _ in range(count):
            played = self.game.position.cards_played
            self.ask_for_a_card()
            until(lambda played=played: self.game.position.cards_played > played)

    def slap(self, key_behind_us=None):
        """Ann slaps, and Bob does if he is given a time. Returns the ruling."""
        rulings, us = len(self.game.rulings), clock_us() + 20_000
        if key_behind_us is not None:
            self.keys.send("p", at_us=us + key_behind_us)
        self.press(SlapEdge, 1, us)
        until(lambda: len(self.game.rulings) > rulings)
        return self.game.rulings[rulings]


@contextmanager
def live_box(folder):
    with (
        closing(KeyWire(folder)) as keys,
        mock.patch.dict(os.environ, keys.environment),
        mock.patch.object(_link, "PROGRAM", "tests.screen.driven"),
        closing(_link.ScreenLink(parse_config("[screen]\nsize = [320, 240]"))) as screen,
        closing(Mailbox()) as wired,
    ):
        assert screen.first_problem() is None
        live = LiveBox(screen, keys, wired)
        loop = threading.Thread(target=live.box.run)
        loop.start()
        try:
            yield live
        finally:
            live.box.stop()
            loop.join()
            live.box.close()
