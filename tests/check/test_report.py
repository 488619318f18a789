"""`referee report`, on the games of the released format and a journal that is full of names."""

import json
import re
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from referee.check import bug_report, speeds
from referee.check.anonymous import Anonymiser
from referee.check.machine import Machine
from referee.config import parse_config
from tests.waiting import PATIENCE_S

RELEASED = Path(__file__).parents[1] / "fixtures/format-1"
CONFIG = """# Wilhelmina's box
players = ["Quentin", "Mary Jo"]
[buttons]
quiet_ms = 45  # Xavier thumps
[reader]
port = "/home/yolanda/Quentin's reader"
"""
JOURNAL = [
    {
        "_BOOT_ID": "last night",
        "_PID": "1",
        "MESSAGE": "referee.service: Watchdog timeout (limit 15s)!",
    },
    {"MESSAGE": "Mary Jo: sandwich 7 K 7, 23.4 ms before ZOË"},
    {"MESSAGE": "Ignatius wins"},  # he has since been removed
    {"MESSAGE": list("KeyError: 'Даша🐱'".encode())},
    {"MESSAGE": '  File "/home/yolanda/referee/app/box.py", line 7, in step'},
]
NAMES = "Ann Bob Zoë Quentin Mary Wilhelmina Xavier yolanda Ignatius Даша 🐱"


@pytest.fixture
def report(referee, tmp_path, monkeypatch):
    """Runs the command, without the timings unless they are asked for, and gives each section."""
    journalctl = tmp_path / "usr/bin/journalctl"
    journalctl.parent.mkdir(parents=True)
    entries = shlex.join(map(json.dumps, JOURNAL))
    journalctl.write_text(f"#!/bin/sh\nprintf '%s\\n' {entries}\n")
    journalctl.chmod(0o755)
    monkeypatch.setattr("referee.cli.report.Machine", lambda _, env: Machine(tmp_path, env))
    monkeypatch.setattr(bug_report, "_MEASURES", ("camera",))
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASED / "referee.db", tmp_path / "data")

    def run(config):
        (tmp_path / "box.toml").write_text(config)
        options = "--config", tmp_path / "box.toml", "--data", tmp_path / "data"
        assert referee("report", tmp_path / "report.txt", *options)[0] == 0
        text = (tmp_path / "report.txt").read_text()
        assert not re.findall(rf"(?i)\b({NAMES.replace(' ', '|')})\b|🐱", text)
        return dict(re.findall(r"(?ms)^== (.*?)\n(.*?)(?=^== |\Z)", text))

    return run


def test_a_report_has_every_part_and_no_name(report, referee, refusal, tmp_path):
    versions, check, config, measured, log, tape = report(CONFIG).values()
    assert "pygame-ce 2." in versions
    assert "box.toml" in check
    assert "buttons.quiet_ms = 45" in config
    assert measured.startswith("Camera: none is set up")
    assert re.match(r"-- Boot 1 of 2.*\n.*Watchdog timeout \(limit 15s\)!\n-- Boot 2 of 2", log)
    assert re.search(r"Player \d+: sandwich 7 K 7, 23.4 ms before Player \d+\n", log)
    assert "… wins" in log
    assert "KeyError: '…'" in log
    assert 'box.py", line 7, in step' in log
    with closing(sqlite3.connect(tmp_path / "data/referee.db")) as database:
        counts = database.execute("SELECT count(*) FROM events GROUP BY game ORDER BY game DESC")
        assert len(tape.split("\n{")) == 1 + counts.fetchone()[0]
    assert "File exists" in refusal("report", tmp_path / "report.txt")


def test_a_box_with_a_bad_configuration_and_a_ruined_history_can_still_report(report, tmp_path):
    (tmp_path / "data/referee.db").write_bytes(b"ruined" * 1000)
    _, check, config, _, log, tape = report('players = ["Quentin the Extremely Quick"]').values()
    assert "at most 20 letters" in check
    assert "cannot be read" in config
    assert "cannot be read" in tape
    assert "sandwich 7 K 7" in log


@pytest.mark.parametrize("tape", sorted(RELEASED.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_tape_without_its_names_has_the_same_rulings(referee, tmp_path, tape):
    lines = tape.read_text().splitlines()
    anonymiser = Anonymiser(["K", "7"])
    (tmp_path / "tape").write_text(hidden := "\n".join(anonymiser.tape(lines)))
    before, after = (
        json.loads(referee("replay", p, "--json")[1]) for p in (tape, tmp_path / "tape")
    )
    assert "Ann" not in hidden
    assert after == before


def test_a_latecomer_is_hidden_too():
    (line,) = Anonymiser(["Ann"]).tape(['{"us": 5, "event": "join", "name": "Di"}'])
    assert json.loads(line)["name"] == "Player 2"


def test_no_common_name_is_one_of_the_programs_own_words():
    names = [
        "Ann",
        "Bob",
        "Cy",
        "Di",
        "Dee",
        "Eve",
        "Zoë",
        "Sam",
        "Max",
        "Mum",
        "Dad",
        "Gran",
        "ann",
        "bob",
    ]
    assert {Anonymiser(()).log_line(name) for name in names} == {"…"}


def test_frames_and_lamps_are_timed(monkeypatch):
    monkeypatch.setattr(speeds, "_SLAPS", 2)
    monkeypatch.setattr(speeds, "_LONGEST_SLAP_S", PATIENCE_S)
    config = parse_config("[screen]\nsize = [320, 240]")
    assert "320×240" in next(speeds.frames(config))
    (line,) = speeds.lamp(config)
    assert float(re.search(r"([\d.]+) ms", line)[1]) >= 3  # the press is confirmed, then delivered


def test_a_camera_is_timed(monkeypatch):
    pytest.importorskip("onnxruntime")
    monkeypatch.setattr(speeds, "_WATCHING_S", 0.1)
    picture = Path(speeds.__file__).parents[1] / "screen/assets/KH.png"
    (line,) = speeds.camera(parse_config(f'[camera]\nsource = "{picture}"'))
    assert 0 < float(re.match(r"Camera: ([\d.]+) frames a second at 440×760", line)[1]) <= 30
