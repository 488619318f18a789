"""The real loop and the real screen process, in real time, at a table where every card is a 7."""

import os
import threading
from contextlib import closing, contextmanager
from random import Random
from unittest import mock

from referee.app.box import Box
from referee.app.devices import Devices
from referee.config import parse_config
from referee.messages.capabilities import Capabilities
from referee.messages.inputs import FlipEdge, SlapEdge
from referee.messages.outputs import Cue, Lit, LogLine
from referee.messages.settings import Settings
from referee.rules.cards import parse_card
from referee.rules.ratscrew.card_source import CardSource
from referee.runtime.source import Mailbox, clock_us
from referee.screen.process import link
from referee.table.ratscrew import seating as seating_module
from referee.table.shell.home import open_home
from referee.table.table import Table
from referee.table.ui.stage import Stage
from tests.app.listeners import Hearing
from tests.screen.driven import KeyWire
from tests.table.evening import seated
from tests.waiting import until


class LiveBox:
    """Ann has the wired button, and Bob the P key."""

    def __init__(self, screen, keys, wired):
        self.keys, self._wired, self.heard, self._screen = keys, wired, [], screen
        self._rested_us = 0
        capabilities = Capabilities(wired_buttons=1, slap_keys=("q", "p"))
        settings = Settings(seating=seated("Ann", "Bob"), source=CardSource.BOX)
        stage = Stage(capabilities, settings, Random(1), clock_us())
        open_home(stage)
        stage.open(seating := seating_module.RatScrewSeating(stage))
        with mock.patch.object(
            seating_module, "deal", return_value=((parse_card("7H"),) * 500,) * 2
        ):
            self.game = seating.deal().live.game
        self._table = Table(stage)
        listeners = [screen, Hearing(self.heard.append, Cue | Lit | LogLine)]
        self.box = Box(self._table, Devices(capabilities, [wired, screen]), listeners)

    @property
    def screen_pid(self):
        return self._screen._thread.child._process.pid

    def press(self, kind, button, us):
        self._wired.put(kind(us, button, True), kind(us + 20_000, button, False))

    @contextmanager
    def _holding_rulings(self):
        """Gives a time that the table will not pass meanwhile, however late the test runs."""
        self._wired.reported(0)
        try:
            yield max(clock_us(), self._rested_us)
        finally:
            self._wired.reported(None)

    def ask_for_a_card(self):
        with self._holding_rulings() as us:
            self.press(FlipEdge, 0, us)
        self._rested_us = us + 80_000  # a button must rest before it counts again

    def turn_cards(self, count):
        for _ in range(count):
            played = self.game.position.cards_played
            self.ask_for_a_card()
            until(lambda played=played: self.game.position.cards_played > played)

    def slap(self, key_behind_us=None):
        """Ann slaps, and Bob does if he is given a time. Returns the ruling."""
        rulings = len(self.game.rulings)
        with self._holding_rulings() as us:
            if key_behind_us is not None:
                self.keys.send("p", at_us=us + 20_000 + key_behind_us)
            self.press(SlapEdge, 1, us + 20_000)
        return self._ruling(rulings)

    def slap_ahead_of_a_key(self, by_us):
        """Bob slaps, and Ann's slap is dated from the time that the screen gives to his."""
        rulings = len(self.game.rulings)
        with (
            self._holding_rulings() as us,
            mock.patch.object(self._table, "add", wraps=self._table.add) as add,
        ):
            self.keys.send("p", at_us=us + by_us)
            key, *_ = until(
                lambda: [c.args[0] for c in add.call_args_list if isinstance(c.args[0], SlapEdge)]
            )
            self.press(SlapEdge, 1, key.us - by_us)
        return self._ruling(rulings)

    def _ruling(self, rulings):
        until(lambda: len(self.game.rulings) > rulings)
        return self.game.rulings[rulings]


@contextmanager
def live_box(folder):
    with (
        closing(KeyWire(folder)) as keys,
        mock.patch.dict(os.environ, keys.environment),
        mock.patch.object(link, "PROGRAM", "tests.screen.driven"),
        closing(link.ScreenLink(parse_config("[screen]\nsize = [320, 240]"))) as screen,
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
