"""The Sound menu: the volume, how much is said, and how each name is pronounced."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from referee.messages.outputs import Cue, Signal
from referee.messages.problems import SOUND_OUT, VOICE_OUT
from referee.messages.settings import LOUDEST
from referee.messages.speech import Phrase, Say, Verbosity, in_a_breath, named
from referee.messages.views import Badge
from referee.rules.players import each_once, is_among
from referee.table.shared.names import NameEntry
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.setting_choices import option_choice
from referee.table.ui.stage import Stage
from referee.text.wording import Text


def sound_choice(stage: Stage) -> Choice:
    def level() -> Text:
        if stage.settings.muted:
            return Text("muted")
        return Text("{number} of {total}", number=stage.settings.volume, total=LOUDEST)

    def turn(by: int) -> None:
        stage.remember(volume=min(LOUDEST, max(1, stage.settings.volume + by)), muted=False)
        stage.emit(Cue(Signal.CLAIMED))

    def choices() -> list[Choice]:
        now = Text("now {number} of {total}", number=stage.settings.volume, total=LOUDEST)
        return [
            option_choice(stage, "muted"),
            Choice(Text("Quieter"), partial(turn, -1)),
            Choice(Text("Louder"), partial(turn, 1), now),
            *_speech_choices(stage),
        ]

    def open_menu() -> None:
        problems = filter(None, map(stage.problems.get, (SOUND_OUT, VOICE_OUT)))
        stage.open(Menu(stage, Text("Sound"), choices, *problems))

    return Choice(Text("Sound"), open_menu, level())


def _speech_choices(stage: Stage) -> list[Choice]:
    verbosity = stage.settings.verbosity
    speech = option_choice(stage, "verbosity")
    choices = [replace(speech, act=partial(_next_level, stage, speech))]
    if verbosity is not Verbosity.OFF and _everyone(stage):
        choices.append(Choice(Text("How names are said"), partial(_open_names, stage)))
    if verbosity in (Verbosity.FULL, Verbosity.SCREENS):
        choices.append(option_choice(stage, "calls_cards"))
    return choices


def _next_level(stage: Stage, speech: Choice) -> None:
    speech.act()
    if stage.settings.reads_screens:  # the narrator is then the sample
        return
    someone = _badge(stage, next(iter(_everyone(stage)), "Player 1"))
    stage.emit(Say(in_a_breath(named(someone), Phrase.GOOD_SLAP()), headline=True))


def _everyone(stage: Stage) -> tuple[str, ...]:
    settings = stage.settings
    return each_once((*settings.players, *(sitter.name for sitter in settings.seating)))


def _badge(stage: Stage, name: str) -> Badge:
    buttons = (sitter.button for sitter in stage.settings.seating if is_among(sitter.name, [name]))
    return Badge(next(buttons, 1), name)


def _spelling(stage: Stage, name: str) -> str:
    spelt = stage.settings.pronunciation(name)
    return "" if spelt == name else spelt


def _open_names(stage: Stage) -> None:
    def choices() -> list[Choice]:
        names = _everyone(stage)
        return [Choice(n, partial(_open_name, stage, n), _spelling(stage, n)) for n in names]

    stage.open(Menu(stage, Text("How names are said"), choices))


def _open_name(stage: Stage, name: str) -> None:
    def hear() -> None:
        stage.emit(Say(named(_badge(stage, name)), waits=True, headline=True))

    def spelt(own: Mapping[str, str]) -> None:
        everyones = stage.settings.pronunciations.items()
        others = {known: each for known, each in everyones if not is_among(known, [name])}
        stage.remember(pronunciations={**others, **own})
        hear()

    def spell() -> None:
        title = Text("Spell {name} as it sounds", name=name)
        stage.open(NameEntry(stage, title, (), lambda spelling: spelt({name: spelling})))

    def choices() -> list[Choice]:
        spelling = _spelling(stage, name)
        ways = [
            Choice(Text("Hear it"), hear),
            Choice(Text("Spell it as it sounds"), spell, spelling),
        ]
        if spelling:
            ways.append(Choice(Text("Say it as it is written"), partial(spelt, {})))
        return ways

    stage.open(Menu(stage, name, choices))
    hear()
