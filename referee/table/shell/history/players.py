"""Renaming and removing the people whom the box knows."""

from functools import partial

from referee.messages.outputs import Renamed
from referee.messages.queries import Records
from referee.rules.players import each_once, is_among, name_key
from referee.table.shared.names import NameEntry
from referee.table.shared.people import rename
from referee.table.ui.confirm import confirm
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.text.wording import Text


class Players(Menu):
    """The menus for renaming and removing players."""

    def __init__(self, stage: Stage, records: Records) -> None:
        everyone = *stage.settings.players, *(record.player for record in records.records)
        self._names = list(each_once(everyone))
        text = (
            () if everyone else (Text("The box knows nobody yet. Name the seats before a game."),)
        )
        super().__init__(stage, Text("Players"), self._everyone, *text)

    def _everyone(self) -> list[Choice]:
        names = sorted(self._names, key=name_key)
        return [Choice(name, partial(self._open, name)) for name in names]

    def _open(self, name: str) -> None:
        stage = self.stage
        others = [other for other in self._names if other != name]
        others += (s.name for s in stage.settings.seating if not is_among(s.name, [name]))
        spell = NameEntry(
            stage, Text("A new name for {name}", name=name), others, partial(self._rename, name)
        )
        warning = Text("Their records go for good. Past games keep the name.")
        forget = partial(self._rename, name, None)
        remove = partial(
            confirm,
            stage,
            Text("Remove {name}?", name=name),
            warning,
            yes=Text("remove them"),
            act=forget,
        )
        choices = [
            Choice(Text("Rename"), partial(stage.open, spell)),
            Choice(Text("Remove"), remove),
        ]
        stage.open(Menu(stage, name, lambda: choices))

    def _rename(self, old: str, new: str | None) -> None:
        stage = self.stage
        self._names = [name for name in self._names if name != old] + ([new] if new else [])
        rename(stage, old, new)
        stage.emit(Renamed(old, new))
        stage.back_to(self)
