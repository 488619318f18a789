import json
import signal
import subprocess
import sys

import pytest

from referee import __version__
from tests.devices.readers.stand_ins import stand_in
from tests.waiting import until

COMMAND = [sys.executable, "-m", "referee"]


@pytest.fixture
def no_screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")


@pytest.fixture
def played(monkeypatch, tmp_path):
    """With a screen that nobody sees, and a speaker that plays into this file."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "sound.raw"))
    return tmp_path / "sound.raw"


def has_sound(played):
    return played.exists() and any(played.read_bytes())


def test_version():
    assert subprocess.check_output([*COMMAND, "--version"], text=True) == f"referee {__version__}\n"


@pytest.mark.usefixtures("no_screen")
def test_a_seed_gives_one_demo_at_any_speed_and_its_tape_agrees(referee, tmp_path):
    _, out, _ = referee("demo", "--seed", 1, "--speed", 1e9, "--json", "--tape", tmp_path / "tape")
    results = json.loads(out)
    assert (sorted(results["counts"]), len(results["winners"])) == ([0, 0, 52], 1)
    assert referee("replay", tmp_path / "tape", "--json")[1] == out

    status, text, _ = referee("demo", "--seed", 1, "--speed", 2000)
    replayed = [line[13:] for line in referee("replay", tmp_path / "tape")[1].splitlines()[:-1]]
    assert (status, text.splitlines()[:-1]) == (0, replayed)


@pytest.mark.usefixtures("no_screen")
def test_with_no_screen_the_box_says_so_and_plays_the_demo(referee, monkeypatch):
    monkeypatch.setattr("referee.app.demo._TEXT_SPEED", 1e9)
    status, out, err = referee()
    assert (status, "no screen" in err, " wins " in out.splitlines()[-1]) == (0, True, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play snap", "invalid choice"),
        ("play ratscrew --players Ann", "name 2 to 8"),
        ("play ratscrew --players Ann,,Bob", "name 2 is empty"),
        ("play ratscrew --players Ann,ann", "twice"),
        ("play ratscrew --cards reader", "add [reader]"),
        ("demo --speed 0", "not a number above 0"),
        ("demo --config none.toml", "none.toml: cannot be read"),
        ("demo --tape pyproject.toml", "give the tape a new name"),
        ("scan --buttons", "no GPIO buttons"),
        ("scan --reader abacus", "abacus"),
        ("scan --reader line --port /dev/none-such", "/dev/none-such"),
    ],
)
@pytest.mark.usefixtures("no_screen")
def test_bad_arguments_are_refused(refusal, arguments, cause):
    assert cause in refusal(*arguments.split())


def test_scan_prints_each_tag_as_it_is_read_until_interrupted(tmp_path):
    with stand_in("id12", tmp_path) as device:
        command = [*COMMAND, "scan", "--reader", "ID12", "--port", device.port, "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as scan:
            assert json.loads(scan.stdout.readline()) == {"event": "ready"}
            device.show("0C000621A5")
            seen = json.loads(scan.stdout.readline())
            scan.send_signal(signal.SIGINT)
    assert (seen["event"], seen["tag"], scan.returncode) == ("tag", "0C000621A5", 0)


def test_the_box_deals_on_its_beat_and_stops_cleanly_on_sigterm(tmp_path, played):
    (config := tmp_path / "referee.toml").write_text("[ratscrew]\nbeat_ms = 200")
    command = [*COMMAND, "play", "ratscrew", "--players=Ann,Bob", "--seed=1", "--config", config]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as box:
        no_voice, ruling = box.stdout.readline(), box.stdout.readline()
        until(lambda: has_sound(played))
        box.terminate()
    assert no_voice.startswith("No speech: ")
    assert ("takes the pile" in ruling, box.returncode) == (True, 0)


@pytest.mark.parametrize("volume", [0, 1])
def test_the_demo_is_heard_at_the_configured_volume(tmp_path, played, volume):
    (config := tmp_path / "referee.toml").write_text(f"[sound]\nvolume = {volume}")
    command = [*COMMAND, "demo", "--seed=1", "--speed=30", "--config", config]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as demo:
        assert all(demo.stdout.readline() for _ in range(4))
        until(lambda: not volume or has_sound(played))
        demo.terminate()
    assert has_sound(played) == bool(volume)
