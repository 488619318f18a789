"""A game's dealings with the camera."""

from referee.messages._outputs import AimCamera, Film, KeepFrame, PileTaken
from referee.rules.ratscrew._rulings import RulingKind
from referee.table._stage import Stage
from referee.table.ratscrew._live import LiveRatScrew

_TAKEN = (RulingKind.SLAP_WON, RulingKind.PILE_CLAIMED, RulingKind.PILE_GIVEN)


class Filming:
    """A game's line to the camera: it says when a pile is taken, and which frames to keep."""

    def __init__(self, stage: Stage, live: LiveRatScrew) -> None:
        self._stage, self._live = stage, live
        self._on = live.game.setup.source.has_pictures
        self._seen = len(live.game.umpire.log.rulings)
        self._origin_us: int | None = None
        self.frames_us: dict[int, int] = {}  # by game time, which a pause shifts against the box's
        if self._on:
            stage.emit(AimCamera(stage.settings.camera_area))

    def run(self) -> None:
        if not self._on:
            return
        stage, game, clock = self._stage, self._live.game, self._live.clock
        if game.question:
            self._keep(game.question.first.us)
        for ruling in game.umpire.log.rulings[self._seen :]:
            self._keep(ruling.us)
            if ruling.kind in _TAKEN:
                stage.emit(PileTaken(self.frames_us.get(ruling.us, stage.now_us)))
        self._seen = len(game.umpire.log.rulings)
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
