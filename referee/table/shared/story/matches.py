"""Choosing a match before play, and finding one that is not yet decided."""

from functools import partial
from typing import Final, cast

from referee.messages.inputs import FromStore, Input
from referee.messages.outputs import StoreQuery
from referee.messages.queries import Found, LatestMatch
from referee.messages.story import Match
from referee.table.shared.story.picture import match_line
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.text.wording import Text, Wording

_LENGTHS: Final = {1: Text("Single games")} | {
    games: Text("A new match: best of {games}", games=games) for games in (3, 5)
}


class MatchMaker:
    """The part of a seating scene that says which match the next game belongs to."""

    def __init__(self, stage: Stage, game: str) -> None:
        self._stage, self._game = stage, game
        self._asked = stage.to_save, stage.matches.get(game)
        if stage.settings.best_of > 1 and stage.saved is not None:
            stage.emit(StoreQuery(LatestMatch(game)))

    def hear(self, heard: Input) -> None:
        """Take the store's word, which follows corrections, unless the table knows better."""
        stage, known = self._stage, self._stage.matches.get(self._game)
        match heard:
            case FromStore(_, Found(LatestMatch(self._game), stored)):
                just_chosen = known is not None and not known.winners
                if (stage.saved, known) == self._asked and not just_chosen:
                    stage.matches[self._game] = cast(Match | None, stored)

    @property
    def match(self) -> Match:
        """The match that those who are seated would play on, or else begin."""
        settings, latest = self._stage.settings, self._stage.matches.get(self._game)
        if latest and latest.goes_on(settings.best_of, (s.name for s in settings.seating)):
            return latest
        return Match(settings.best_of)

    @property
    def line(self) -> Wording:
        return match_line(self.match) if self.match.best_of > 1 else ""

    def open(self) -> None:
        stage = self._stage

        def choose(best_of: int) -> None:
            stage.remember(best_of=best_of)
            stage.matches[self._game] = Match(best_of)
            stage.back()

        choices = [Choice(label, partial(choose, n), key=str(n)) for n, label in _LENGTHS.items()]
        stage.open(Menu(stage, Text("Play a match?"), lambda: choices, *filter(None, [self.line])))
