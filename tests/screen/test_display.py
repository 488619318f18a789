import os
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from referee.config import ScreenSection, parse_config
from referee.errors import RefereeError
from referee.runtime.sdl import pygame
from referee.screen.drawing.theme import FELT_EDGE
from referee.screen.process.display import Display
from referee.screen.process.modes import choose_size, largest_size
from referee.screen.scenes.painter import Painter
from tests.screen.gallery import GALLERY, picture


@pytest.fixture
def display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    display = Display.open(ScreenSection((800, 480)))
    display.pump()
    yield display
    display.close()


def test_a_screen_that_comes_late_is_opened_on_a_later_try(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    with pytest.raises(RefereeError, match=r"^screen: .*switch it on"):
        Display.open(ScreenSection())
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    display = Display.open(ScreenSection((640, 400)))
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
        Display.open(ScreenSection())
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


@pytest.mark.parametrize("module", ["process.display", "scenes.painter", "process.controls"])
def test_importing_prints_nothing(module):
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYGAME")}
    command = [sys.executable, "-c", f"import referee.screen.{module}"]
    assert subprocess.check_output(command, env=env, stderr=subprocess.STDOUT) == b""


TV_SIZES = [(4096, 2160), (3840, 2160), (1920, 1080), (1280, 1024), (1280, 720), (720, 480)]


@pytest.mark.parametrize(
    ("chip", "own", "offered", "expected"),
    [
        ("bcm2711", (3840, 2160), TV_SIZES, (1920, 1080)),
        ("bcm2837", (1920, 1080), TV_SIZES[2:], (1280, 720)),
        ("bcm2712", (1920, 1200), [(1920, 1200), (1920, 1080), (1680, 1050)], (1680, 1050)),
        ("bcm2712", (3440, 1440), [(3440, 1440), *TV_SIZES[2:]], (1920, 1080)),
        ("bcm2711", (800, 480), [(1920, 1080), (800, 480)], (800, 480)),
        ("bcm2837", (720, 1280), [(720, 1280)], (720, 1280)),
        ("bcm2837", (1366, 768), [(1366, 768), (640, 480)], (1366, 768)),
    ],
)
def test_a_large_screen_is_driven_at_a_smaller_size(tmp_path, chip, own, offered, expected):
    (tmp_path / "compatible").write_text(f"raspberrypi,model\0brcm,{chip}\0")
    assert choose_size(own, offered, largest_size(tmp_path / "compatible")) == expected


@pytest.mark.parametrize(("rotate", "margin"), [(0, 0), (0, 5), (90, 0), (180, 5), (270, 5)])
def test_uploading_only_the_changes_gives_the_turned_picture(monkeypatch, rotate, margin):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    config = parse_config(f"[screen]\nsize = [400, 300]\nrotate = {rotate}\nmargin = {margin}")
    first = GALLERY["table-2"]
    second = replace(first, scene=replace(first.scene, turn="Bob to play"))
    with closing(Display.open(config.screen)) as display:
        painter, screen, uploads = Painter(), pygame.display.get_surface(), []
        display.flip(painter.draw(display.surface, first))
        tv = screen.copy()
        monkeypatch.setattr(pygame.display, "update", uploads.extend)
        display.flip(painter.draw(display.surface, second))
        tv.blits([(screen, area, area) for area in uploads])
        expected = pygame.Surface((400, 300))
        expected.fill(FELT_EDGE)
        turned = pygame.transform.rotate(picture(second, display.surface.size), -rotate)
        expected.blit(turned, (4 * margin, 3 * margin))
    assert turned.size == (400 - 8 * margin, 300 - 6 * margin)
    assert pygame.image.tobytes(tv, "RGB") == pygame.image.tobytes(expected, "RGB")
    assert 0 < sum(area.w * area.h for area in uploads) < 400 * 300 / 10


def test_only_quarter_turns_are_taken():
    with pytest.raises(RefereeError, match="0, 90, 180 or 270"):
        parse_config("[screen]\nrotate = 45")
