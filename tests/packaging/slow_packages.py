"""The project as pip sees it: installed away from the checkout."""

import os
import subprocess
import sys

import pytest

from tests.packaging.debian_root import PROJECT, output_of

PIP = sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays_the_demo(source, tmp_path):
    target = f"git+{PROJECT.as_uri()}"
    if source == "wheel":
        output_of("git", "clone", "-q", PROJECT, tmp_path / "clone")
        output_of(*PIP, "wheel", "--no-deps", "-w", tmp_path, tmp_path / "clone")
        (target,) = tmp_path.glob("*.whl")
    programs = tmp_path / "venv/bin"
    output_of(sys.executable, "-m", "venv", "--without-pip", programs.parent)
    output_of(*PIP, "--python", programs / "python", "install", target)

    (package,) = programs.parent.glob("lib/*/site-packages/referee")
    committed = output_of("git", "ls-tree", "-r", "--name-only", "HEAD:referee", cwd=PROJECT)
    assert [name for name in committed.splitlines() if not (package / name).exists()] == []

    unseen = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "disk"}
    demo = programs / "referee", "demo", "--seed", "1", "--speed", "1000"
    assert " wins" in output_of(*demo, cwd=tmp_path, env=unseen)
    assert any((tmp_path / "sdlaudio.raw").read_bytes())

    # The demo would also finish with no screen, so show that this one drew.
    for font in package.rglob("*.ttf"):
        font.unlink()
    assert "Traceback" in output_of(*demo, cwd=tmp_path, env=unseen, stderr=subprocess.STDOUT)
