"""The menus that are about the box, and not about a game."""

from functools import partial

from referee.messages._outputs import Cue, Quit, Signal
from referee.messages._problems import SOUND_OUT, VOICE_OUT
from referee.messages._settings import LOUDEST
from referee.table._menu import Choice, Menu
from referee.table._stage import Stage
from referee.table.set_up._aiming import Aiming
from referee.table.set_up._enrolling import open_deck_menu
from referee.table.set_up._fairness import FairnessTest
from referee.table.set_up._logging_in import LoggingIn
from referee.table.set_up._speech import speech_choices
from referee.table.set_up._switching_off import SwitchingOff
from referee.table.set_up._wiring import WiringTest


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


def sound_choice(stage: Stage) -> Choice:
    def level() -> str:
        return "muted" if stage.settings.muted else f"{stage.settings.volume} of {LOUDEST}"

    def turn(by: int) -> None:
        stage.remember(volume=min(LOUDEST, max(1, stage.settings.volume + by)), muted=False)
        stage.emit(Cue(Signal.CLAIMED))

    def choices() -> list[Choice]:
        muted = stage.settings.muted
        return [
            Choice("Mute", partial(stage.remember, muted=not muted), "on" if muted else "off"),
            Choice("Quieter", partial(turn, -1)),
            Choice("Louder", partial(turn, 1), f"now {stage.settings.volume} of {LOUDEST}"),
            *speech_choices(stage),
        ]

    def open_menu() -> None:
        problems = filter(None, map(stage.problems.get, (SOUND_OUT, VOICE_OUT)))
        stage.open(Menu(stage, "Sound", choices, *problems))

    return Choice("Sound", open_menu, level())
