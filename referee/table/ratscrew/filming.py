"""A game's dealings with the camera."""

from referee.messages.inputs import (
    CameraNews,
    CardMaybeMissed,
    CardNamed,
    CardSeen,
    CardTucked,
    PenaltyLaid,
    PileGone,
)
from referee.messages.outputs import (
    AimCamera,
    Film,
    KeepFrame,
    PenaltyOwed,
    PileTaken,
    SlapExpected,
)
from referee.rules.ratscrew import events
from referee.rules.ratscrew.rulings import RulingKind
from referee.table.ratscrew.expected import TAKEN, ExpectedCards
from referee.table.ratscrew.live import LiveRatScrew, News
from referee.table.ui.stage import Stage


class Filming:
    """A game's line to the camera: it passes cards on, and tells the camera what to expect."""

    def __init__(self, stage: Stage, live: LiveRatScrew) -> None:
        self._stage, self._live = stage, live
        self._on = live.game.setup.source.has_pictures
        self._expected = ExpectedCards(live.game)
        self._origin_us: int | None = None
        self.frames_us: dict[int, int] = {}  # by game time, which a pause shifts against the box's
        if self._on:
            stage.emit(AimCamera(stage.settings.camera_area))

    def hear(self, heard: CameraNews) -> None:
        live, expected = self._live, self._expected
        us = live.clock.game_us(heard.us)
        match heard:
            case CardSeen():
                live.tell(*expected.landed(us, heard))
                if live.position.showing.patterns and not (live.game.race or live.game.question):
                    self._stage.emit(SlapExpected(heard.us))
            case CardNamed(_, card):
                expected.named(card)
                live.tell(events.Named(us, card))
            case CardTucked(_, card):
                live.tell(*expected.tucked(us, card))
            case PenaltyLaid(_, card):
                expected.paid(card)
                live.tell(events.Paid(us, card))
            case CardMaybeMissed():
                expected.maybe_missed()
                live.tell(events.MaybeMissed(us))
            case PileGone():
                live.tell(events.Bare(us))

    def follow(self, news: News) -> None:
        if not self._on:
            return
        stage, game, clock = self._stage, self._live.game, self._live.clock
        if game.question:
            self._keep(game.question.first.us)
        for ruling in news.rulings:
            self._expected.ruled(ruling)
            self._keep(ruling.us)
            if ruling.kind in TAKEN:
                stage.emit(PileTaken(self.frames_us.get(ruling.us, stage.now_us)))
            elif ruling.kind is RulingKind.SLAP_WRONG and ruling.cards:
                stage.emit(PenaltyOwed(self.frames_us.get(ruling.us, stage.now_us)))
        if stage.filming and clock.box_us(0) != self._origin_us:
            self._origin_us = clock.box_us(0)
            stage.emit(Film(self._origin_us))

    def stop(self) -> None:
        if self._origin_us is not None:
            self._stage.emit(Film(None))

    def _keep(self, game_us: int) -> None:
        if game_us not in self.frames_us and (us := self._live.clock.box_us(game_us)) is not None:
            self.frames_us[game_us] = us
            self._stage.emit(KeepFrame(us))
