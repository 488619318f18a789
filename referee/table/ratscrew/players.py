"""Changing who is playing, in the middle of a game."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from referee.messages.settings import Sitter
from referee.rules.players import MOST_SEATS, is_among
from referee.rules.ratscrew import events
from referee.rules.ratscrew.position import Position
from referee.table.ratscrew.fixes import Fixes
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.shared.game_menu import choose_button, seat_before
from referee.table.shared.names import choose_name
from referee.table.shared.people import ask_handicap, remember_handicap, reseat
from referee.table.ui.confirm import confirm
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage


class _Seated(NamedTuple):
    """What the next game takes over from a player in this one."""

    sitter: Sitter
    handicap_ms: int


class PlayerChanges:
    """The menu of changes to the players. It keeps the seating in step, for a rematch."""

    def __init__(self, stage: Stage, live: LiveRatScrew, fixes: Fixes) -> None:
        self._stage, self._live, self._fixes = stage, live, fixes
        self._seated = _seated(Position.dealt(live.game.setup))
        self._rulings = 0

    def run(self) -> None:
        rulings = len(self._live.game.umpire.log.rulings)
        if rulings == self._rulings:
            return
        was, self._seated, self._rulings = self._seated, _seated(self._live.position), rulings
        if self._seated == was:
            return
        reseat(self._stage, (each.sitter for each in self._seated))
        for sitter, ms in (each for each in self._seated if each not in was):
            if ms != self._stage.settings.handicap_ms(sitter.name, sitter.button):
                remember_handicap(self._stage, sitter.name, ms)

    def open(self) -> None:
        position, fixes = self._live.position, self._fixes
        people = [seat for seat in position.present if not position[seat].computer]

        def for_someone(
            label: str, title: str, act: Callable[[int], None], seats: Iterable[int] = people
        ) -> Choice:
            return Choice(label, partial(fixes.choose_player, title, seats, act))

        choices = [
            Choice("Someone joins", self._join),
            for_someone("Someone leaves", "Who leaves?", self._leave, position.still_in),
            for_someone("Change a name", "Whose name?", self._rename),
            for_someone("Change a seat", "Who moves?", self._reseat),
            for_someone("Handicap", "Whose handicap?", self._handicap),
        ]
        self._stage.open(Menu(self._stage, "Players", lambda: choices))

    @property
    def _names(self) -> dict[int, str]:
        position = self._live.position
        return {position[seat].button: position[seat].name for seat in position.present}

    def _join(self) -> None:
        stage, position = self._stage, self._live.position

        def join(button: int, name: str) -> None:
            after = seat_before(button, {position[seat].button: seat for seat in position.present})
            handicap_ms = stage.settings.handicap_ms(name, button)
            self._fixes.tell(events.Join, name, after, button, handicap_ms)

        def at(button: int) -> None:
            choose_name(stage, "Who joins?", list(self._names.values()), partial(join, button))

        if len(position.players) < MOST_SEATS:
            choose_button(stage, "At which button?", self._names, at)
        else:
            stage.notify(f"A game has room for {MOST_SEATS} players")

    def _leave(self, seat: int) -> None:
        title = f"{self._live.position[seat].name} leaves?"
        leave = partial(self._fixes.tell, events.Leave, seat)
        why = "Their cards go under the pile, and they cannot win."
        if len(self._live.position.present) == 2:
            why = "That leaves one player, and so ends the game."
        confirm(self._stage, title, why, yes="they leave", act=leave)

    def _rename(self, seat: int) -> None:
        stage, player = self._stage, self._live.position[seat]

        def named(name: str) -> None:
            has_own = is_among(name, stage.settings.handicaps)
            handicap_ms = stage.settings.handicap_ms(name, player.button) if has_own else None
            self._fixes.tell(events.Rename, seat, name, handicap_ms)

        choose_name(stage, f"Instead of {player.name}", list(self._names.values()), named)

    def _reseat(self, seat: int) -> None:
        player = self._live.position[seat]
        title = f"Where does {player.name} sit?"
        moved = partial(self._fixes.tell, events.Reseat, seat)
        choose_button(self._stage, title, self._names, moved, mover=player.button)

    def _handicap(self, seat: int) -> None:
        name = self._live.position[seat].name
        ask_handicap(self._stage, name, partial(self._fixes.tell, events.Handicap, seat))


def _seated(position: Position) -> list[_Seated]:
    players = (position[seat] for seat in position.present)
    return [_Seated(Sitter(p.button, p.name, p.computer), p.handicap_us // 1000) for p in players]
