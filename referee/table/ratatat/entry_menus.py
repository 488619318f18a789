"""The parts from which Rat-a-Tat Cat's menus are made."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from referee.rules.events import Event
from referee.rules.ratatat.entries import Entry
from referee.table.ratatat import words
from referee.table.ratatat.live import LiveRatATat
from referee.table.ui.confirm import confirm
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Scene
from referee.text.wording import Text, Wording


class EntryMenus:
    """Menus that end by making an entry on the sheet, and returning to the game's scene."""

    def __init__(self, scene: Scene, live: LiveRatATat) -> None:
        self.scene, self.live, self._stage = scene, live, live.stage

    def open(self, title: Wording, choices: Sequence[Choice], *text: Wording) -> None:
        self._stage.open(Menu(self._stage, title, lambda: choices, *text))

    def each_player(
        self, seats: Iterable[int], act: Callable[[int], object], scores: Mapping[int, int] = {}
    ) -> list[Choice]:
        """A choice for each seat, keyed by its button unless one who has left had the same."""
        badges = {seat: words.badge(self.live.game, seat) for seat in seats}
        by_button = len({badge.number for badge in badges.values()}) == len(badges)
        return [
            Choice(
                who.name,
                partial(act, seat),
                str(scores.get(seat, "")),
                badge=who,
                key=str(who.number) if by_button else None,
            )
            for seat, who in sorted(badges.items(), key=lambda item: item[1].number)
        ]

    def confirm(self, yes: Wording, entry: Entry, *text: Wording) -> None:
        """Ask before making an entry, which is dated when the table says yes."""

        def tell() -> None:
            self.live.tell(replace(entry, us=self.live.us))
            self._stage.back_to(self.scene)

        what = words.entry(entry, self.live.game.players, len(self.live.game.rounds))
        confirm(self._stage, Text("{entry}?", entry=what), *text, yes=yes, act=tell)

    def tell(self, kind: Callable[..., Event], *fields: object) -> None:
        self.live.tell(kind(self.live.us, *fields))
        self._stage.back_to(self.scene)
