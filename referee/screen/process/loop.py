"""The loop of the screen's process: it draws views, reads keys and pads, and follows the TV."""

import logging
import traceback
from dataclasses import replace
from functools import partial
from typing import Final

from referee.errors import RefereeError
from referee.messages.inputs import Input, KeyPress, Shown, StopAsked
from referee.messages.keys import NO
from referee.messages.views import Hint, RatScrewView
from referee.runtime.desktop import has_no_desktop
from referee.runtime.sdl import pygame
from referee.runtime.source import clock_us
from referee.runtime.video_sockets import screen_sockets
from referee.screen.process.controls import WindowControls
from referee.screen.process.display import Display
from referee.screen.process.fallback import draw_fallback
from referee.screen.process.messages import Heartbeat, ScreenRequest, Showing
from referee.screen.process.pictures import decoded
from referee.screen.process.uplink import Uplink
from referee.screen.scenes.painter import Painter
from referee.text.installed import language_for
from referee.text.wording import Text, Wording

# SDL cannot say when a key moved, only that it has, so a race on the keyboard needs frequent looks.
_RACING_PUMP_S: Final = 0.003
_RESTING_PUMP_S: Final = 0.02
# A flip waits for the screen's refresh. An animation's next frame is begun late, so that a ruling
# seldom has to queue behind it.
_BETWEEN_FRAMES_US: Final = 6_000
_AHEAD_S: Final = 0.002  # of each idle step; a new view or a key may wait that long
_LOOK_US: Final = 1_000_000  # between looks at the video sockets
# Keys are not heard during a try at opening the screen, so one that fails is tried ever less often.
_FIRST_RETRY_US: Final = 2_000_000
_LAST_RETRY_US: Final = 300_000_000


class ScreenLoop:
    """Shows the latest view on a screen that may come and go. Keys work even with none."""

    def __init__(self, request: ScreenRequest, box: Uplink) -> None:
        self._config, self._watch_only, self._box = request.config, request.watch_only, box
        self._painter = Painter(lambda _: self._picture)
        self._picture: pygame.Surface | None = None  # the camera's, for the view being drawn
        self._controls = WindowControls(request.config, request.known_pads)
        self._keyboard, self._pads = self._controls.keyboard, self._controls.pads
        # With no desktop the box reads keys and pads from the kernel, so SDL's would be echoes.
        self._sends_keys = not (self._watch_only or has_no_desktop())
        self._display: Display | None = None
        self._drawn: Showing | None = None
        self._logged: set[tuple[str, int | None]] = set()  # where each bug in painting was
        self._sockets = screen_sockets()
        self._look_us = self._retry_us = self._next_frame_us = 0
        self._patience_us = _FIRST_RETRY_US
        self._heartbeat: Heartbeat | None = None
        self.problem: Wording | None = None  # why there is no screen
        self._open()

    def run(self) -> None:
        while True:
            self.step(clock_us())
            racing = self._drawn and isinstance(self._drawn.view.scene, RatScrewView)
            hurried = (racing and self._sends_keys) or self._keyboard.due_us or self._moving
            self._box.wait(_RACING_PUMP_S if hurried else _RESTING_PUMP_S)

    def step(self, now_us: int) -> None:
        if looking := now_us >= self._look_us:
            self._look_us = now_us + _LOOK_US
            self._follow_the_screen(now_us)
        display = self._display = self._display or Display.unseen()
        self._pump(display)
        self._show(display, now_us)
        if self._drawn and self._sends_keys:
            self._pads.start()  # only now, so that it does not delay the first frame
        heartbeat = Heartbeat(self.problem, self._pads.roll.known)
        if looking or heartbeat != self._heartbeat:
            self._heartbeat = heartbeat
            self._box.beat(heartbeat)

    def close(self) -> None:
        self._pads.close()
        if self._display:
            self._display.close()

    @property
    def _moving(self) -> bool:
        return self._painter.moving and not self.problem

    def _follow_the_screen(self, now_us: int) -> None:
        """Open the screen again if a TV has come. KMSDRM knows only the one it started with."""
        if self._display and not self.problem and not self._display.is_whole_screen:
            return
        before, self._sockets = self._sockets, screen_sockets()
        arrived = any(found and not before.get(name) for name, found in self._sockets.items())
        may_be_there = any(self._sockets.values()) or not self._sockets
        if arrived:
            self._patience_us = _FIRST_RETRY_US
        if arrived or (self.problem and may_be_there and now_us >= self._retry_us):
            self._drop_display()
            self._open()
            self._put_off_retry(now_us)

    def _open(self) -> None:
        try:
            self._display, self.problem = Display.open(self._config.screen), None
        except RefereeError as error:
            self.problem = error.wording
        self._drawn = None

    def _drop_display(self) -> None:
        if self._display:
            self._pump(self._display)
            self._display.close()
        self._display = None
        if self._sends_keys:
            self._box.post_now(partial(self._translate, None))

    def _put_off_retry(self, now_us: int) -> None:
        self._retry_us = now_us + self._patience_us
        self._patience_us = min(2 * self._patience_us, _LAST_RETRY_US)

    def _pump(self, display: Display) -> None:
        pumped = display.pump()
        if pumped.redraw:
            self._drawn = None
        unsent: list[Input] = []
        if self._sends_keys and (pumped.events or self._keyboard.due_us):
            self._box.post_now(partial(self._translate, pumped.events))
        elif self._sends_keys or self._watch_only:
            # The keyboard must see an empty pump too, to know how well it times the next key.
            unsent = self._controls.translate(pumped.events, clock_us())
        if pumped.quit or any(isinstance(each, KeyPress) and each.key == NO for each in unsent):
            self._box.post_now(lambda _: [StopAsked()])

    def _translate(self, events: list[pygame.event.Event] | None, us: int) -> list[Input]:
        """The inputs to send for these events. None says that the display has closed."""
        controls = self._controls
        inputs = controls.let_go(us) if events is None else controls.translate(events, us)
        self._box.waiting_us = self._keyboard.waiting_us
        return inputs

    def _show(self, display: Display, now_us: int) -> None:
        showing = self._box.latest()
        frame_is_due = self._moving and now_us >= self._next_frame_us
        if showing is None or (showing is self._drawn and not frame_is_due):
            if showing and not self._moving and not self.problem:
                self._draw_ahead()
            return
        if not self.problem:
            changed = self._paint(display, showing)
            # News that came during an animation's frame must not queue behind its flip.
            if showing is self._drawn and (newer := self._box.latest()) and newer is not showing:
                changed += self._paint(display, showing := newer)
            try:
                display.flip(changed)
            except RefereeError as error:
                self.problem = error.wording
                self._drop_display()
                self._put_off_retry(now_us)
        self._drawn = showing
        self._next_frame_us = clock_us() + _BETWEEN_FRAMES_US
        if (receipt := showing.view.receipt) is not None and not self._watch_only:
            self._box.post_now(lambda us: [Shown(us, receipt)])

    def _paint(self, display: Display, showing: Showing) -> list[pygame.Rect]:
        """Paint the view, or the fallback if that fails. Returns the areas that changed."""
        view, jpeg = showing
        self._painter.language = language_for(view.language)
        if self._watch_only:
            view = replace(view, hints=(Hint(NO, Text("stop the demo")),))
        try:
            self._picture = decoded(jpeg) if jpeg else None
            return self._painter.draw(display.surface, view)
        except Exception as error:  # noqa: BLE001 - a new process would be sent the same view
            self._log_once(error)
            self._painter.forget()
            draw_fallback(display.surface, view, self._painter.language)
            return [display.surface.get_rect()]

    def _draw_ahead(self) -> None:
        try:
            self._painter.draw_ahead(_AHEAD_S)
        except Exception as error:  # noqa: BLE001 - nothing was being shown
            self._log_once(error)

    def _log_once(self, error: Exception) -> None:
        raised = traceback.extract_tb(error.__traceback__)[-1]
        if (place := (raised.filename, raised.lineno)) not in self._logged:
            self._logged.add(place)
            logging.getLogger(__name__).error("A view could not be drawn", exc_info=error)
