"""The menus of a game of Rat-a-Tat Cat."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import astuple
from functools import partial

from referee.rules.ratatat import entries
from referee.rules.ratatat.setup import RatATatRules
from referee.table.ratatat import words
from referee.table.ratatat.entry_menus import EntryMenus
from referee.table.ratatat.help import ratatat_help
from referee.table.ratatat.house_rules import rule_choices
from referee.table.ratatat.live import LiveRatATat
from referee.table.ratatat.pages import Correcting, whole_sheet
from referee.table.ratatat.players import SheetPlayersMenu
from referee.table.shared.game_menu import open_game_menu
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Scene
from referee.text.wording import Text


class Menus:
    """The menus that can be opened during a game of Rat-a-Tat Cat."""

    def __init__(self, scene: Scene, live: LiveRatATat, rematch: Callable[[], None]) -> None:
        self._scene, self._live, self._rematch = scene, live, rematch
        self._stage, self._game = live.stage, live.game
        self._menus = EntryMenus(scene, live)

    def open(self, *more: Choice, awards: Callable[[], None]) -> None:
        stage, game = self._stage, self._game
        one_more = Choice(Text("One more round"), partial(self._menus.tell, entries.OneMoreRound))
        open_game_menu(
            stage,
            over=game.over,
            put_right=self.correct,
            players=SheetPlayersMenu(self._menus).open,
            house_rules=self._house_rules,
            look_back=Choice(Text("Score sheet"), lambda: stage.open(whole_sheet(self._live))),
            how_to_play=ratatat_help(game.rules),
            end=self._end,
            rematch=self._rematch,
            awards=awards,
            more=[one_more, *more] if game.sheet.lineup.can_play_on else more,
        )

    # Putting things right

    def correct(self) -> None:
        game = self._game
        choices = []
        for number, row in enumerate(game.sheet.rows, 1):
            scores = (str(row.scores.get(seat, "–")) for seat in game.sheet.lineup.order)
            value = Text("void") if row.void else " · ".join(scores)
            choices.append(
                Choice(
                    Text("Round {number}", number=number),
                    partial(self._closed_round, number),
                    value,
                )
            )
        if not game.over:
            choices.append(Choice(Text("This round"), self._open_round))
        # While they fit on a page, a round's number is its key. After that, the latest come first.
        self._menus.open(Text("Which round?"), choices if len(choices) <= 9 else choices[::-1])

    def key_again(self, number: int) -> None:
        seats = [hand.seat for hand in self._game.rounds[number - 1].hands if hand.cards]
        self._stage.open(Correcting(self._live, number, seats, self._scene))

    def _open_round(self) -> None:
        entered, playing = self._game.rounds[-1], self._game.sheet.lineup.playing
        scores = {hand.seat: hand.points for hand in entered.hands if hand.seat in playing}
        number = len(self._game.rounds)
        caller = self._caller(number, playing, entered.caller)
        self._menus.open(Text("This round"), [*self._hands(number, scores), caller])

    def _closed_round(self, number: int) -> None:
        row = self._game.sheet.rows[number - 1]
        label = Text("Count it again") if row.void else Text("Void the round")
        yes = Text("count it again") if row.void else Text("void the round")
        void = partial(self._menus.confirm, yes, entries.Void(0, number, not row.void))
        choices = [
            *self._hands(number, row.scores),
            self._caller(number, row.scores, row.caller),
            Choice(label, void, key="B"),
        ]
        if sum(bool(hand.cards) for hand in self._game.rounds[number - 1].hands) > 1:
            choices.append(
                Choice(Text("Key the cards again"), partial(self.key_again, number), key="C")
            )
        self._menus.open(Text("Round {number}", number=number), choices)

    def _hands(self, number: int, scores: Mapping[int, int]) -> list[Choice]:
        def correct(seat: int) -> None:
            self._stage.open(Correcting(self._live, number, [seat], self._scene))

        return self._menus.each_player(scores, correct, scores)

    def _caller(self, number: int, seats: Iterable[int], now: int | None) -> Choice:
        def called(seat: int | None) -> None:
            self._menus.tell(entries.Caller, seat, number)

        choices = [
            *self._menus.each_player(seats, called),
            Choice(Text("Nobody"), partial(called, None), key="D"),
        ]
        name = words.names(self._game, [now]) if now else Text("nobody")
        return Choice(
            Text("Who called"),
            partial(self._menus.open, Text("Who called?"), choices),
            name,
            key="A",
        )

    # Rules, and the end

    def _house_rules(self) -> None:
        stage, game = self._stage, self._game

        def agree(rules: RatATatRules) -> None:
            stage.remember(ratatat=rules)
            self._live.tell(entries.RulesOnSheet(self._live.us, *astuple(rules)))

        text = Text(
            "A change counts from round {number}, which is being played.", number=len(game.rounds)
        )
        stage.open(
            Menu(stage, Text("House rules"), lambda: rule_choices(stage, game.rules, agree), text)
        )

    def _end(self) -> None:
        why = Text("A round that lacks a score does not count.")
        now = partial(self._menus.confirm, Text("end it"), entries.CloseSheet(0), why)
        choices = [Choice(Text("Leave it unfinished"), self._stage.home, key="4")]
        if self._game.sheet.lineup.counted:
            choices.insert(0, Choice(Text("Now: the lowest total wins"), now, key="2"))
        self._menus.open(Text("End the game"), choices)
