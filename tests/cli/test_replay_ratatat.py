import json

import pytest

from referee.cli import main

SETUP = {"tape": 1, "game": "ratatat", "players": ["Ann", "Bob"]}


def hand(us, seat, **score):
    return {"us": us, "event": "hand", "seat": seat, **score}


ROUND = [hand(1, 1, cards=[3, 0, 7, 2]), hand(2, 2, total=7)]


@pytest.fixture
def replay(tmp_path, capsys):
    def run(events, *options, **setup):
        path = tmp_path / "game.jsonl"
        path.write_text("".join(f"{json.dumps(line)}\n" for line in (SETUP | setup, *events)))
        return main(["replay", str(path), *options]), *capsys.readouterr()

    return run


def test_only_complete_rounds_are_printed(replay):
    status, out, err = replay([*ROUND, hand(3, 1, total=0)], "--json")
    assert (status, err) == (0, "")
    assert json.loads(out) == {
        "rounds": [{"dealer": 1, "scores": [12, 7], "winners": [2]}],
        "totals": [12, 7],
        "winners": [],
    }


def test_events_go_by_time_and_read_as_english(replay):
    call = {"us": 0, "event": "call", "seat": 1}
    assert replay([*ROUND, call], rules={"rounds": 1, "caller_penalty": 5})[1].splitlines() == [
        "Bob wins round 1 with 7: Ann 17 (called, +5), Bob 7",
        "Totals: Ann 17, Bob 7",
        "Bob wins with the lowest total",
    ]


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (hand(3, 1, total=37), "0 to 36"),
        (hand(3, 1, total=-1), "0 to 36"),
        (hand(3, 1, total=None), "0 to 36"),
        (hand(3, 1, cards=[1, 2, 3, 10]), "0 to 9"),
        (hand(3, 1, cards=[1, 2, 3, "peek"]), "0 to 9"),
        (hand(3, 1, cards=[1, 2, 3]), "give 4"),
        (hand(3, 1, cards=[1, 2, 3, 4], total=9), "add up to 10"),
        (hand(3, 1), "no score"),
        (hand(3, 3, total=1), "no seat 3"),
        (hand(3, 1, total=1, round=0), "round"),
        (hand(3, 1, total=1, round=3), "not been played"),
        ({"us": 3, "event": "void", "round": 2}, "not been played"),
        ({"us": 3, "event": "flip"}, "not known"),
    ],
)
def test_a_bad_entry_is_refused_with_its_line(replay, event, cause):
    status, out, err = replay([*ROUND, event], "--json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "line 4" in err
    assert cause in err


@pytest.mark.parametrize(
    "setup", [{"players": list("ABCDEFG")}, {"dealer": 3}, {"rules": {"round": 3}}], ids=str
)
def test_a_bad_set_up_is_refused(replay, setup):
    status, _, err = replay(ROUND, **setup)
    assert status == 2
    assert "line 1" in err


def test_a_hand_after_the_end_is_left_out_with_a_warning(replay):
    status, out, err = replay([*ROUND, hand(3, 1, total=0)], "--json", rules={"rounds": 1})
    assert (status, json.loads(out)["totals"]) == (0, [12, 7])
    assert "line 4: the game is over" in err
