"""The box's main thread: the screen and the USB inputs, which may come and go."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Final

from referee._errors import RefereeError
from referee.app import Box
from referee.config import Config
from referee.devices._keyboard import Keyboard
from referee.devices._pads import Pads
from referee.devices._source import clock_us
from referee.screen._display import Display, screen_sockets
from referee.screen._painter import Painter
from referee.screen._pictures import pictures_from
from referee.screen._sdl import pygame
from referee.table._inputs import Input, KeyPress, Shown, Status
from referee.table._keys import NO
from referee.table._views import Hint, RatScrewView, View

# SDL cannot say when a key moved, only that it has, so a race on the keyboard needs frequent looks.
_RACING_PUMP_S: Final = 0.003
_RESTING_PUMP_S: Final = 0.02
# A flip waits for the screen's refresh. An animation's next frame is begun late, so that a ruling
# seldom has to queue behind it.
_BETWEEN_FRAMES_US: Final = 6_000
_LOOK_US: Final = 1_000_000  # between looks at the video sockets
# Keys are not heard during a try at opening the screen, so one that fails is tried ever less often.
_FIRST_RETRY_US: Final = 2_000_000
_LAST_RETRY_US: Final = 300_000_000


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
        keys = config.keyboard
        self._keyboard = Keyboard(keys.slaps, (keys.flip, *keys.flips))
        self._pads = Pads()
        self._display: Display | None = None
        self._drawn: View | None = None
        self._sockets = screen_sockets()
        self._look_us = self._retry_us = self._next_frame_us = 0
        self._patience_us = _FIRST_RETRY_US
        self.problem: str | None = None  # why there is no screen
        self._open()

    def run(self, box: Box) -> None:
        box.mailbox.put(Status("screen", self.problem))
        while not box.stopping:
            box.changed.clear()
            self.step(box, clock_us())
            racing = isinstance(box.view.scene, RatScrewView) or self._moving
            box.changed.wait(_RACING_PUMP_S if racing else _RESTING_PUMP_S)

    def step(self, box: Box, now_us: int) -> None:
        if now_us >= self._look_us:
            self._look_us = now_us + _LOOK_US
            self._follow_the_screen(box, now_us)
        display = self._display = self._display or Display.unseen()
        self._pump(box, display)
        self._show(box, display, now_us)
        if not self._watch_only:
            self._pads.start()  # only now, so that it does not delay the first frame
        box.pulse()

    def close(self) -> None:
        self._pads.close()
        if self._display:
            self._display.close()

    @property
    def _moving(self) -> bool:
        return self._painter.moving and not self.problem

    def _follow_the_screen(self, box: Box, now_us: int) -> None:
        """KMSDRM knows only the screen that was there when it started."""
        if self._display and not self.problem and not self._display.is_whole_screen:
            return
        before, self._sockets = self._sockets, screen_sockets()
        arrived = any(found and not before.get(name) for name, found in self._sockets.items())
        may_be_there = any(self._sockets.values()) or not self._sockets
        if arrived:
            self._patience_us = _FIRST_RETRY_US
        if arrived or (self.problem and may_be_there and now_us >= self._retry_us):
            self._drop_display(box)
            self._open()
            box.mailbox.put(Status("screen", self.problem))
            self._put_off_retry(now_us)

    def _open(self) -> None:
        screen = self._config.screen
        size = (screen.size[0], screen.size[1]) if screen.size else None
        try:
            self._display, self.problem = Display.open(size, screen.fullscreen), None
        except RefereeError as error:
            self.problem = str(error)
        self._drawn = None

    def _drop_display(self, box: Box) -> None:
        if self._display:
            self._pump(box, self._display)
            self._display.close()
        self._display = None
        box.mailbox.put_now(lambda us: [*self._keyboard.let_go(us), *self._pads.let_go(us)])

    def _put_off_retry(self, now_us: int) -> None:
        self._retry_us = now_us + self._patience_us
        self._patience_us = min(2 * self._patience_us, _LAST_RETRY_US)

    def _pump(self, box: Box, display: Display) -> None:
        pumped = display.pump()
        if pumped.quit:
            box.stop()
        if pumped.redraw:
            self._drawn = None
        if not self._watch_only:
            box.mailbox.put_now(partial(self._translate, pumped.events))
        elif any(
            isinstance(heard, KeyPress) and heard.key == NO
            for heard in self._keyboard.translate(pumped.events, clock_us())
        ):
            box.stop()

    def _translate(self, events: list[pygame.event.Event], us: int) -> list[Input]:
        return [*self._keyboard.translate(events, us), *self._pads.translate(events, us)]

    def _show(self, box: Box, display: Display, now_us: int) -> None:
        box.hush.wait()
        view = box.view
        if view is self._drawn and not (self._moving and now_us >= self._next_frame_us):
            return
        if not self.problem:
            self._paint(box, display, view)
            if view is self._drawn and box.view is not view:  # news must not queue behind a flip
                self._paint(box, display, view := box.view)
            try:
                display.flip()
            except RefereeError as error:
                self.problem = str(error)
                box.mailbox.put(Status("screen", self.problem))
                self._drop_display(box)
                self._put_off_retry(now_us)
        self._drawn = view
        self._next_frame_us = clock_us() + _BETWEEN_FRAMES_US
        if not self._watch_only:
            box.mailbox.put_now(partial(receipt_for, view))

    def _paint(self, box: Box, display: Display, view: View) -> None:
        shown = replace(view, hints=(Hint(NO, "stop the demo"),)) if self._watch_only else view
        self._painter.draw(display.surface, shown, box.hush.wait)


def receipt_for(view: View, us: int) -> Iterable[Input]:
    return () if view.receipt is None else (Shown(us, view.receipt),)
