"""The menus that put a past game right. Each change is spelt out, and waits for a yes."""

from collections.abc import Callable, Iterable
from functools import partial

from referee.messages.queries import (
    CorrectGame,
    DeleteGame,
    Edit,
    FetchTape,
    GiveSeat,
    PastGame,
    RefusedError,
    UndoEdit,
    Unfinished,
)
from referee.messages.summary import LEFT, Tally
from referee.messages.views import Badge
from referee.rules.players import each_once, is_among
from referee.rules.ratatat.deck import HIGHEST_HAND
from referee.table.shared.names import NameEntry
from referee.table.shared.story.lists import name_now
from referee.table.shared.titles import TITLES
from referee.table.shell.history.corrections import new_score, new_winner
from referee.table.ui.confirm import confirm
from referee.table.ui.entry import NumberEntry
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.table.ui.store_request import look_up
from referee.text.wording import Text, joined


class PuttingRight:
    """The menus for one past game. `done` is given the game as it is after a change."""

    def __init__(self, stage: Stage, past: PastGame, done: Callable[[PastGame], None]) -> None:
        self._stage, self._past, self._done = stage, past, done
        self._id, self._summary = past.listing.id, past.summary

    def open(self) -> None:
        people = [tally for tally in self._summary.tallies if not tally.computer]
        seats = self._players(people, self._give_seat)
        choices = [
            Choice(
                Text("Give a seat to another player"),
                partial(self._menu, Text("Whose seat?"), seats),
            ),
            Choice(Text("Delete the game"), self._delete),
        ]
        if self._summary.finished and self._past.listing.game == "ratatat":
            choices.append(Choice(Text("Correct a score"), self._choose_round))
        elif self._summary.finished:
            stayed = [tally for tally in self._summary.tallies if tally.status != LEFT]
            winners = self._players(stayed, self._give_win)
            choices.append(
                Choice(Text("Say who won"), partial(self._menu, Text("Who won?"), winners))
            )
        if self._past.listing.edits:
            choices.append(Choice(Text("Undo the last change"), self._undo))
        self._menu(Text("Put game {number} right", number=self._id), choices)

    def bring_back(self) -> None:
        self._make(DeleteGame(self._id, deleted=False))

    def _undo(self) -> None:
        what = Text(
            "Game {number} goes back to what it was before it was last put right.", number=self._id
        )
        self._ask(UndoEdit(self._id), Text("Undo the last change?"), what, yes=Text("undo it"))

    def _delete(self) -> None:
        listing = self._past.listing
        self._ask(
            DeleteGame(self._id),
            Text("Delete this game?"),
            Text(
                "{game}: {result}.",
                game=joined(", ", [TITLES[listing.game], listing.when]),
                result=listing.headline,
            ),
            Text("It leaves the records. You can bring it back from History, Deleted games."),
            yes=Text("delete it"),
        )

    def _give_seat(self, tally: Tally) -> None:
        holder = self._past.players_now.get(tally.seat)
        name = holder or tally.name

        def chosen(player: str) -> None:
            text = [_seat_counts_for(name, player)]
            if self._past.seats_of(player):
                text.append(_seat_counts_for(player, holder))
            self._ask(
                GiveSeat(self._id, tally.seat, player),
                Text("Give the seat?"),
                *text,
                yes=Text("give it"),
            )

        stage, title = self._stage, Text("Who really played as {name}?", name=name)
        everyone = *stage.settings.players, *filter(None, self._past.players_now.values())
        others = (other for other in each_once(everyone) if not is_among(other, [holder or ""]))
        spell = Choice(
            Text("A new name"), lambda: stage.open(NameEntry(stage, title, (), chosen)), key="A"
        )
        self._menu(title, [*(Choice(other, partial(chosen, other)) for other in others), spell])

    def _give_win(self, tally: Tally) -> None:
        was = Text("It was: {result}.", result=self._summary.headline)
        self._correct(lambda tape: new_winner(self._past, tape, tally.seat), was)

    def _choose_round(self) -> None:
        tallies, choices = self._summary.tallies, []
        for number, row in enumerate(self._summary.rounds, 1):
            hands = self._players(
                (tally for tally in tallies if tally.seat in row.scores),
                partial(self._key_score, number),
                row.scores,
            )
            title = Text("Round {number}", number=number)
            scores = joined(" · ", (hand.value for hand in hands))
            choices.append(Choice(title, partial(self._menu, title, hands), scores))
        self._menu(Text("Which round?"), choices)

    def _key_score(self, number: int, tally: Tally) -> None:
        name, before = name_now(self._past, tally), self._summary.rounds[number - 1]

        def keyed(total: int) -> None:
            was = Text(
                "Round {number}: {name} holds {total}. The sheet had {before}.",
                number=number,
                name=name,
                total=total,
                before=before.scores[tally.seat],
            )
            self._correct(lambda tape: new_score(self._past, tape, number, tally.seat, total), was)

        title = Text("Round {number}", number=number)
        prompt = Text("What did {name}'s hand add up to?", name=name)
        self._stage.open(NumberEntry(self._stage, title, prompt, range(HIGHEST_HAND + 1), keyed))

    def _correct(self, work_out: Callable[[Unfinished], CorrectGame], change: Text) -> None:
        def fetched(tape: Unfinished) -> None:
            try:
                edit = work_out(tape)
            except RefusedError as refusal:
                self._menu(Text("History"), [], refusal.why)
            else:
                then = Text("The result will be: {result}.", result=edit.summary.headline)
                self._ask(edit, Text("Correct the game?"), change, then, yes=Text("correct it"))

        look_up(self._stage, FetchTape(self._id), fetched)

    def _ask(self, edit: Edit, title: Text, *text: Text, yes: Text) -> None:
        confirm(self._stage, title, *text, yes=yes, act=partial(self._make, edit))

    def _make(self, edit: Edit) -> None:
        look_up(self._stage, edit, self._done)

    def _players(
        self,
        tallies: Iterable[Tally],
        act: Callable[[Tally], None],
        scores: dict[int, int] | None = None,
    ) -> list[Choice]:
        return [
            Choice(
                name_now(self._past, tally),
                partial(act, tally),
                str(scores[tally.seat]) if scores else "",
                badge=Badge(tally.button, self._past.players_now.get(tally.seat) or tally.name),
            )
            for tally in tallies
        ]

    def _menu(self, title: Text, choices: list[Choice], *text: Text) -> None:
        self._stage.open(Menu(self._stage, title, lambda: choices, *text))


def _seat_counts_for(name: str, player: str | None) -> Text:
    if player is None:
        return Text("The seat that was {name}'s counts for nobody.", name=name)
    return Text("The seat that was {name}'s counts for {player}.", name=name, player=player)
