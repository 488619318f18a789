"""The players' menu in a game of Rat-a-Tat Cat."""

from collections.abc import Callable, Collection, Iterable, Mapping

from referee.messages.views import Badge
from referee.rules.ratatat import entries
from referee.table.ratatat import words
from referee.table.ratatat.entry_menus import EntryMenus
from referee.table.shared.players_menu import PlayersMenu
from referee.text.wording import Text, Wording


class SheetPlayersMenu(PlayersMenu):
    """The players' menu, whose changes are entries on the score sheet."""

    def __init__(self, menus: EntryMenus) -> None:
        super().__init__(menus.live.stage)
        self._menus, self._live, self._game = menus, menus.live, menus.live.game

    def seated(self) -> Mapping[int, Badge]:
        return {seat: words.badge(self._game, seat) for seat in self._live.seats.values()}

    def choose(self, title: Wording, seats: Iterable[int], act: Callable[[int], object]) -> None:
        self._menus.open(title, self._menus.each_player(seats, act))

    def full(self) -> Wording | None:
        return None if self._game.has_room else Text("Six can play at once, and eight in one game.")

    def join_text(self) -> tuple[Wording, ...]:
        text = Text("They play from round {number}, and start on the highest total.")
        return (text.given(number=len(self._game.rounds)),)

    def join(self, name: str, after_seat: int, button: int) -> None:
        self._menus.tell(entries.JoinSheet, name, after_seat, button)

    def may_leave(self) -> Iterable[int]:
        return self._game.sheet.lineup.playing

    def leave(self, seat: int) -> None:
        why = Text("They stay on the sheet, and cannot win.")
        self._menus.confirm(Text("they leave"), entries.LeaveSheet(0, seat), why)

    def names_taken(self, seat: int) -> Collection[str]:
        return [player.name for other, player in enumerate(self._game.players, 1) if other != seat]

    def rename(self, seat: int, name: str) -> None:
        self._menus.tell(entries.NameOnSheet, seat, name)

    def move(self, seat: int, button: int) -> None:
        buttons = [player.button for player in self._game.players]
        if other := self._live.seats.get(button):
            buttons[other - 1] = buttons[seat - 1]
        buttons[seat - 1] = button
        self._menus.tell(entries.ButtonsOnSheet, tuple(buttons))
