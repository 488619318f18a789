"""Past games on the screen: the list, one game's standings, and its sheet."""

from functools import partial
from typing import Final

from referee.messages._keys import NO, YES
from referee.messages._queries import FetchTape, ListGames, Listing, PastGame, ShowGame
from referee.messages._views import Badge, Column, Hint, Item, MenuView, SheetView, View
from referee.table._stage import Scene, Stage
from referee.table.ratatat._pages import SheetPages
from referee.table.ratatat._picture import closed_row, running_totals
from referee.table.records._carrying_on import carry_on
from referee.table.records._lists import TITLES, standings
from referee.table.records._looking import look_up

_PAGE: Final = 5  # as many as fit one above another


def open_games(stage: Stage, skip: int = 0) -> None:
    query = ListGames(skip, _PAGE + 1)  # one more shows whether there is another page
    look_up(stage, query, lambda games: stage.open(_Games(stage, skip, games)))


class _Games(Scene):
    """The scene that lists past games, a page at a time."""

    def __init__(self, stage: Stage, skip: int, games: tuple[Listing, ...]) -> None:
        super().__init__(stage)
        self._skip, self._more = skip, len(games) > _PAGE
        self._games = {str(key): game for key, game in enumerate(games[:_PAGE], 1)}

    def view(self) -> View:
        items = tuple(
            Item(key, f"{TITLES[game.game]}: {game.headline}", game.when)
            for key, game in self._games.items()
        )
        hints = [
            *[Hint(f"1-{len(items)}" if len(items) > 1 else "1", "look")] * bool(items),
            *[Hint(YES, "earlier")] * self._more,
            Hint(NO, "later" if self._skip else "back"),
        ]
        text = () if items else ("No game has been played yet.",)
        return View(MenuView("Past games", items, text), tuple(hints))

    def key(self, key: str) -> None:
        stage = self.stage
        if key in self._games:
            look_up(stage, ShowGame(self._games[key].id), lambda g: stage.open(_Game(stage, g)))
        elif key == YES and self._more:
            open_games(stage, self._skip + _PAGE)
        elif key == NO:
            stage.back()


class _Game(Scene):
    """The scene that shows one past game."""

    def __init__(self, stage: Stage, past: PastGame) -> None:
        super().__init__(stage)
        self._past, self._summary = past, past.summary

    def view(self) -> View:
        hints = [
            *[Hint("A", "carry on")] * (not self._summary.finished),
            *[Hint("B", "sheet")] * bool(self._summary.rounds),
            Hint(NO, "back"),
        ]
        return View(standings(self._past), tuple(hints))

    def key(self, key: str) -> None:
        stage = self.stage
        if key == "A" and not self._summary.finished:
            look_up(stage, FetchTape(self._past.listing.id), partial(carry_on, stage))
        elif key == "B" and self._summary.rounds:
            stage.open(SheetPages(stage, self._sheet()))
        elif key in (YES, NO):
            stage.back()

    def _sheet(self) -> SheetView:
        summary = self._summary
        order = [tally.seat for tally in summary.tallies]
        columns = tuple(
            Column(
                Badge(tally.button, tally.name),
                running_totals(summary.rounds, tally.seat, tally.start or 0),
                tally.score or 0,
                tally.won,
                tally.status,
                bool(tally.status),
            )
            for tally in summary.tallies
        )
        rows = (closed_row(r, n, order) for n, r in enumerate(summary.rounds, 1))
        return SheetView(self._past.listing.when, columns, tuple(rows), summary.limit)
