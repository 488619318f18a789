"""A game of Rat Screw as it happens: its clock, its buttons and its tape."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from referee.messages.inputs import SlapEdge
from referee.rules.events import Event, Tick
from referee.rules.ratscrew.events import Down, Edge, NameTheFirst, Pause, Slap, Up
from referee.rules.ratscrew.position import Position
from referee.rules.ratscrew.question import Silence
from referee.rules.ratscrew.race import Race, race_among
from referee.rules.ratscrew.rulings import Ruling
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.rules.ratscrew.timeline import replayed
from referee.table.shared.live import LiveGame
from referee.table.ui.stage import Scene
from referee.timing.in_order import earliest
from referee.timing.switch import CLOSED_US


class News(NamedTuple):
    """What has happened in a game since its last news."""

    ruled: Mapping[int, Ruling]  # by their places in the log, where a win may yet gain its losers
    card_played: bool

    @property
    def rulings(self) -> list[Ruling]:
        return list(self.ruled.values())


class LiveRatScrew(LiveGame):
    """A game of Rat Screw in play: it tapes events and button edges, and runs the rules on them.

    Whenever the game has moved on, `follow` is given the news, which has each ruling once.
    """

    def __init__(
        self,
        scene: Scene,
        setup: RatScrewSetup,
        past: Sequence[Event] | None,
        follow: Callable[[News], None],
    ) -> None:
        self._timeline = replayed(setup, past or ())
        self.game = self._timeline.game
        super().__init__(scene, setup, past)
        self._follow = follow
        self._next_deadline = self.timer(self.tell)
        self._news_due = self.timers.add(self._hand_out_news)
        self.game.umpire.log.take_new()  # the past is not news
        self._cards_played = self.position.cards_played
        self._progress, self._busy = (self.game.steps, True), False
        # Whether each seat's button is down. A seat joins at the start of its next press, so that
        # letting go of a button held over from a menu is never a slap.
        self._down = {e.seat: isinstance(e, Down) for e in past or () if isinstance(e, Edge)}
        self._let_go()
        self.tell(Tick(self.us))
        if not self.game.names_the_first:
            self.tell_now(NameTheFirst)
        self._note_the_break()

    @property
    def position(self) -> Position:
        return self.game.umpire.position

    @property
    def caught_up(self) -> bool:
        return self._timeline.idle

    def seat_at(self, button: int) -> int | None:
        players = enumerate(self.position.players, 1)
        return next((s for s, p in players if p.button == button and not p.gone), None)

    def race_among(self, slaps: Sequence[Slap]) -> Race:
        return race_among(self.position, slaps, self.game.setup.resolution_us)

    @property
    def open_race(self) -> Race | None:
        """The race that somebody could still win or tie, so that nobody may be named yet."""
        if not (question := self.game.question) or question.silence is Silence.WAITS:
            return self.game.race
        race, through_us = self.race_among(question.slaps), self._timeline.through_us
        return race if through_us is not None and through_us < race.closes_us else None

    @property
    def named(self) -> list[Slap]:
        """Whoever is first, or level, in the slap that is being put to the table."""
        question = self.game.question
        if question is None or question.silence is Silence.WAITS or self.open_race:
            return []
        race = self.race_among(question.slaps)
        return race.order[: len(race.tied)]

    def tell(self, *events: Event) -> None:
        """Tape the events, and run the game up to now."""
        us, timeline = self.us, self._timeline
        for event in events:
            self._tape(timeline.add(event))
        timeline.run_until(us)
        # A deadline has passed, or a press was decided. Without a tick, a replay would stop short.
        stops_short = timeline.used_us is not None and timeline.used_us > self._taped_us
        if stops_short or self._tick_is_due:
            self._tape(timeline.add(Tick(us)))
            timeline.run_until(us)
        race = self.open_race
        closes_us = race.closes_us if race and race.closes_us > us else None
        due_us = earliest(timeline.deadline_us, self._next_tick_us, closes_us)
        self._next_deadline.start_at(due_us)
        # A switch's bounces are no news, but the end of them is, even if they came to nothing.
        progress, was_busy = (self.game.steps, race is None), self._busy
        self._busy = not self.caught_up
        if progress != self._progress or (was_busy and not self._busy):
            self._progress = progress
            self._news_due.start(0)

    def tell_now(self, make: Callable[..., Event], *fields: object) -> None:
        self.tell(make(self.us, *fields))

    def edge(self, seat: int, edge: SlapEdge, *, begins: bool) -> None:
        if begins or seat in self._down:
            self._down[seat] = edge.closed
            kind = Down if edge.closed else Up
            self.tell(kind(self.clock.game_us(edge.us), seat, edge.resolution_us, edge.doubtful))

    def pause(self) -> None:
        self._let_go()
        self._note_the_break()
        self.clock.pause(self.stage.now_us)

    def resume(self) -> None:
        self.clock.resume(self.stage.now_us)
        self._news_due.start(0)

    def _note_the_break(self) -> None:
        if self.game.umpire.lists_presses(self.us):
            self.tell_now(Pause)

    def _hand_out_news(self) -> None:
        before, self._cards_played = self._cards_played, self.position.cards_played
        self._follow(News(self.game.umpire.log.take_new(), self._cards_played > before))

    @property
    def _ticks_until_us(self) -> int | None:
        """No tick is taped in a claim window, so that after a power cut it is given in full."""
        position = self.position
        if position.ends_us is None or position.claim_us is not None:
            return None
        return None if position.last_pile or position.stopped else position.ends_us

    def _let_go(self) -> None:
        """Open each closed button, late enough that one which has only just closed is a press."""
        held, self._down = self._down, {}
        for seat in (seat for seat, down in held.items() if down):
            self.tell(Up(self.us + CLOSED_US, seat))
