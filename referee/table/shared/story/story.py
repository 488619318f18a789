"""The story of the game in play: records as they fall, and at the end its awards and its match."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final, cast

from referee.messages.inputs import FromStore, Input
from referee.messages.outputs import LogLine, StoreQuery
from referee.messages.queries import FetchBests, Found
from referee.messages.speech import Phrase, Say, in_a_breath, named
from referee.messages.story import Bests, Match
from referee.messages.summary import LEFT, Summary
from referee.messages.views import Badge, Epilogue
from referee.table.shared.live import LiveGame
from referee.table.shared.story.awards import Award, awards
from referee.table.shared.story.course import Course
from referee.table.shared.story.new_records import NewRecord, new_records
from referee.table.shared.story.pages import open_awards
from referee.table.shared.story.picture import epilogue, match_view
from referee.text.language import english
from referee.text.wording import Text, Wording

_RECORD_US: Final = 6_000_000  # how long a new record is news


class Story:
    """One game's new records, awards and match. It follows the game's summaries."""

    def __init__(self, game: str, live: LiveGame, course: Callable[[Summary], Course]) -> None:
        self._game, self._live, self._stage, self._course = game, live, live.stage, course
        self._read = self._stage.summary
        self._bests: Bests = {}
        self._records: list[NewRecord] = []
        self._news: NewRecord | None = None
        self._news_shows = live.timers.add()
        self._told: tuple[Summary, Epilogue] | None = None
        self._earlier = self._earlier_games()
        self._keep_the_match(self._read)
        if self._stage.saved is not None:
            self._stage.emit(StoreQuery(FetchBests()))

    def hear(self, heard: Input) -> None:
        match heard:
            case FromStore(_, Found(FetchBests(), bests)):
                self._bests = cast(Bests, bests)

    def run(self) -> None:
        """Follow the latest summary, if it is new."""
        before, summary = self._read, self._stage.summary
        if summary is before:
            return
        self._read = summary
        self._announce_records(summary)
        match = self._keep_the_match(summary)
        if summary.finished and _winners(summary) != _winners(before):
            self._announce_the_end(summary, match)

    @property
    def news(self) -> NewRecord | None:
        """The record that has just fallen."""
        return self._news if self._news_shows.running else None

    def epilogue(self, summary: Summary) -> Epilogue:
        """What the winner's screen adds to the standings."""
        if self._told is None or self._told[0] is not summary:
            course = self._course(summary)
            told = epilogue(summary, course, map(self._marked, awards(summary, course)))
            if match := self._match(summary):
                told = replace(told, match=match_view(match, self._badges(summary)))
            self._told = summary, told
        return self._told[1]

    def open_awards(self) -> None:
        open_awards(self._stage, self.epilogue(self._stage.summary))

    # Records

    def _announce_records(self, summary: Summary) -> None:
        before = {(new.feat, new.tally.seat): new.value for new in self._records}
        self._records = new_records(self._bests, summary, self._names(summary))
        fallen = [
            new
            for new in self._records
            if (held := before.get((new.feat, new.tally.seat))) is None or new.beats(held)
        ]
        if fallen:
            self._news = fallen[0]
            self._news_shows.start(_RECORD_US)
        elif self.news and self.news.value not in (new.value for new in self._records):
            self._news = None  # it has been undone
        for new in fallen:
            self._stage.emit(LogLine(f"{english(new.headline)} {english(new.detail)}"))
            what = Phrase.PERSONAL_BEST if new.personal else Phrase.NEW_RECORD
            self._say(
                what(), Phrase[new.feat.name](name=named(Badge(new.tally.button, new.tally.name)))
            )

    def _marked(self, award: Award) -> Award:
        held = [(new.feat, new.tally.seat) for new in self._records if not new.personal]
        if (award.feat, award.seat) not in held:
            return award
        return award._replace(figure=Text("{figure}, a record", figure=award.figure))

    # The match

    def _earlier_games(self) -> tuple[tuple[str, ...], ...]:
        count, match = self._live.setup.match_game - 1, self._stage.matches.get(self._game)
        known = match.winners[:count] if match else ()
        return known + ((),) * (count - len(known))

    def _match(self, summary: Summary) -> Match | None:
        if (best_of := self._live.setup.best_of) == 1:
            return None
        names = self._names(summary)
        players = tuple(badge.name for badge in self._badges(summary))
        winners = tuple(names[seat] for seat in _winners(summary))
        return Match(best_of, players, (*self._earlier, winners))

    def _keep_the_match(self, summary: Summary) -> Match | None:
        match = self._stage.matches[self._game] = self._match(summary)
        return match

    def _announce_the_end(self, summary: Summary, match: Match | None) -> None:
        if match:
            leader = next(b for b in self._badges(summary) if b.name == match.leaders[0])
            if match.winner:
                self._stage.emit(LogLine(f"{match.winner} wins the match"))
                self._say(Phrase.WINS_THE_MATCH(name=named(leader)))
            elif len(match.leaders) == 1:
                self._say(Phrase.LEADS_THE_MATCH(name=named(leader)))
            else:
                self._say(Phrase.MATCH_IS_LEVEL())
        given = awards(summary, self._course(summary))
        for tally in summary.tallies:
            if first := next((award for award in given if award.seat == tally.seat), None):
                self._say(Phrase[first.feat.name](name=named(Badge(tally.button, tally.name))))

    def _names(self, summary: Summary) -> dict[int, str]:
        """Each seat's name now. The game does not know of a rename since it was stored."""
        seated = {sitter.button: sitter.name for sitter in self._stage.settings.seating}
        return {
            t.seat: t.name if t.status == LEFT else seated.get(t.button, t.name)
            for t in summary.tallies
        }

    def _badges(self, summary: Summary) -> list[Badge]:
        names = self._names(summary)
        return [Badge(t.button, names[t.seat]) for t in summary.tallies if t.status != LEFT]

    def _say(self, *sentences: Wording) -> None:
        self._stage.emit(Say(in_a_breath(*sentences), waits=True))


def _winners(summary: Summary) -> list[int]:
    return [tally.seat for tally in summary.tallies if tally.won]
