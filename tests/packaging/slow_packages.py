"""The project as pip sees it: installed away from the checkout, and resolved for a Pi."""

import json
import os
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.packaging.debian_root import PROJECT, output_of

PIP = sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"

# Each system's Python, glibc 2.x, and the numpy that apt's picamera2 is built against.
SYSTEMS = {"debian12": ("3.11", 36, "1.24.2"), "debian13": ("3.13", 41, "2.2.4")}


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
    with pytest.raises(Exception, match="non-zero exit"):
        output_of(*demo, cwd=tmp_path, env=unseen)


@pytest.mark.parametrize("system", SYSTEMS)
def test_all_dependencies_are_built_for_arm(system, tmp_path):
    python, glibc, numpy = SYSTEMS[system]
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    pi = {"python_version": python, "sys_platform": "linux", "platform_machine": "aarch64"}
    needed = [
        f"{need.name}{need.specifier}"  # pip would judge a marker by this machine
        for need in map(Requirement, project["dependencies"] + extras["lgpio"] + extras["camera"])
        if need.marker is None or need.marker.evaluate(pi)
    ]
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, glibc + 1))]
    report = output_of(
        *PIP,
        *("install", "--dry-run", "--ignore-installed", "--report", "-", "--target", tmp_path),
        *("--only-binary", ":all:", "--python-version", python),
        *(f"--platform={tag}_aarch64" for tag in tags),
        *needed,
        f"numpy=={numpy}",
    )
    files = [each["download_info"]["url"].split("/")[-1] for each in json.loads(report)["install"]]
    print(*sorted(files), sep="\n")
    assert len(files) >= len(needed)
    assert all(name.endswith(("aarch64.whl", "none-any.whl")) for name in files)
    assert any(name.startswith("lgpio") for name in files) == (python == "3.11")  # or else apt's
