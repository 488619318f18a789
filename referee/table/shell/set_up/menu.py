"""The menus that are about the box, and not about a game."""

from functools import partial

from referee.messages.outputs import Quit
from referee.table.shared.sound_menu import sound_choice
from referee.table.shell.set_up.about import About
from referee.table.shell.set_up.cameras import camera_choice
from referee.table.shell.set_up.date import date_choice
from referee.table.shell.set_up.enrolling import open_deck_menu
from referee.table.shell.set_up.fairness import FairnessTest
from referee.table.shell.set_up.language import language_choice
from referee.table.shell.set_up.logging_in import LoggingIn
from referee.table.shell.set_up.stick import USB_STICK, StickMenu
from referee.table.shell.set_up.switching_off import SwitchingOff
from referee.table.shell.set_up.wiring import WiringTest
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.text.wording import Text


def open_set_up(stage: Stage) -> None:
    def choices() -> list[Choice]:
        has, choices = stage.capabilities, [sound_choice(stage), camera_choice(stage)]
        if has.reader:
            choices.append(Choice(Text("Tagged deck"), partial(open_deck_menu, stage)))
        choices.append(Choice(Text("Wiring test"), lambda: stage.open(WiringTest(stage))))
        if has.wired_buttons > 1:
            choices.append(Choice(Text("Fairness test"), lambda: stage.open(FairnessTest(stage))))
        choices.append(Choice(USB_STICK, lambda: stage.open(StickMenu(stage))))
        choices.append(Choice(Text("Version and check"), lambda: stage.open(About(stage))))
        if has.can_power_off:
            choices.append(Choice(Text("Log in"), lambda: stage.open(LoggingIn(stage))))
        return [*choices, date_choice(stage), language_choice(stage)]

    stage.open(Menu(stage, Text("Set-up"), choices))


def open_switch_off(stage: Stage) -> None:
    if stage.capabilities.can_power_off:
        choice = Choice(Text("Switch off"), lambda: stage.open(SwitchingOff(stage)))
    else:
        choice = Choice(Text("Quit"), partial(stage.emit, Quit()))
    stage.open(Menu(stage, Text("Switch off?"), lambda: [choice]))
