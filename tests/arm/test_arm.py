"""The real ARM wheels on an emulated Cortex-A53, the oldest core that the box supports."""

import os
import re
import subprocess
import sys

import cv2
import pytest

from tests.arm.pi_root import SYSTEMS, PiRoot
from tests.packaging.debian_root import PROJECT
from tests.vision.pictures import laid_out

CARDS = "7H KS 10D"
DRAW = """
import platform, sys
from referee.runtime.sdl import pygame
from tests.screen.gallery import GALLERY, picture
pygame.image.save(picture(GALLERY["table-2"], (800, 480)), sys.argv[1])
print(platform.machine())
"""


@pytest.fixture(
    scope="module",
    params=[pytest.param(suite, marks=pytest.mark.xdist_group(suite)) for suite in SYSTEMS],
)
def pi(request):
    return PiRoot(request.param)


def run(pi, *arguments):
    """Python's output, on the Pi or (None) on this machine."""
    folders = [PROJECT, pi.wheels, pi.folder / "usr/lib/python3/dist-packages"] if pi else [PROJECT]
    environment = os.environ | {"PYTHONPATH": ":".join(map(str, folders))}
    environment["SDL_VIDEODRIVER"] = "dummy"
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # compiling is most of an emulated start
    command = [pi.python if pi else sys.executable, *arguments]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=900)
    assert (ran.returncode, "Traceback" in ran.stderr) == (0, False), ran.stdout + ran.stderr
    return ran.stdout


def test_pip_goes_straight_to_one_wheel_of_each_package(pi):
    tried = set(re.findall(r"(\w+)-(\d[\w.]*)-\S*\.whl", pi.pip_log.read_text()))
    assert "opencv_python_headless" in dict(tried)
    assert len(tried) == len(dict(tried)), sorted(tried)


def test_the_libraries_for_the_pins_load(pi, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # lgpio writes where it is imported
    names = "gpiod, serial" + ", lgpio" * any(pi.wheels.glob("lgpio*"))  # or else it is apt's
    assert run(pi, "-c", f"import {names}; print(gpiod.api_version)").startswith("2.")


def test_the_mixer_opens(pi):
    opening = "from referee.devices.mixer import Mixer; print(Mixer(None).lost)"
    assert run(pi, "-c", opening) == "False\n"


def test_a_demo_has_the_same_rulings_to_the_microsecond(pi):
    demo = "-m", "referee", "demo", "--seed", "1", "--speed", "inf", "--json"
    assert run(pi, *demo) == run(None, *demo)


def test_a_picture_has_the_same_cards(pi, tmp_path):
    cv2.imwrite(str(path := tmp_path / "cards.png"), laid_out(CARDS))
    scan = "-m", "referee", "scan", "--camera", path, "--json"
    read = run(pi, *scan)
    assert sorted(re.findall(r'"card": "(\w+)"', read)) == sorted(CARDS.split())
    assert read == run(None, *scan)


def test_the_table_is_drawn_alike(pi, tmp_path):
    assert run(pi, "-c", DRAW, tmp_path / "arm.png") == "aarch64\n"
    run(None, "-c", DRAW, tmp_path / "here.png")
    arm, here = (cv2.imread(str(tmp_path / name)) for name in ("arm.png", "here.png"))
    assert cv2.absdiff(arm, here).max() <= 16  # each processor's blending rounds in its own way
