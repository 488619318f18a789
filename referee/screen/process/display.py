"""The real screen: the whole of a TV through KMSDRM, or a window on a desktop."""

import contextlib
import os
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Final, NamedTuple, Self

from referee.config import ScreenSection
from referee.errors import RefereeError
from referee.runtime.sdl import pygame
from referee.screen.process.framing import Framing
from referee.screen.process.modes import ask_for_60_hz, choose_size, largest_size
from referee.screen.process.renderer import choose_renderer, draws
from referee.text.wording import Text

_WINDOW_SIZE: Final = (1280, 720)
_UNSEEN_DRIVERS: Final = ("dummy", "evdev", "offscreen")
_REDRAW_EVENTS: Final = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED)


class Pumped(NamedTuple):
    """What has happened to the display since the last look."""

    events: list[pygame.event.Event]
    quit: bool  # the window was closed
    redraw: bool  # the picture was lost, or its size changed


class Display:
    """An open screen or window. Make one with `open`; SDL allows one at a time."""

    def __init__(self, screen: pygame.Surface, rotate: int = 0, margin: int = 0) -> None:
        self._frame = partial(Framing, rotate=rotate, margin=margin)
        self._framing = self._frame(screen)
        self._whole = True  # the next flip must show everything

    @classmethod
    def open(cls, wanted: ScreenSection) -> Self:
        """Open the screen. A failure leaves nothing behind, so it can be tried again later.

        KMSDRM has no windows and is always full screen. A desktop gives a window unless
        `fullscreen` is set. With no `size`, a TV is driven at no more than 1080p.
        """
        try:
            _start_video()
            size = (wanted.size[0], wanted.size[1]) if wanted.size else None
            display = cls(_set_mode(size, wanted.fullscreen), wanted.rotate, wanted.margin)
        except pygame.error as error:
            pygame.display.quit()
            raise RefereeError(
                Text(
                    "screen: {cause}; connect a screen and switch it on, or run from a desktop",
                    cause=str(error),
                )
            ) from None
        if display.is_whole_screen and not draws():
            display.close()
            raise RefereeError(
                Text("screen: it opens, but nothing can be drawn; run `referee check`")
            )
        return display

    @classmethod
    def unseen(cls) -> Self:
        """A display that shows nothing. SDL reports no key or pad unless it has some display."""
        try:
            with _drivers("evdev"):
                pygame.display.init()
        except pygame.error:  # not Linux, or no udev: pads may still work
            with _drivers("dummy"):
                pygame.display.init()
        return cls(pygame.display.set_mode((1, 1)))

    @property
    def surface(self) -> pygame.Surface:
        """The surface to paint on. Read it afresh for each frame: a resize may replace it."""
        return self._framing.sheet

    @property
    def is_whole_screen(self) -> bool:
        """Whether it drives the TV with no desktop, and so must follow a change of TV itself."""
        return pygame.display.get_driver().lower() == "kmsdrm"

    def pump(self) -> Pumped:
        """The events that have arrived. Never blocks."""
        events = pygame.event.get()
        kinds = {event.type for event in events}
        redraw = not kinds.isdisjoint(_REDRAW_EVENTS)
        if redraw and (screen := pygame.display.get_surface()):
            self._framing, self._whole = self._frame(screen), True
        return Pumped(events, pygame.QUIT in kinds, redraw)

    def flip(self, changed: Sequence[pygame.Rect]) -> None:
        """Show these areas of the surface. On a TV this waits for its next refresh."""
        areas = list(map(self._framing.copy, changed))
        try:
            if self._whole:
                pygame.display.flip()
            else:
                pygame.display.update(areas)
            self._whole = False
        except pygame.error as error:
            raise RefereeError(Text("screen: {cause}; check its cable", cause=str(error))) from None

    def close(self) -> None:
        pygame.display.quit()


@contextlib.contextmanager
def _drivers(names: str) -> Iterator[None]:
    chosen = os.environ.get("SDL_VIDEODRIVER")
    os.environ["SDL_VIDEODRIVER"] = names
    try:
        yield
    finally:
        del os.environ["SDL_VIDEODRIVER"]
        if chosen is not None:
            os.environ["SDL_VIDEODRIVER"] = chosen


def _start_video() -> None:
    if sys.platform != "linux" or os.environ.keys() & {"SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"}:
        pygame.display.init()
        return
    with _drivers("x11,kmsdrm,offscreen"):  # outside a login, merely trying Wayland prints an error
        pygame.display.init()


def _set_mode(size: tuple[int, int] | None, fullscreen: bool | None) -> pygame.Surface:
    driver = pygame.display.get_driver().lower()
    asked_for = os.environ.get("SDL_VIDEODRIVER", "").lower().split(",")
    if driver in _UNSEEN_DRIVERS and driver not in asked_for:
        raise pygame.error("there is no desktop, and no usable display in /dev/dri")
    if driver == "x11":  # X shows plain pixels itself, and OpenGL is slow to load
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.display.set_caption("referee")
    if driver == "kmsdrm":
        choose_renderer()
        os.environ.setdefault("SDL_RENDER_VSYNC", "1")  # or flips tear, and can garble a Pi 5
        own = pygame.display.get_desktop_sizes()[0]
        size = size or choose_size(own, pygame.display.list_modes(), largest_size())
        surface = pygame.display.set_mode(size, pygame.FULLSCREEN)
        ask_for_60_hz(size)
        pygame.mouse.set_visible(False)
    elif fullscreen:
        surface = pygame.display.set_mode(size or (0, 0), pygame.FULLSCREEN)
        pygame.mouse.set_visible(False)
    else:
        width, height = pygame.display.get_desktop_sizes()[0]
        size = size or (min(width, _WINDOW_SIZE[0]), min(height, _WINDOW_SIZE[1]))
        surface = pygame.display.set_mode(size, pygame.RESIZABLE)
    pygame.event.set_blocked(pygame.MOUSEMOTION)
    return surface
