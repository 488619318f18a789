"""The menu entry of a declared setting: a house rule, or an option that the box remembers."""

from collections.abc import Callable
from functools import partial

from referee.declarations import Keyed, declarations
from referee.table.ui.entry import NumberEntry
from referee.table.ui.menu import Choice
from referee.table.ui.stage import Stage

_Change = Callable[..., object]  # it takes the new value under the setting's name


def setting_choices(stage: Stage, settings: object, change: _Change) -> list[Choice]:
    """An entry for each of a dataclass's settings that declares one."""
    names = (name for name, declared in declarations(type(settings)).items() if declared.menu)
    return [_choice(stage, settings, name, change) for name in names]


def option_choice(stage: Stage, name: str) -> Choice:
    """The entry for one of the options in `Settings`."""
    return _choice(stage, stage.settings, name, stage.remember)


def _choice(stage: Stage, settings: object, name: str, change: _Change) -> Choice:
    menu, value = declarations(type(settings))[name].menu, getattr(settings, name)
    assert menu is not None
    if not isinstance(menu, Keyed):
        values = list(menu.names)
        following = values[(values.index(value) + 1) % len(values)]
        step = partial(change, **{name: following})
        return Choice(menu.label, step, menu.names[value], note=menu.notes.get(value, ""))

    def keyed(number: int) -> None:
        change(**{name: None if menu.off and number == 0 else number})

    entry = NumberEntry(stage, menu.label, menu.prompt, menu.allowed, keyed)
    shown = menu.shown.given(number=value) if menu.shown else str(value)
    now = menu.off if menu.off and value is None else shown
    return Choice(menu.label, partial(stage.open, entry), now, note=menu.note)
