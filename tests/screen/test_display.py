import os
import subprocess
import sys

import pytest

from referee._errors import RefereeError
from referee._sdl import pygame
from referee.screen._display import Display


@pytest.fixture
def display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    display = Display.open((800, 480), None)
    display.pump()
    yield display
    display.close()


def test_a_screen_that_comes_late_is_opened_on_a_later_try(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    with pytest.raises(RefereeError, match=r"^screen: .*switch it on"):
        Display.open(None, None)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    display = Display.open((640, 400), None)
    assert display.surface.size == (640, 400)
    display.close()


def test_sdl_falling_back_to_an_unseen_screen_is_refused(monkeypatch):
    start = pygame.display.init

    def fall_back():
        with monkeypatch.context() as patch:
            patch.setenv("SDL_VIDEODRIVER", "offscreen")
            start()

    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
    monkeypatch.setattr(pygame.display, "init", fall_back)
    with pytest.raises(RefereeError, match="no desktop"):
        Display.open(None, None)
    assert not pygame.display.get_init()


@pytest.mark.parametrize(
    ("kind", "quits", "redraws"),
    [
        (pygame.QUIT, True, False),
        (pygame.WINDOWEXPOSED, False, True),
        (pygame.WINDOWSIZECHANGED, False, True),
        (pygame.WINDOWFOCUSLOST, False, False),
    ],
)
def test_a_pump_says_what_the_window_wants(display, kind, quits, redraws):
    pygame.event.post(pygame.event.Event(kind))
    pumped = display.pump()
    assert [event.type for event in pumped.events] == [kind]
    assert (pumped.quit, pumped.redraw) == (quits, redraws)
    assert display.pump() == ([], False, False)


@pytest.mark.parametrize("module", ["screen._display", "screen._painter", "screen._keyboard"])
def test_importing_prints_nothing(module):
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYGAME")}
    command = [sys.executable, "-c", f"import referee.{module}"]
    assert subprocess.check_output(command, env=env, stderr=subprocess.STDOUT) == b""
