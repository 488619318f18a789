"""Tells the camera what the game knows, and keeps its picture of each ruling."""

from referee.rules._house import CardSource
from referee.rules._rulings import Kind
from referee.table._outputs import Aim, Film, KeepFrame, PileTaken
from referee.table._stage import Stage
from referee.table.ratscrew._live import Live

_TAKEN = (Kind.SLAP_WON, Kind.PILE_CLAIMED, Kind.PILE_GIVEN)


class Filming:
    def __init__(self, stage: Stage, live: Live) -> None:
        self._stage, self._live = stage, live
        self._on = live.game.setup.source is CardSource.CAMERA
        self._seen = len(live.game.umpire.record.log)
        self._origin_us: int | None = None
        self.frames_us: dict[int, int] = {}  # by game time, which a pause shifts against the box's
        if self._on:
            stage.emit(Aim(stage.memory.camera_area))

    def run(self) -> None:
        if not self._on:
            return
        stage, game, clock = self._stage, self._live.game, self._live.clock
        if game.question:
            self._keep(game.question.first.us)
        for ruling in game.umpire.record.log[self._seen :]:
            self._keep(ruling.us)
            if ruling.kind in _TAKEN:
                stage.emit(PileTaken(self.frames_us.get(ruling.us, stage.now_us)))
        self._seen = len(game.umpire.record.log)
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
