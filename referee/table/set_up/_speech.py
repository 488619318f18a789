"""The Sound menu's choices about speech: how much is said, and how each name is pronounced."""

from collections.abc import Mapping
from functools import partial
from typing import Final

from referee.messages._speech import Phrase, Say, Verbosity
from referee.messages._views import Badge
from referee.rules._players import each_once, is_among
from referee.table._menu import Choice, Menu
from referee.table._names import NameEntry
from referee.table._stage import Stage

_LEVELS: Final = {Verbosity.FULL: "full", Verbosity.NAMES: "names only", Verbosity.OFF: "off"}


def speech_choices(stage: Stage) -> list[Choice]:
    verbosity = stage.settings.verbosity
    choices = [Choice("Speech", partial(_next_level, stage), _LEVELS[verbosity])]
    if verbosity is not Verbosity.OFF and _everyone(stage):
        choices.append(Choice("How names are said", partial(_open_names, stage)))
    return choices


def _next_level(stage: Stage) -> None:
    levels = list(_LEVELS)
    stage.remember(verbosity=levels[(levels.index(stage.settings.verbosity) + 1) % len(levels)])
    someone = _badge(stage, next(iter(_everyone(stage)), "Player 1"))
    stage.emit(Say((someone, Phrase.GOOD_SLAP), headline=True))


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

    stage.open(Menu(stage, "How names are said", choices))


def _open_name(stage: Stage, name: str) -> None:
    def hear() -> None:
        stage.emit(Say((_badge(stage, name),), waits=True, headline=True))

    def spelt(own: Mapping[str, str]) -> None:
        everyones = stage.settings.pronunciations.items()
        others = {known: each for known, each in everyones if not is_among(known, [name])}
        stage.remember(pronunciations={**others, **own})
        hear()

    def spell() -> None:
        title = f"Spell {name} as it sounds"
        stage.open(NameEntry(stage, title, (), lambda spelling: spelt({name: spelling})))

    def choices() -> list[Choice]:
        spelling = _spelling(stage, name)
        plain = [Choice("Say it as it is written", partial(spelt, {}))] * bool(spelling)
        return [Choice("Hear it", hear), Choice("Spell it as it sounds", spell, spelling), *plain]

    stage.open(Menu(stage, name, choices))
    hear()
