"""The players' menu in a game of Rat-a-Tat Cat."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Final

from referee.messages.views import Badge
from referee.rules.players import is_among
from referee.rules.ratatat import entries
from referee.rules.ratatat.setup import MOST_PLAYERS
from referee.table.ratatat import words
from referee.table.ratatat.entry_menus import EntryMenus
from referee.table.shared.players_menu import PlayersMenu
from referee.table.ui.menu import Choice
from referee.text.wording import Text, Wording

_FULL: Final = Text("Six can play at once, and eight in one game.")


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
        return None if self._game.has_room or self._may_come_back() else _FULL

    def join_text(self) -> tuple[Wording, ...]:
        text = Text("They play from round {number}, and start on the highest total.")
        return (text.given(number=len(self._game.rounds)),)

    def join(self, name: str, after_seat: int, button: int) -> None:
        left = self._game.sheet.lineup.left
        if seat := next((s for s in left if is_among(name, [words.name(self._game, s)])), None):
            self._come_back(seat, button)
        elif self._game.has_room:
            self._menus.tell(entries.JoinSheet, name, after_seat, button)
        else:
            self.stage.refuse(_FULL)

    def more_choices(self) -> Sequence[Choice]:
        if not (seats := self._may_come_back()):
            return ()
        choices = self._menus.each_player(seats, self._ask_where)
        text = Text("They get the highest hand of each round that they missed.")
        who = partial(self._menus.open, Text("Who comes back?"), choices, text)
        return [Choice(Text("Someone comes back"), who)]

    def _may_come_back(self) -> tuple[int, ...]:
        lineup = self._game.sheet.lineup
        return lineup.left if len(lineup.playing) < MOST_PLAYERS else ()

    def _ask_where(self, seat: int) -> None:
        if self._live.button(seat) in self._live.seats:
            at = partial(self._come_back, seat)
            self._ask_button(Text("At which button?"), self._live.seats, at)
        else:
            self._menus.tell(entries.ComeBack, seat)

    def _come_back(self, seat: int, button: int) -> None:
        place = () if button == self._live.button(seat) else (self._seat_before(button), button)
        self._menus.tell(entries.ComeBack, seat, *place)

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
