"""The menus of a game of Rat-a-Tat Cat."""

from collections.abc import Callable, Iterable
from functools import partial

from referee.rules._events import Event
from referee.rules._players import MOST_SEATS
from referee.rules.ratatat._entries import Caller, CloseSheet, JoinSheet, LeaveSheet, Void
from referee.table._help import open_help
from referee.table._menu import Choice, Menu
from referee.table._names import choose_name
from referee.table._stage import Scene
from referee.table.ratatat import _words as words
from referee.table.ratatat._live import LiveRatATat
from referee.table.ratatat._pages import Correcting, whole_sheet
from referee.table.set_up._menu import sound_choice


class Menus:
    """The menus that can be opened during a game of Rat-a-Tat Cat."""

    def __init__(self, scene: Scene, live: LiveRatATat, rematch: Callable[[], None]) -> None:
        self._scene, self._live, self._rematch = scene, live, rematch
        self._stage, self._game = live.stage, live.game

    def open(self) -> None:
        stage, game = self._stage, self._game
        choices = [
            Choice("Correct a score", self.correct),
            Choice("Score sheet and graph", lambda: stage.open(whole_sheet(self._live))),
            Choice("Help", lambda: open_help(stage, game.setup.rules)),
        ]
        if game.over:
            choices += [Choice("Rematch", self._rematch), Choice("Main menu", stage.home)]
        else:
            choices += [
                Choice("Someone joins", self._join),
                Choice("Someone leaves", self._leave),
                Choice("End the game", self._end),
            ]
        title = "Game over" if game.over else "Paused"
        stage.open(Menu(stage, title, lambda: [*choices, sound_choice(stage)]))

    def correct(self) -> None:
        game = self._game
        choices = []
        for number, row in enumerate(game.sheet.rows, 1):
            scores = (str(row.scores.get(seat, "–")) for seat in game.sheet.lineup.order)
            value = "void" if row.void else " · ".join(scores)
            choices.append(Choice(f"Round {number}", partial(self._closed_round, number), value))
        if not game.over:
            choices.append(Choice("This round", self._open_round))
        # While they fit on a page, a round's number is its key. After that, the latest come first.
        self._menu("Which round?", choices if len(choices) <= 9 else choices[::-1])

    def _open_round(self) -> None:
        entered, playing = self._game.rounds[-1], self._game.sheet.lineup.playing
        scores = {hand.seat: hand.points for hand in entered.hands if hand.seat in playing}
        number = len(self._game.rounds)
        caller = self._caller(number, playing, entered.caller)
        self._menu("This round", [*self._hands(number, scores), caller])

    def _closed_round(self, number: int) -> None:
        row = self._game.sheet.rows[number - 1]
        void = partial(self._tell, Void, number, not row.void)
        choices = [
            *self._hands(number, row.scores),
            self._caller(number, row.scores, row.caller),
            Choice("Count it again" if row.void else "Void the round", void),
        ]
        self._menu(f"Round {number}", choices)

    def _hands(self, number: int, scores: dict[int, int]) -> list[Choice]:
        def correct(seat: int) -> None:
            self._stage.open(Correcting(self._live, number, seat, self._scene))

        return [self._player(seat, correct, str(score)) for seat, score in scores.items()]

    def _caller(self, number: int, seats: Iterable[int], now: int | None) -> Choice:
        def called(seat: int | None) -> None:
            self._tell(Caller, seat, number)

        choices = [self._player(seat, called) for seat in seats]
        choices.append(Choice("Nobody", partial(called, None)))
        name = words.names(self._game, [now]) if now else "nobody"
        return Choice("Who called", partial(self._menu, "Who called?", choices), name)

    def _join(self) -> None:
        stage, game = self._stage, self._game
        lineup = game.sheet.lineup
        seated = {self._live.button(s): s for s in lineup.order if s not in lineup.left}

        def at(button: int) -> None:
            # Buttons are numbered clockwise, so the latecomer follows the nearest lower one.
            after = seated[max((other for other in seated if other < button), default=max(seated))]
            taken = [game.players[seat - 1].name for seat in seated.values()]
            choose_name(
                stage, "Who joins?", taken, lambda n: self._tell(JoinSheet, n, after, button)
            )

        if not game.has_room:
            self._menu("The table is full", [], "Six can play at once, and eight in one game.")
            return
        free = (button for button in range(1, MOST_SEATS + 1) if button not in seated)
        choices = [
            Choice(f"Button {b}", partial(at, b), stage.capabilities.slap_key(b), key=str(b))
            for b in free
        ]
        text = f"They play from round {len(game.rounds)}, and start on the highest total."
        self._menu("At which button?", choices, text)

    def _leave(self) -> None:
        playing = self._game.sheet.lineup.playing
        choices = [self._player(seat, partial(self._tell, LeaveSheet)) for seat in playing]
        self._menu("Who leaves?", choices, "They stay on the sheet, and cannot win.")

    def _end(self) -> None:
        now = Choice("Now: the lowest total wins", partial(self._tell, CloseSheet))
        choices = [now] if self._game.sheet.lineup.counted else []
        choices.append(Choice("Leave it unfinished", self._stage.home))
        self._menu("End the game", choices, "A round that lacks a score does not count.")

    def _player(self, seat: int, act: Callable[[int], object], value: str = "") -> Choice:
        who = words.badge(self._game, seat)
        return Choice(who.name, partial(act, seat), value, badge=who)

    def _menu(self, title: str, choices: list[Choice], *text: str) -> None:
        self._stage.open(Menu(self._stage, title, lambda: choices, *text))

    def _tell(self, kind: Callable[..., Event], *fields: object) -> None:
        self._live.tell(kind(self._live.us, *fields))
        self._stage.back_to(self._scene)
