"""`referee demo`: computer players watch the view and press mock pins, for one game.

All but the clock is the live box. The clock is virtual, so that a seed gives the same game, and the
same margins, at any speed on any machine.
"""

import json
import time
from argparse import Namespace
from contextlib import ExitStack, closing
from random import Random
from typing import Final

from gpiozero.pins.mock import MockFactory, MockPin

from referee._front import Front, receipt_for
from referee.app import Box, Listener
from referee.cli._running import open_store, print_what_is_said, recorders, stop_on_signals
from referee.config import Config, load_config
from referee.devices._fittings import Fittings
from referee.devices._gpiozero_buttons import GpiozeroButtons
from referee.devices._lamps import Lamps
from referee.devices._sound import open_sound
from referee.devices._source import Report
from referee.rules._house import CardSource
from referee.rules._patterns import Sight
from referee.store._results import ratscrew_results
from referee.table._home import open_home
from referee.table._kit import Kit
from referee.table._memory import Memory, Sitter
from referee.table._stage import Stage
from referee.table._table import Table
from referee.table._views import RatScrewView
from referee.table.ratscrew._computer import Computers
from referee.table.ratscrew._seating import RatScrewSeating

_PLAYERS: Final = {"Ann": "hard", "Bob": "hard", "Cy": "medium"}
_WIRING: Final = Config()
_BEAT_MS: Final = 900
_TEXT_SPEED: Final = 30.0
_LAST_LOOK_US: Final = 5_000_000


def run(arguments: Namespace) -> int:
    config = load_config(arguments.config)
    with ExitStack() as cleanup:
        front = cleanup.enter_context(closing(Front(config, watch_only=True)))
        demo = cleanup.enter_context(closing(_Demo(config, Random(arguments.seed))))
        listeners: list[Listener] = [] if arguments.json else [print_what_is_said]
        if arguments.data:
            listeners.append(open_store(arguments.data, Memory(), cleanup, people=False).take)
        if not front.problem:
            sound = open_sound(None, None, config.sound.volume, muted=False)
            demo.fittings.sound = cleanup.enter_context(closing(sound))
        box = Box(demo.table, demo.fittings, [*listeners, *recorders(arguments, cleanup)])
        speed = arguments.speed or (_TEXT_SPEED if front.problem else 1.0)
        stop_on_signals(box.stop, cleanup)
        box.run(_wait if front.problem else front.run, lambda: demo.play(box, speed))
    if arguments.json:
        print(json.dumps(ratscrew_results(demo.game)))
    return 0


def _wait(box: Box) -> None:
    while not box.stopping:
        time.sleep(0.05)


class _Demo:
    def __init__(self, config: Config, chance: Random) -> None:
        self.now_us = 0
        demo, seats = self, len(_PLAYERS)

        class VirtualTimePin(MockPin):  # type: ignore[misc]
            def _change_state(self, value: bool) -> bool:
                changed: bool = super()._change_state(value)
                self.clear_states()  # it would remember every edge
                self._last_change = demo.now_us / 1e6
                return changed

        class Buttons(GpiozeroButtons):
            def collect(self, now_us: int) -> Report:
                return Report(super().collect(now_us).inputs, now_us)  # a mock pin calls at once

        self._factory = MockFactory(pin_class=VirtualTimePin)
        self._buttons = Buttons(
            self._factory, _WIRING.buttons.pins[:seats], {}, lambda: demo.now_us
        )
        lamps = Lamps(self._factory, _WIRING.lamps.pins[:seats])
        self.fittings = Fittings(Kit(wired_buttons=seats), [self._buttons], lamps)
        memory = Memory(
            seating=tuple(Sitter(button, name) for button, name in enumerate(_PLAYERS, 1)),
            ratscrew=config.ratscrew.rules,
            source=CardSource.BOX,
            beat_ms=config.ratscrew.beat_ms or _BEAT_MS,
            volume=config.sound.volume,
        )
        stage = Stage(self.fittings.kit, memory, chance, self.now_us)
        open_home(stage)
        stage.open(seating := RatScrewSeating(stage))
        self.game = seating.deal().live.game
        self.table = Table(stage)
        self._computers = Computers(chance)
        self._seen: object = None

    def play(self, box: Box, speed: float) -> None:
        began_s, ends_us = time.monotonic(), None
        while not box.stopping and (ends_us is None or self.now_us < ends_us):
            for press in self._computers.through(self.now_us):
                pin = self._factory.pin(_WIRING.buttons.pins[press.who - 1])
                (pin.drive_low if press.closed else pin.drive_high)()
            box.mailbox.put(*receipt_for(box.view, self.now_us))
            wait_us = box.step(self.now_us)
            if box.view.receipt is not None:
                continue
            self._look(box)
            if ends_us is None and self.game.position.winners:
                ends_us = self.now_us + _LAST_LOOK_US
            next_us = self._computers.next_us
            self.now_us = min(self.now_us + wait_us, next_us or self.now_us + wait_us)
            if (early_s := began_s + self.now_us / 1e6 / speed - time.monotonic()) > 0:
                time.sleep(early_s)

    def close(self) -> None:
        self._buttons.close()
        self._factory.close()

    def _look(self, box: Box) -> None:
        scene = box.view.scene
        if isinstance(scene, RatScrewView) and (scene.top, scene.bottom) != self._seen:
            self._seen = scene.top, scene.bottom
            levels = {s.badge.number: _PLAYERS[s.badge.name] for s in scene.seats if not s.out}
            sight = Sight(scene.top or (), scene.bottom)
            self._computers.see(self.now_us, sight, self.game.position.rules.patterns, levels)
