"""Past games on the screen: the list, one game's standings, and its sheet."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Final

from referee.messages.keys import NO, YES
from referee.messages.queries import FetchTape, ListGames, Listing, PastGame, ShowGame, Unfinished
from referee.messages.views import Badge, Column, Hint, Item, MenuView, SheetView, View
from referee.table.ratatat.pages import SheetPages
from referee.table.ratatat.picture import closed_row
from referee.table.shared.story.awards import awards
from referee.table.shared.story.course import running_totals, stored_course
from referee.table.shared.story.lists import standings
from referee.table.shared.story.pages import open_awards
from referee.table.shared.story.picture import epilogue
from referee.table.shared.titles import TITLES
from referee.table.shell.history.carrying_on import carry_on
from referee.table.shell.history.putting_right import PuttingRight
from referee.table.ui.menu import Choice
from referee.table.ui.stage import Scene, Stage
from referee.table.ui.store_request import look_up
from referee.text.wording import Term, Text

_PAGE: Final = 5  # as many as fit one above another


def open_games(stage: Stage, skip: int = 0, *, deleted: bool = False) -> None:
    query = ListGames(skip, _PAGE + 1, deleted)  # one more shows whether there is another page
    look_up(stage, query, lambda games: stage.open(_Games(stage, query, games)))


class _Games(Scene):
    """The scene that lists past games, or deleted ones, a page at a time."""

    def __init__(self, stage: Stage, query: ListGames, games: tuple[Listing, ...]) -> None:
        super().__init__(stage)
        self._skip, self._deleted, self._more = query.skip, query.deleted, len(games) > _PAGE
        self._games = {str(key): game for key, game in enumerate(games[:_PAGE], 1)}

    def view(self) -> View:
        items = tuple(
            Item(
                key,
                Text("{game}: {result}", game=TITLES[game.game], result=game.headline),
                game.when or Text("Game {number}", number=game.id),
            )
            for key, game in self._games.items()
        )
        hints = []
        if items:
            hints.append(Hint(f"1-{len(items)}" if len(items) > 1 else "1", Text("look")))
        if self._more:
            hints.append(Hint(YES, Term("a page of past games", "earlier")))
        hints.append(
            Hint(NO, Term("a page of past games", "later") if self._skip else Text("back"))
        )
        title, none = Text("Past games"), Text("No game has been played yet.")
        if self._deleted:
            title, none = Text("Deleted games"), Text("No game has been deleted.")
        return View(MenuView(title, items, () if items else (none,)), tuple(hints))

    def key(self, key: str) -> None:
        stage = self.stage
        if key in self._games:
            query = ShowGame(self._games[key].id)
            look_up(stage, query, lambda past: stage.open(_Game(stage, past, self._list_again)))
        elif key == YES and self._more:
            open_games(stage, self._skip + _PAGE, deleted=self._deleted)
        elif key == NO:
            stage.back()

    def _list_again(self) -> None:
        self.stage.back()
        open_games(self.stage, self._skip, deleted=self._deleted)


class _Game(Scene):
    """The scene that shows one past game. On leaving, it calls `changed` if the game was."""

    def __init__(self, stage: Stage, past: PastGame, changed: Callable[[], None]) -> None:
        super().__init__(stage)
        self._past, self._listed, self._changed = past, past.listing, changed

    def view(self) -> View:
        scene = standings(self._past)
        if self._past.listing.deleted:
            scene = replace(scene, reason=Text("This game is deleted, and counts for nothing"))
        hints = (Hint(key, choice.label) for key, choice in self._choices().items())
        return View(scene, (*hints, Hint(NO, Text("back"))))

    def key(self, key: str) -> None:
        if choice := self._choices().get(key):
            choice.act()
        elif key in (YES, NO):
            self.stage.back()
            if self._past.listing != self._listed:
                self._changed()

    def _choices(self) -> dict[str, Choice]:
        stage, (listing, summary, _) = self.stage, self._past
        putting_right, choices = PuttingRight(stage, self._past, self._show), {}
        if not (summary.finished or listing.deleted):
            fetch = partial(look_up, stage, FetchTape(listing.id), partial(carry_on, stage))
            choices["A"] = Choice(Text("carry on"), fetch)
        elif summary.finished:
            choices["A"] = Choice(
                Text("awards"), partial(look_up, stage, FetchTape(listing.id), self._awards)
            )
        if summary.rounds:
            choices["B"] = Choice(
                Text("sheet"), lambda: stage.open(SheetPages(stage, self._sheet()))
            )
        if listing.deleted:
            choices["D"] = Choice(Text("bring it back"), putting_right.bring_back)
        else:
            choices["C"] = Choice(Text("put it right"), putting_right.open)
        return choices

    def _awards(self, tape: Unfinished) -> None:
        summary, course = self._past.summary, stored_course(self._past, tape)
        open_awards(self.stage, epilogue(summary, course, awards(summary, course)))

    def _show(self, past: PastGame) -> None:
        self._past = past
        self.stage.back_to(self)

    def _sheet(self) -> SheetView:
        summary = self._past.summary
        order = [tally.seat for tally in summary.tallies]
        columns = tuple(
            Column(
                Badge(tally.button, tally.name),
                running_totals(summary.rounds, tally.seat, tally.start or 0),
                tally.score or 0,
                tally.won,
                tally.status_words,
                bool(tally.status),
                tally.start or 0,
            )
            for tally in summary.tallies
        )
        rows = (closed_row(r, n, order) for n, r in enumerate(summary.rounds, 1))
        return SheetView(self._past.listing.when, columns, tuple(rows), summary.limit)
