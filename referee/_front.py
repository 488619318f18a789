"""The box's main thread: the screen and the keyboard, which may come and go."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from referee._errors import RefereeError
from referee.app import Box
from referee.config import Config
from referee.devices._keyboard import Keyboard
from referee.devices._source import clock_us
from referee.screen._display import Display
from referee.screen._painter import Painter
from referee.screen._pictures import pictures_from
from referee.table._inputs import Input, Shown, Status
from referee.table._views import RatScrewView, View

# SDL cannot say when a key moved, only that it has, so a race on the keyboard needs frequent looks.
_RACING_PUMP_S: Final = 0.003
_RESTING_PUMP_S: Final = 0.02
_RETRY_US: Final = 2_000_000


class Front:
    def __init__(
        self,
        config: Config,
        jpeg_at: Callable[[int], bytes | None] | None = None,
        *,
        watch_only: bool = False,
    ) -> None:
        self._config, self._watch_only = config, watch_only
        self._painter = Painter(pictures_from(jpeg_at) if jpeg_at else None)
        self._display: Display | None = None
        keys = config.keyboard
        self._keyboard = Keyboard(keys.slaps, (keys.flip, *keys.flips))
        self._drawn: View | None = None
        self._retry_us = 0
        self.problem: str | None = None  # why there is no screen
        self._open()

    def run(self, box: Box) -> None:
        while not box.stopping:
            box.changed.clear()
            if self._display is None and clock_us() >= self._retry_us:
                self._open()
                box.mailbox.put(Status("screen", self.problem))
            self._pump(box)
            self._show(box, view := box.view)
            racing = self._display and (
                isinstance(view.scene, RatScrewView) or self._painter.moving
            )
            box.changed.wait(_RACING_PUMP_S if racing else _RESTING_PUMP_S)

    def close(self) -> None:
        if self._display:
            self._display.close()

    def _open(self) -> None:
        screen = self._config.screen
        size = (screen.size[0], screen.size[1]) if screen.size else None
        try:
            self._display, self.problem = Display.open(size, screen.fullscreen), None
        except RefereeError as error:
            self.problem, self._retry_us = str(error), clock_us() + _RETRY_US * bool(self.problem)
        else:
            self._drawn = None

    def _pump(self, box: Box) -> None:
        if self._display is None:
            return
        pumped = self._display.pump()
        if pumped.quit:
            box.stop()
        if pumped.redraw:
            self._drawn = None
        if not self._watch_only:
            box.mailbox.put_now(partial(self._keyboard.translate, pumped.events))

    def _show(self, box: Box, view: View) -> None:
        if view is self._drawn and not (self._display and self._painter.moving):
            return
        self._drawn = view
        if self._display:
            self._painter.draw(self._display.surface, view)
            self._display.flip()
        if not self._watch_only:
            box.mailbox.put_now(partial(receipt_for, view))


def receipt_for(view: View, us: int) -> Iterable[Input]:
    return () if view.receipt is None else (Shown(us, view.receipt),)
