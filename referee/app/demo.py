"""The demo: computer players watch the view and press mock pins, for one game.

All but the clock is the live box. The clock is virtual, so that a seed gives the same game, and the
same margins, at any speed on any machine.
"""

import time
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Final

from gpiozero.pins.mock import MockFactory, MockPin

from referee.app.box import Box
from referee.app.devices import Devices
from referee.app.listeners import Listener
from referee.app.log import Log
from referee.app.running import open_store, tape_files
from referee.app.way_out import WayOut
from referee.config import Config
from referee.controls.keyboard import button_keys
from referee.devices.gpiozero_buttons import GpiozeroButtons
from referee.devices.lamps import Lamps
from referee.devices.sound import open_sound
from referee.messages.capabilities import Capabilities
from referee.messages.inputs import Shown
from referee.messages.settings import Settings, Sitter
from referee.messages.views import RatScrewView
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.game import RatScrew
from referee.rules.ratscrew.patterns import Sight
from referee.runtime.source import Report
from referee.runtime.wall_clock import WallClock
from referee.screen.process.link import ScreenLink
from referee.table.ratscrew.computer import Computers
from referee.table.ratscrew.seating import RatScrewSeating
from referee.table.shell.home import open_home
from referee.table.table import Table
from referee.table.ui.stage import Stage
from referee.text.installed import system_language

_PLAYERS: Final = {"Ann": "hard", "Bob": "hard", "Cy": "medium"}
_WIRING: Final = Config()
_BEAT_MS: Final = 900
_TEXT_SPEED: Final = 30.0
_LAST_LOOK_US: Final = 5_000_000


def run_demo(
    config: Config,
    *,
    seed: int | None,
    speed: float | None,
    folder: Path | None,
    tape: Path | None,
    logged: bool,
) -> RatScrew:
    """Play the game, on a screen if there is one. It is stored only if a `folder` is given."""
    button_keys(config.keyboard)  # a wrong name is refused here, with or without a keyboard
    with WayOut() as cleanup:
        screen = cleanup.enter_context(closing(ScreenLink(config, watch_only=True)))
        demo = cleanup.enter_context(closing(_Demo(config, Random(seed))))
        listeners: list[Listener] = [Log()] if logged else []
        if folder:
            listeners.append(open_store(folder, Settings(), WallClock(), cleanup, people=False))
        listeners += tape_files(tape, cleanup)
        if on_screen := not screen.first_problem():
            sound = open_sound(config.sound, None, config.sound.volume, muted=False)
            listeners += [screen, cleanup.enter_context(closing(sound))]
            demo.devices.sources += [screen, sound.statuses]
        box = cleanup.enter_context(closing(Box(demo.table, demo.devices, listeners)))
        cleanup.stop_on_signals(box.stop)
        demo.play(box, speed or (1.0 if on_screen else _TEXT_SPEED))
        box.wait_for_listeners()  # a pager may take its time
        cleanup.waits_for_reader = not box.stopping
    return demo.game


class _Demo:
    """A table of computer players, with the mock pins that they press and a virtual clock."""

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
        language = config.language or system_language()
        capabilities = Capabilities(wired_buttons=seats, system_language=language)
        self.devices = Devices(capabilities, [self._buttons], [lamps])
        settings = Settings(
            seating=tuple(Sitter(button, name) for button, name in enumerate(_PLAYERS, 1)),
            ratscrew=config.ratscrew.rules,
            source=CardSource.BOX,
            beat_ms=config.ratscrew.beat_ms or _BEAT_MS,
            volume=config.sound.volume,
        )
        stage = Stage(self.devices.capabilities, settings, chance, self.now_us)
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
            if (receipt := box.view.receipt) is not None:
                box.mailbox.put(Shown(self.now_us, receipt))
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
