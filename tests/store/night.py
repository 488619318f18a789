"""An evening with the real store behind it. Play is in virtual time, and the disk in real time."""

import sqlite3
from contextlib import closing
from dataclasses import fields, replace

from referee.messages.dates import Today
from referee.messages.inputs import DateChanged, FromStore
from referee.messages.settings import Settings
from referee.messages.views import MenuView
from referee.runtime.source import clock_us
from referee.runtime.wall_clock import WallClock
from referee.store.store import Store
from referee.table.ratatat.game import RatATatGame
from referee.table.shell.history.carrying_on import CarryOnOffer
from tests.table.evening import WIRED, Evening, seated
from tests.waiting import PATIENCE_S, until

# The store's limits for a disk that has stalled, which a busy machine must not set off.
PATIENT = {"_PATIENCE_S": PATIENCE_S, "_STALLED_US": PATIENCE_S * 1_000_000}


class Night(Evening):
    def __init__(self, folder, capabilities=WIRED, clock=None, **configured):
        clock = clock or WallClock()
        self.store, self._handed = Store(folder, Settings(**configured), clock), 0
        settings = self.store.settings
        super().__init__(
            capabilities, **{each.name: getattr(settings, each.name) for each in fields(settings)}
        )
        self.stage.saved, self.stage.last_play = 0, self.store.last_play
        self.hear(DateChanged(self.us, Today(since=clock.now())))
        self.stage.remember()
        if self.store.unfinished:
            self.stage.open(CarryOnOffer(self.stage, self.store.unfinished))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.outputs += self.table.close()
        self._hand_on()
        self.store.close()

    def _hand_on(self):
        for output in self.outputs[self._handed :]:
            self.store.take(output)
        self._handed = len(self.outputs)

    def until(self, done):
        def has_happened():
            self.wait(0)
            self._hand_on()
            if done():
                return True
            for heard in self.store.collect(clock_us()).inputs:
                self.hear(replace(heard, us=self.us) if isinstance(heard, FromStore) else heard)
            return False

        until(has_happened, lambda: (self.view.notices, self.scene))

    def saved(self):
        self.until(lambda: self.stage.saved == self.stage.to_save)

    def backed_up(self):
        """Wait for the store to finish its chores, which the test must have made due at once."""
        self.saved()
        self.until(lambda: self.store.idle)

    def keys(self, keys, gap_ms=100):
        """Press keys, and close a round of Rat-a-Tat Cat as soon as its last hand is keyed."""
        for key in keys.replace(" ", ""):
            top = self.stage.scenes[-1]
            owed = isinstance(top, RatATatGame) and top.live.game.waiting
            super().keys(key, gap_ms)
            if owed and self.stage.scenes[-1] is top and top.live.game.whole:
                super().keys("#", gap_ms)
            if isinstance(self.scene, MenuView):
                self.until(lambda: getattr(self.scene, "text", ()) != ("Looking…",))

    def begin(self, game, *names, **settings):
        self.stage.home()
        self.stage.remember(players=names, seating=seated(*names), **settings)
        self.choose(game)
        self.keys("#")

    def score(self, keys, *names, **settings):
        """Rat-a-Tat Cat, by totals."""
        self.begin("Rat-a-Tat", *(names or ("Ann", "Bob")), by_totals=True, **settings)
        self.keys(keys)

    def look(self, *labels):
        self.stage.home()
        self.choose("History", *labels)

    @property
    def cells(self):
        return [row.cells for row in self.scene.rows]


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "referee.db", isolation_level=None)) as database:
        return database.execute(statement).fetchall()
