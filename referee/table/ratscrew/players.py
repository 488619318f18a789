"""Changing who is playing, in the middle of a game."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from referee.messages.settings import Sitter
from referee.messages.views import Badge
from referee.rules.players import MOST_SEATS, is_among
from referee.rules.ratscrew import events
from referee.rules.ratscrew.position import Position
from referee.table.ratscrew.fixes import Fixes
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.shared.head_start import ask_head_start
from referee.table.shared.people import remember_handicap, reseat
from referee.table.shared.players_menu import PlayersMenu
from referee.table.ui.confirm import confirm
from referee.table.ui.menu import Choice
from referee.table.ui.stage import Stage
from referee.text.wording import Text, Wording


class _Seated(NamedTuple):
    """What the next game takes over from a player in this one."""

    sitter: Sitter
    handicap_ms: int


class PlayerChanges:
    """Keeps the remembered seating in step with the game, for a rematch."""

    def __init__(self, stage: Stage, live: LiveRatScrew, fixes: Fixes) -> None:
        self._stage, self._live = stage, live
        self.open = RatScrewPlayers(stage, live, fixes).open
        self._seated = _seated(Position.dealt(live.game.setup))

    def keep_the_seating(self) -> None:
        was, self._seated = self._seated, _seated(self._live.position)
        if self._seated == was:
            return
        reseat(self._stage, (each.sitter for each in self._seated))
        for sitter, ms in (each for each in self._seated if each not in was):
            if ms != self._stage.settings.handicap_ms(sitter.name, sitter.button):
                remember_handicap(self._stage, sitter.name, ms)


class RatScrewPlayers(PlayersMenu):
    """Rat Screw's side of the players' menu."""

    def __init__(self, stage: Stage, live: LiveRatScrew, fixes: Fixes) -> None:
        super().__init__(stage)
        self._live, self._fixes = live, fixes

    def seated(self) -> dict[int, Badge]:
        position = self._live.position
        return {s: Badge(position[s].button, position[s].name) for s in position.present}

    def people(self) -> list[int]:
        position = self._live.position
        return [seat for seat in position.present if not position[seat].computer]

    def may_leave(self) -> Iterable[int]:
        return self._live.position.still_in

    def full(self) -> Text | None:
        if len(self._live.position.players) < MOST_SEATS:
            return None
        return Text("A game has room for {number} players", number=MOST_SEATS)

    def choose(self, title: Wording, seats: Iterable[int], act: Callable[[int], object]) -> None:
        self._fixes.choose_player(title, seats, act)

    def more_choices(self) -> list[Choice]:
        whose = partial(self.choose, Text("Whose head start?"), self.people(), self._handicap)
        return [Choice(Text("Head start"), whose)]

    def join(self, name: str, after_seat: int, button: int) -> None:
        handicap_ms = self.stage.settings.handicap_ms(name, button)
        self._fixes.tell(events.Join, name, after_seat, button, handicap_ms)

    def leave(self, seat: int) -> None:
        title = Text("{name} leaves?", name=self._live.position[seat].name)
        leave = partial(self._fixes.tell, events.Leave, seat)
        why = Text("Their cards go under the pile, and they cannot win.")
        if len(self._live.position.present) == 2:
            why = Text("That leaves one player, and so ends the game.")
        confirm(self.stage, title, why, yes=Text("they leave"), act=leave)

    def rename(self, seat: int, name: str) -> None:
        settings, button = self.stage.settings, self._live.position[seat].button
        has_own = is_among(name, settings.handicaps)
        handicap_ms = settings.handicap_ms(name, button) if has_own else None
        self._fixes.tell(events.Rename, seat, name, handicap_ms)

    def move(self, seat: int, button: int) -> None:
        self._fixes.tell(events.Reseat, seat, button)

    def _handicap(self, seat: int) -> None:
        player, done = self._live.position[seat], partial(self._fixes.tell, events.Handicap, seat)
        ask_head_start(self.stage, player.name, player.handicap_us // 1000, done)


def _seated(position: Position) -> list[_Seated]:
    players = (position[seat] for seat in position.present)
    return [_Seated(Sitter(p.button, p.name, p.computer), p.handicap_us // 1000) for p in players]
