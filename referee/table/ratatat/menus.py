"""The menus of a game of Rat-a-Tat Cat."""

from collections.abc import Callable, Collection
from dataclasses import astuple, replace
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
from referee.table.ui.setting_choices import option_choice
from referee.table.ui.stage import Scene
from referee.text.wording import Text


class Menus:
    """The menus that can be opened during a game of Rat-a-Tat Cat."""

    def __init__(
        self,
        scene: Scene,
        live: LiveRatATat,
        rematch: Callable[[], None],
        awards: Callable[[], None],
    ) -> None:
        self._scene, self._live, self._rematch = scene, live, rematch
        self._stage, self._game = live.stage, live.game
        self._menus, self._awards = EntryMenus(scene, live), awards

    def open(self) -> None:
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
            awards=self._awards,
            more=[one_more] if game.sheet.lineup.can_play_on else [],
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
            choices.append(Choice(Text("This round"), self.this_round))
        # While they fit on a page, a round's number is its key. After that, the latest come first.
        self._menus.open(Text("Which round?"), choices if len(choices) <= 9 else choices[::-1])

    def this_round(self) -> None:
        stage, game, number = self._stage, self._game, len(self._game.rounds)
        playing = game.sheet.lineup.playing

        def choices() -> list[Choice]:
            return [
                self._swap(number, playing, key="1"),
                self._caller(number, playing, game.rounds[-1].caller, key="2"),
                replace(option_choice(stage, "by_totals"), key="3"),
                Choice(Text("The game's menu"), self.open, key="4"),
            ]

        stage.open(Menu(stage, Text("This round"), choices))

    def _closed_round(self, number: int) -> None:
        row = self._game.sheet.rows[number - 1]
        label = Text("Count it again") if row.void else Text("Void the round")
        yes = Text("count it again") if row.void else Text("void the round")
        void = partial(self._menus.confirm, yes, entries.Void(0, number, not row.void))

        def correct(seat: int) -> None:
            self._stage.open(Correcting(self._live, number, seat, self._scene))

        choices = [
            *self._menus.each_player(row.scores, correct, row.scores),
            self._caller(number, row.scores, row.caller, key="A"),
            Choice(label, void, key="B"),
            self._swap(number, row.scores, key="C"),
        ]
        self._menus.open(Text("Round {number}", number=number), choices)

    def _swap(self, number: int, seats: Collection[int], key: str) -> Choice:
        menus = self._menus
        points = {hand.seat: hand.points for hand in self._game.rounds[number - 1].hands}

        def swap(one: int, other: int) -> None:
            menus.tell(entries.SwapHands, (one, other), number)

        def ask_other(one: int) -> None:
            title = Text("Swap {name}'s hand with whose?", name=words.name(self._game, one))
            others = (seat for seat in seats if seat != one)
            menus.open(title, menus.each_player(others, partial(swap, one), points))

        choices = menus.each_player(seats, ask_other, points)
        ask = partial(menus.open, Text("Whose hand is wrong?"), choices)
        return Choice(Text("Swap two hands"), ask, key=key)

    def _caller(self, number: int, seats: Collection[int], now: int | None, key: str) -> Choice:
        def called(seat: int | None) -> None:
            self._menus.tell(entries.Caller, seat, number)

        nobody = Choice(Text("Nobody"), partial(called, None), key="D")
        choices = [*self._menus.each_player(seats, called), nobody]
        name = words.name(self._game, now) if now and now in seats else Text("nobody")
        ask = partial(self._menus.open, Text("Who called?"), choices)
        return Choice(Text("Who called"), ask, name, key=key)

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
        why = Text("The round in play does not count.")
        now = partial(self._menus.confirm, Text("end it"), entries.CloseSheet(0), why)
        choices = [Choice(Text("Leave it unfinished"), self._stage.home, key="4")]
        if self._game.sheet.lineup.counted:
            choices.insert(0, Choice(Text("Now: the lowest total wins"), now, key="2"))
        self._menus.open(Text("End the game"), choices)
