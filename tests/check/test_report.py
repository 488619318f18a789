"""`referee report`, on boxes that are full of names, and are broken in several ways."""

import ast
import json
import logging
import re
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from referee.app.log import Log
from referee.check import bug_report, speeds
from referee.check.machine import Machine
from referee.check.safe_settings import safe_configuration, safe_tape
from referee.config import parse_config
from referee.errors import RefereeError
from referee.messages.inputs import Status
from referee.messages.outputs import ProblemChanged
from referee.messages.problems import READER_OUT
from referee.runtime import fault_log
from referee.runtime.fault_log import keeping_a_fault_log, read_fault_log
from referee.runtime.safe_fields import safe_text
from referee.store.tape.lines import parse_tape
from referee.text.wording import Plural, Text, listed
from tests.waiting import PATIENCE_S

FIXTURES = Path(__file__).parents[1] / "fixtures"
SOURCE = Path(speeds.__file__).parents[1]
CONFIG = """# Wilhelmina's box
players = ["Quentin", "Mary Jo", "kids"]
[buttons]
quiet_ms = 45  # Xavier thumps
[reader]
kind = "pn532"
port = "/srv/yolanda/Quentin's reader"
[sound]
device = "Grace"
"""
JOURNAL = [
    {"_BOOT_ID": "last night", "MESSAGE": "Failed for Mark", "UNIT_RESULT": "watchdog"},
    {"MESSAGE": "Mary Jo: sandwich 7 K 7, 23.4 ms before ZOË"},
    {"MESSAGE": list("KeyError: 'Даша'".encode())},
    {"MESSAGE": "Main process exited", "EXIT_CODE": "killed", "EXIT_STATUS": "9"},
]
NAMES = "Ann Bob Zoë Quentin Mary Wilhelmina Xavier yolanda Даша Mark Grace İrem kids"


@pytest.fixture
def data(tmp_path):
    (folder := tmp_path / "İrem/Mark's games").mkdir(parents=True)
    shutil.copy(FIXTURES / "format-1/referee.db", folder)
    return folder


@pytest.fixture
def report(referee, tmp_path, data, monkeypatch):
    """Runs the command, without the slow timings, and gives each section."""
    journalctl = tmp_path / "usr/bin/journalctl"
    journalctl.parent.mkdir(parents=True)
    entries = shlex.join(map(json.dumps, JOURNAL))
    journalctl.write_text(f"#!/bin/sh\nprintf '%s\\n' {entries}\n")
    journalctl.chmod(0o755)
    monkeypatch.setattr("referee.cli.report.Machine", lambda _, env: Machine(tmp_path, env))
    monkeypatch.setattr(bug_report, "_MEASURES", ("camera",))

    def run(config):
        (path := tmp_path / "İrem/Grace.toml").write_text(config)
        assert referee("report", tmp_path / "report.txt", "--config", path, "--data", data)[0] == 0
        text = (tmp_path / "report.txt").read_text()
        assert not re.findall(rf"\b({NAMES.replace(' ', '|')})\b", text)
        assert tmp_path.name not in text
        return re.findall(r"(?ms)^== .*?\n(.*?)(?=^== |\Z)", text)

    return run


def _have_faults(data):
    with keeping_a_fault_log(data):
        try:
            {}["Даша"]
        except KeyError:
            logging.getLogger("referee.app").exception("The %s failed", "game")
        problem = Text("No reader at {port}, {baud} baud", port="/home/yolanda/tty", baud=9600)
        Log().take(ProblemChanged(Status(READER_OUT, problem)))


def test_a_report_has_every_part_and_no_name(report, refusal, tmp_path, data):
    _have_faults(data)
    versions, check, config, measured, log, journal, tape = report(CONFIG)
    assert "pygame-ce 2." in versions
    assert re.search(r"FAULT  reader .*plug it in", check)
    assert re.search(r"ok     data     … is writable, with [\d,]+ MB free", check)
    assert 'quiet_ms = 45\nreader.kind = "pn532"\nreader.port = "…"' in config
    assert "Camera: none is set up" in measured
    assert re.search(r"The game failed\n.*test_report, line \d+, in _have_faults\n.*KeyError", log)
    assert "Problem with the reader: No reader at …, 9600 baud" in log
    assert re.match(r"-- Boot 1 of 2.*\n.*watchdog\n-- Boot 2 of 2.*\n.*by signal 9\n", journal)
    with closing(sqlite3.connect(data / "referee.db")) as database:
        counts = database.execute("SELECT count(*) FROM events GROUP BY game ORDER BY game DESC")
        assert len(tape.split("\n{")) == 1 + counts.fetchone()[0]
    assert "File exists" in refusal("report", tmp_path / "report.txt")


def test_a_bad_configuration_and_a_ruined_history_show_no_name(report, data):
    _have_faults(data)
    (data / "referee.db").write_bytes(b"Mark Grace\n" * 1000)
    with (data / "faults.log").open("ab") as log:
        log.write(b"Mark wins\n0badf00d Grace\n\xff\n")
    _, check, config, _, log, _, tape = report('players = "Mark, Grace"')
    assert "the configuration is refused" in check
    assert config.startswith('players = "…"\nThe box refuses this file')
    assert "KeyError" in log
    assert "SQLITE_NOTADB" in tape


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("\nplayers = Mark", "It is not TOML, at line 2."),
        ("Mark = 3", "… is not a setting"),
        ("[Grace]\npins = [4]", "… is not a setting"),
        ("[players]\nMark = 1", 'players = "…"'),
        ('[Reader]\nPORT = "/dev/ttyUSB0"', 'reader.port = "/dev/ttyUSB0"'),
        ('[ratscrew]\npatterns = ["double", "Mark"]', 'ratscrew.patterns = ["double", "…"]'),
    ],
)
def test_a_configuration_keeps_its_shape(tmp_path, content, said):
    (tmp_path / "box.toml").write_text(content)
    assert next(safe_configuration(tmp_path / "box.toml")) == said


@settings(derandomize=True, max_examples=30)
@given(st.text(min_size=1))
@example("Mark")
@example("/dev/serial/by-id/Grace")
def test_wording_comes_out_the_same_whatever_the_name(name):
    inner = Plural(
        "{count} card for {names}", "{count} cards for {names}", 2, names=listed([name] * 3)
    )
    assert safe_text(Text("{what}: {path}", what=inner, path=Path("/x") / name)) == (
        "2 cards for …, … and …: …"
    )
    assert safe_text(name) == "…"


def test_every_template_is_written_in_the_source():
    """A report trusts templates, so none may be made from a user's text."""
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
            if re.fullmatch(
                r"Text|Plural|Term|(_LOG|_PROGRAM|logging.*)\.(info|error|\w+ion)", called
            ):
                assert isinstance(node.args[0], ast.Constant), f"{path}:{node.lineno}"


def test_the_fault_log_says_what_stopped_the_box_and_stays_small(tmp_path, monkeypatch):
    monkeypatch.setattr(fault_log, "_MOST_BYTES", 1000)
    for pin in range(50):
        with pytest.raises(RefereeError), keeping_a_fault_log(tmp_path):
            raise RefereeError(Text("GPIO {pin} is held by {who}", pin=pin, who="Mark"))
    assert read_fault_log(tmp_path)[-1].endswith("RefereeError: GPIO 49 is held by …")
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 3000


@pytest.mark.parametrize(
    "tape", sorted(FIXTURES.glob("format-*/*.jsonl")), ids=lambda p: f"{p.parent.name}/{p.stem}"
)
def test_a_tape_without_its_names_has_the_same_rulings(referee, tmp_path, tape):
    lines = safe_tape(parse_tape(tape.read_text().splitlines(), "a tape"))
    (tmp_path / "tape").write_text(hidden := "\n".join(lines))
    before, after = (
        json.loads(referee("replay", p, "--json")[1]) for p in (tape, tmp_path / "tape")
    )
    assert "Ann" not in hidden
    assert after == before


def test_a_latecomer_is_hidden_too_and_so_is_what_another_program_added():
    lines = [
        '{"tape": 1, "game": "ratatat", "players": ["Ann", "double"], "host": "Mark"}',
        '{"us": 5, "event": "join", "name": "Di", "after": 1, "button": 3, "note": "Grace"}',
    ]
    setup, join = safe_tape(parse_tape(lines, "a tape"))
    assert json.loads(setup)["players"] == ["Player 1", "Player 2"]
    assert json.loads(join)["name"] == "Player 3"
    assert not re.search("Mark|Grace", setup + join)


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
