"""The menus that are about the box, and not about a game."""

from functools import partial

from referee.messages.outputs import Quit
from referee.table.shared.sound_menu import sound_choice
from referee.table.shell.set_up.aiming import Aiming
from referee.table.shell.set_up.enrolling import open_deck_menu
from referee.table.shell.set_up.fairness import FairnessTest
from referee.table.shell.set_up.logging_in import LoggingIn
from referee.table.shell.set_up.switching_off import SwitchingOff
from referee.table.shell.set_up.wiring import WiringTest
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage


def open_set_up(stage: Stage) -> None:
    def choices() -> list[Choice]:
        deck = Choice("Tagged deck", partial(open_deck_menu, stage))
        camera = Choice("Camera", lambda: stage.open(Aiming(stage)))
        fairness = Choice("Fairness test", lambda: stage.open(FairnessTest(stage)))
        log_in = Choice("Log in", lambda: stage.open(LoggingIn(stage)))
        return [
            sound_choice(stage),
            *[deck] * stage.capabilities.reader,
            *[camera] * stage.capabilities.camera,
            Choice("Wiring test", lambda: stage.open(WiringTest(stage))),
            *[fairness] * (stage.capabilities.wired_buttons > 1),
            *[log_in] * stage.capabilities.can_power_off,
        ]

    stage.open(Menu(stage, "Set-up", choices))


def open_switch_off(stage: Stage) -> None:
    if stage.capabilities.can_power_off:
        choice = Choice("Switch off", lambda: stage.open(SwitchingOff(stage)))
    else:
        choice = Choice("Quit", partial(stage.emit, Quit()))
    stage.open(Menu(stage, "Switch off?", lambda: [choice]))
