"""The real screen: the whole of a TV through KMSDRM, or a window on a desktop."""

import os
import sys
from typing import Final, NamedTuple, Self

from referee._errors import RefereeError
from referee.screen._sdl import pygame

_WINDOW_SIZE: Final = (1280, 720)
_UNSEEN_DRIVERS: Final = ("dummy", "evdev", "offscreen")
_REDRAW_EVENTS: Final = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED)


class Pumped(NamedTuple):
    events: list[pygame.event.Event]
    quit: bool  # the window was closed
    redraw: bool  # the picture was lost, or its size changed


class Display:
    """Made by `open`. SDL allows one at a time."""

    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface  # read it afresh for each frame: a resize may replace it

    @classmethod
    def open(cls, size: tuple[int, int] | None = None, fullscreen: bool | None = None) -> Self:
        """Open the screen. A failure leaves nothing behind, so it can be tried again later.

        KMSDRM has no windows and is always full screen. A desktop gives a window unless
        `fullscreen` is set. With no `size`, a full screen keeps the mode that it is in.
        """
        try:
            _start_video()
            return cls(_set_mode(size, fullscreen))
        except pygame.error as error:
            pygame.display.quit()
            raise RefereeError(
                f"screen: {error}; connect a screen and switch it on, or run from a desktop"
            ) from None

    def pump(self) -> Pumped:
        """The events that have arrived. Never blocks."""
        events = pygame.event.get()
        kinds = {event.type for event in events}
        redraw = not kinds.isdisjoint(_REDRAW_EVENTS)
        if redraw:
            self.surface = pygame.display.get_surface() or self.surface
        return Pumped(events, pygame.QUIT in kinds, redraw)

    def flip(self) -> None:
        pygame.display.flip()

    def close(self) -> None:
        pygame.display.quit()


def _start_video() -> None:
    if sys.platform != "linux" or os.environ.keys() & {"SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"}:
        pygame.display.init()
        return
    # Outside a login, merely trying Wayland prints an error.
    os.environ["SDL_VIDEODRIVER"] = "x11,kmsdrm,offscreen"
    try:
        pygame.display.init()
    finally:
        del os.environ["SDL_VIDEODRIVER"]


def _set_mode(size: tuple[int, int] | None, fullscreen: bool | None) -> pygame.Surface:
    driver = pygame.display.get_driver().lower()
    asked_for = os.environ.get("SDL_VIDEODRIVER", "").lower().split(",")
    if driver in _UNSEEN_DRIVERS and driver not in asked_for:
        raise pygame.error("there is no desktop, and no usable display in /dev/dri")
    if driver == "x11":  # X shows plain pixels itself, and OpenGL is slow to load
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.display.set_caption("referee")
    if fullscreen or driver == "kmsdrm":
        surface = pygame.display.set_mode(size or (0, 0), pygame.FULLSCREEN)
        pygame.mouse.set_visible(False)
    else:
        width, height = pygame.display.get_desktop_sizes()[0]
        size = size or (min(width, _WINDOW_SIZE[0]), min(height, _WINDOW_SIZE[1]))
        surface = pygame.display.set_mode(size, pygame.RESIZABLE)
    pygame.event.set_blocked(pygame.MOUSEMOTION)
    return surface
