import json

import pytest

SETUP = {"tape": 1, "game": "ratscrew", "players": ["Ann", "Bob"]}
TAPE = """\
{"tape": 1, "game": "ratscrew", "players": ["Ann", "Bob"], "stacks": [["7H", "2C", "9D"], ["7S", "KD"]]}
{"us": 1000000, "event": "flip"}
{"us": 2000000, "event": "flip"}
{"us": 2301450, "event": "down", "seat": 2}
{"us": 2301900, "event": "down", "seat": 1}
{"us": 2380000, "event": "up", "seat": 2}
{"us": 2390000, "event": "up", "seat": 1}
"""  # noqa: E501
LINES = TAPE.splitlines()
RESULTS = {
    "rulings": [
        {
            "us": 2301450,
            "ruling": "slap-won",
            "seat": 2,
            "patterns": ["double", "top-bottom"],
            "cards": 2,
            "dead_heat": False,
            "behind": [{"seat": 1, "by_us": 450}],
        }
    ],
    "cards_played": 2,
    "counts": [2, 3],
    "pile": [],
    "winners": [],
}


@pytest.fixture
def tape(tmp_path):
    def write(content):
        path = tmp_path / "game.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(TAPE, id="clean"),
        pytest.param(TAPE.encode("utf-8-sig"), id="BOM"),
        pytest.param(TAPE.encode("utf-16"), id="UTF-16"),
        pytest.param(TAPE.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(TAPE.replace("\n", "\r"), id="CR"),
        pytest.param("\n \n" + TAPE.replace("\n", "\n\n"), id="blank lines"),
        pytest.param(TAPE.rstrip(), id="no last newline"),
        pytest.param(TAPE + "\0" * 99, id="NULs after a power cut"),
        pytest.param(TAPE.upper(), id="capitals"),
        pytest.param(TAPE.lower(), id="small letters"),
        pytest.param("\n".join([LINES[0], *LINES[:0:-1]]), id="out of order"),
        pytest.param(TAPE.replace("}", ', "note": "ours"}'), id="other programs' fields"),
    ],
)
def test_a_tape_gives_the_same_results_however_it_was_saved(referee, tape, content):
    status, out, err = referee("replay", tape(content), "--json")
    assert (status, json.loads(out), err) == (0, RESULTS, "")


def test_for_a_person(referee, tape):
    assert referee("replay", tape(TAPE))[1].splitlines() == [
        "   2.301450  Bob: double 7 7 and top-bottom 7…7, 0.45 ms before Ann",
        "Not finished. Cards held: Ann 2, Bob 3",
    ]


@pytest.mark.parametrize(
    "cut", [b'{"us": 25', '{"us": 1, "event": "join", "name": "Ж'.encode()[:-1]]
)
def test_a_last_line_cut_short_is_a_warning(referee, tape, cut):
    status, out, err = referee("replay", tape(TAPE.encode() + cut), "--json")
    assert (status, json.loads(out)) == (0, RESULTS)
    assert "line 8: cut short" in err


def test_time_runs_on_at_the_end_of_the_tape(referee, tape):
    cards = [{"us": us, "event": "card", "card": card} for us, card in ((-5, "j"), (0, "th"))]
    path = tape("\n".join(map(json.dumps, [{**SETUP, "counts": [1, 1]}, *cards])))
    results = json.loads(referee("replay", path, "--json")[1])
    assert results["rulings"] == [
        {"us": 1_500_000, "ruling": "pile-claimed", "seat": 1, "cards": 2}
    ]
    assert results["winners"] == [1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"us": 5, "event": "flp"}', "did you mean flip?"),
        ('{"us": 5, "event": "down"}', '"seat" is missing'),
        ('{"us": 5, "event": "down", "seat": 3}', "no seat 3"),
        ('{"us": 5, "event": "down", "seat": 0}', "seat: 0 will not do"),
        ('{"us": 5, "event": "down", "seat": true}', "seat: true will not do"),
        ('{"us": 5.5, "event": "flip"}', "us: 5.5 will not do"),
        ('{"us": NaN, "event": "flip"}', "us: NaN will not do"),
        ('{"event": "flip"}', '"us" is missing'),
        ('{"us": 5, "event": "card", "card": "7H"}', 'needs "counts"'),
        ('{"us": 5, "event": "card", "card": "11H"}', "'11H' is not a card"),
        ('{"us": 5, "event": "flip"', "not JSON"),
        ("[1, 2]", "a table of named values"),
        pytest.param("[" * 60_000, "not JSON", id="deep"),
        pytest.param('{"us": ' + "9" * 9000 + "}", "not JSON", id="long number"),
        pytest.param("é" * 33_000, "longer than 64 KiB", id="long line"),
        ("\udcff", "not UTF-8"),
    ],
)
def test_a_broken_line_is_named(refusal, tape, line, cause):
    content = "\n".join([LINES[0], "", line, *LINES[1:]]).encode(errors="surrogateescape")
    error = refusal("replay", tape(content))
    assert ("game.jsonl, line 3: " in error, cause in error) == (True, True), error


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"tape": 2}, "newer than this referee"),
        ({"game": "snap"}, "'snap' is not known"),
        ({"players": ["Ann"]}, "give 2 to 8"),
        ({"players": ["Ann", "\x1b[2J"]}, "printable"),
        ({"counts": [1, 2, 3]}, "give 2"),
        ({"counts": [0, 0]}, "nobody has a card"),
        ({"stacks": [["2"], ["3"]]}, 'give "stacks" when the box deals'),
        ({"first": 3}, "from 1 to 2"),
        ({"frist": 2}, "did you mean first?"),
        ({"rules": {"strike": 2}}, "did you mean strikes?"),
        ({"rules": {"patterns": ["sandwhich"]}}, "did you mean sandwich?"),
        ({"rules": {"handicap_ms": [0, 0, 5]}}, "there are 2 seats"),
    ],
)
def test_so_is_a_broken_set_up(refusal, tape, setup, cause):
    error = refusal("replay", tape(json.dumps({**SETUP, "counts": [1, 1], **setup})))
    assert ("line 1: " in error, cause in error) == (True, True), error


def test_a_missing_empty_or_endless_tape_is_refused(refusal, tape, tmp_path):
    assert "No such file" in refusal("replay", tmp_path / "none")
    assert "Is a directory" in refusal("replay", tmp_path)
    assert "empty" in refusal("replay", tape("\n"))
    assert "more than a million events" in refusal("replay", tape(TAPE + "x\n" * 999_995))
