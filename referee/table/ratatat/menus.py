"""The menus of a game of Rat-a-Tat Cat."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import astuple, replace
from functools import partial

from referee.rules.events import Event
from referee.rules.ratatat import entries
from referee.rules.ratatat.setup import RatATatRules
from referee.table.ratatat import words
from referee.table.ratatat.help import ratatat_help
from referee.table.ratatat.house_rules import rule_choices
from referee.table.ratatat.live import LiveRatATat
from referee.table.ratatat.pages import Correcting, whole_sheet
from referee.table.shared.game_menu import choose_button, open_game_menu, seat_before
from referee.table.shared.names import choose_name
from referee.table.ui.confirm import confirm
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Scene
from referee.text.wording import Text, Wording


class Menus:
    """The menus that can be opened during a game of Rat-a-Tat Cat."""

    def __init__(self, scene: Scene, live: LiveRatATat, rematch: Callable[[], None]) -> None:
        self._scene, self._live, self._rematch = scene, live, rematch
        self._stage, self._game = live.stage, live.game

    def open(self, *more: Choice, awards: Callable[[], None]) -> None:
        stage, game = self._stage, self._game
        one_more = Choice(Text("One more round"), partial(self._tell, entries.OneMoreRound))
        open_game_menu(
            stage,
            over=game.over,
            put_right=self.correct,
            players=self._players,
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
        self._menu(Text("Which round?"), choices if len(choices) <= 9 else choices[::-1])

    def key_again(self, number: int) -> None:
        seats = [hand.seat for hand in self._game.rounds[number - 1].hands if hand.cards]
        self._stage.open(Correcting(self._live, number, seats, self._scene))

    def _open_round(self) -> None:
        entered, playing = self._game.rounds[-1], self._game.sheet.lineup.playing
        scores = {hand.seat: hand.points for hand in entered.hands if hand.seat in playing}
        number = len(self._game.rounds)
        caller = self._caller(number, playing, entered.caller)
        self._menu(Text("This round"), [*self._hands(number, scores), caller])

    def _closed_round(self, number: int) -> None:
        row = self._game.sheet.rows[number - 1]
        label = Text("Count it again") if row.void else Text("Void the round")
        yes = Text("count it again") if row.void else Text("void the round")
        void = partial(self._confirm, yes, entries.Void(0, number, not row.void))
        choices = [
            *self._hands(number, row.scores),
            self._caller(number, row.scores, row.caller),
            Choice(label, void, key="B"),
        ]
        if sum(bool(hand.cards) for hand in self._game.rounds[number - 1].hands) > 1:
            choices.append(
                Choice(Text("Key the cards again"), partial(self.key_again, number), key="C")
            )
        self._menu(Text("Round {number}", number=number), choices)

    def _hands(self, number: int, scores: Mapping[int, int]) -> list[Choice]:
        def correct(seat: int) -> None:
            self._stage.open(Correcting(self._live, number, [seat], self._scene))

        return self._each(scores, correct, scores)

    def _caller(self, number: int, seats: Iterable[int], now: int | None) -> Choice:
        def called(seat: int | None) -> None:
            self._tell(entries.Caller, seat, number)

        choices = [
            *self._each(seats, called),
            Choice(Text("Nobody"), partial(called, None), key="D"),
        ]
        name = words.names(self._game, [now]) if now else Text("nobody")
        return Choice(
            Text("Who called"), partial(self._menu, Text("Who called?"), choices), name, key="A"
        )

    # Players

    def _players(self) -> None:
        def pick(title: Wording, act: Callable[[int], object]) -> Callable[[], None]:
            return partial(self._menu, title, self._each(self._live.seats.values(), act))

        choices = [
            Choice(Text("Someone joins"), self._join),
            Choice(Text("Someone leaves"), self._leave),
            Choice(Text("Change a name"), pick(Text("Whose name?"), self._rename)),
            Choice(Text("Change a seat"), pick(Text("Who moves?"), self._move)),
        ]
        self._menu(Text("Players"), choices)

    def _names(self) -> dict[int, str]:
        return {b: words.name(self._game, seat) for b, seat in self._live.seats.items()}

    def _join(self) -> None:
        def at(button: int) -> None:
            def named(name: str) -> None:
                self._tell(entries.JoinSheet, name, seat_before(button, self._live.seats), button)

            choose_name(self._stage, Text("Who joins?"), self._names().values(), named)

        if self._game.has_room:
            text = Text(
                "They play from round {number}, and start on the highest total.",
                number=len(self._game.rounds),
            )
            choose_button(self._stage, Text("At which button?"), self._names(), at, text)
        else:
            self._menu(
                Text("The table is full"), [], Text("Six can play at once, and eight in one game.")
            )

    def _leave(self) -> None:
        def leave(seat: int) -> None:
            why = Text("They stay on the sheet, and cannot win.")
            self._confirm(Text("they leave"), entries.LeaveSheet(0, seat), why)

        self._menu(Text("Who leaves?"), self._each(self._game.sheet.lineup.playing, leave))

    def _rename(self, seat: int) -> None:
        others = [p.name for other, p in enumerate(self._game.players, 1) if other != seat]
        title = Text("A name for {name}", name=words.name(self._game, seat))
        choose_name(self._stage, title, others, partial(self._tell, entries.NameOnSheet, seat))

    def _move(self, seat: int) -> None:
        def to(button: int) -> None:
            buttons = [player.button for player in self._game.players]
            if other := self._live.seats.get(button):
                buttons[other - 1] = buttons[seat - 1]
            buttons[seat - 1] = button
            self._tell(entries.ButtonsOnSheet, tuple(buttons))

        title = Text("Where does {name} sit?", name=words.name(self._game, seat))
        own = self._game.players[seat - 1].button
        choose_button(self._stage, title, self._names(), to, mover=own)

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
        now = partial(self._confirm, Text("end it"), entries.CloseSheet(0), why)
        choices = [Choice(Text("Leave it unfinished"), self._stage.home, key="4")]
        if self._game.sheet.lineup.counted:
            choices.insert(0, Choice(Text("Now: the lowest total wins"), now, key="2"))
        self._menu(Text("End the game"), choices)

    def _each(
        self, seats: Iterable[int], act: Callable[[int], object], scores: Mapping[int, int] = {}
    ) -> list[Choice]:
        """A choice for each seat, keyed by its button unless one who has left had the same."""
        badges = {seat: words.badge(self._game, seat) for seat in seats}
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

    def _menu(self, title: Wording, choices: list[Choice], *text: Wording) -> None:
        self._stage.open(Menu(self._stage, title, lambda: choices, *text))

    def _confirm(self, yes: Wording, entry: entries.Entry, *text: Wording) -> None:
        def tell() -> None:
            self._live.tell(replace(entry, us=self._live.us))
            self._stage.back_to(self._scene)

        what = words.entry(entry, self._game.players, len(self._game.rounds))
        confirm(self._stage, Text("{entry}?", entry=what), *text, yes=yes, act=tell)

    def _tell(self, kind: Callable[..., Event], *fields: object) -> None:
        self._live.tell(kind(self._live.us, *fields))
        self._stage.back_to(self._scene)
