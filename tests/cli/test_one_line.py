"""Odd names, a hostile configuration and a full disk each get one clear line."""

import json
import sys
from pathlib import Path

import pytest

from referee.cli import main
from referee.config import parse_config
from referee.rules.players import is_among, read_name

FIRST = Path(__file__).parents[1] / "fixtures" / "format-1"


@pytest.mark.parametrize(
    "command",
    [
        ["export"],
        ["history"],
        ["history", "1", "--tape"],
        ["records"],
        ["replay", str(FIRST / "box.jsonl")],
        ["--help"],
    ],
    ids=lambda command: command[0],
)
def test_a_full_disk_gets_one_line(command, capsys, monkeypatch):
    with Path("/dev/full").open("w") as full, monkeypatch.context() as patched:
        patched.setattr(sys, "stdout", full)
        status = main(["--data", str(FIRST), *command])
    assert (status, capsys.readouterr().err) == (
        2,
        "referee: the output: cannot be written (No space left on device); "
        "make room, and try again\n",
    )


@pytest.mark.parametrize("part", ["a", '"a\\"."', " 'a' "])
@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "[[{}]]", "x = {{y = 1, {} = 1}}"])
def test_a_name_of_endless_dotted_parts_is_refused_unparsed(refusal, tmp_path, form, part):
    (tmp_path / "deep.toml").write_text("# ........\n" + form.format(".".join([part] * 20_000)))
    said = refusal("history", "--config", tmp_path / "deep.toml")
    assert "line 2: a name has over 8 dotted parts" in said


def test_ordinary_dots_are_no_fault():
    config = parse_config('sound.volume = 2  # a.b.c.d.e.f.g.h.i.j\nplayers = ["A.B.C.D.E.F."]')
    assert (config.sound.volume, config.players) == (2, ("A.B.C.D.E.F.",))


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ("A,,B", "name 2 is empty"),
        ("A,B, ", "name 3 is empty"),
        ("Zo\xeb,ZOE\u0308", "twice"),
        ("Ann,A\u200bnn", "twice"),
        *((f"Ann,{blank}", "can be seen") for blank in "\u200b\u202e\u3164\u2800\u0301\ufe0f"),
    ],
)
def test_a_list_of_players_is_refused_with_its_cause(refusal, players, cause):
    said = refusal("play", "ratatat", "--players", players)
    assert cause in said
    assert "\u202e" not in said


def test_an_error_never_passes_a_terminal_its_own_codes(refusal):
    assert "\\u202ex\\u001b[2J" in refusal("replay", "\u202ex\x1b[2J")


def test_an_old_tape_with_odd_names_replays_under_plain_ones(referee, tmp_path):
    setup = {"tape": 1, "game": "ratatat", "players": ["\u202eZoe\u0308", "\u200b"]}
    (tmp_path / "tape").write_text(json.dumps(setup))
    status, out, _ = referee("replay", tmp_path / "tape")
    assert (status, "Zo\xeb 0, (no name) 0" in out, "\u202e" in out) == (0, True, False)


def test_joined_emoji_and_other_scripts_are_left_alone():
    for name in "👩\u200d🚀", "نی\u200cکی", "美咲":
        assert read_name(name) == name
    assert not is_among("Zoe", ["Zoë"])
