"""The real KMSDRM driver, on an emulated 4K TV that prefers 30 Hz, as one does on a Pi 4."""

import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[3]
TV = "3840x2160,vgamem=128M,refresh_rate=30000"
IN_THE_GUEST = """
import ctypes, pathlib, subprocess
from referee.runtime.sdl import pygame
from referee.config import ScreenSection
from referee.screen.process.display import Display

display = Display.open(ScreenSection())
for _ in range(2):
    display.pump()
    display.flip([display.surface.fill("darkgreen")])
print("own:", pygame.display.get_desktop_sizes()[0], "surface:", display.surface.size)
print("swap interval:", ctypes.CDLL(pygame.display.__file__).SDL_GL_GetSwapInterval())
subprocess.run(["mount", "-t", "debugfs", "debug", "/sys/kernel/debug"])
print(pathlib.Path("/sys/kernel/debug/dri/0/state").read_text())
"""


def test_a_4k_tv_is_driven_at_1080p_and_60_hz_with_vsync():
    guest = PROJECT / "tests/kernel/rig/run", "--screen", TV
    command = *guest, "env", f"PYTHONPATH={PROJECT}", sys.executable, "-c", IN_THE_GUEST
    said = subprocess.run(command, capture_output=True, text=True).stdout
    assert "own: (3840, 2160) surface: (1920, 1080)" in said
    assert 'mode: "1920x1080": 60 ' in said
    assert "swap interval: 1" in said
