"""Hands and readers on a keyboard whose strokes have exact times."""

import pytest

from referee.config import parse_config
from referee.controls.bursts import ON_THE_BOX, PAUSE_US
from referee.controls.keyboard import Keyboard
from referee.controls.strokes import Stroke
from referee.messages.inputs import KeyPress, SlapEdge, Status, TagRead, Typed
from tests.words import in_words

READER = '[reader]\nkind = "keyboard"'
START_US = 1_000_000


def stroke(us, name, *, down=True, text=""):
    return Stroke(us, down, name, name, text, 1_000)


def typing(text, move_us):
    """Each key, and Shift round a capital, moves this long after the one before."""
    moves = []
    for char in text:
        name = {"\n": "return", "\t": "tab", " ": "space"}.get(char, char.lower())
        shift = ["left shift"] * char.isupper()
        moves += [(n, True, "") for n in shift] + [(name, True, char), (name, False, "")]
        moves += [(n, False, "") for n in shift]
    return [
        stroke(START_US + at * move_us, name, down=down, text=typed)
        for at, (name, down, typed) in enumerate(moves)
    ]


def heard(strokes, config=READER):
    return Keyboard(parse_config(config), ON_THE_BOX).hear(strokes, 60_000_000)


@pytest.mark.parametrize("move_us", [1_000, 4_000, 8_000])
@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("0004521987\n", ["0004521987"]),
        ("04a1b2c3\t", ["04A1B2C3"]),
        ("QH\n", ["QH"]),  # Q is a slap key
        ("QS", ["QS"]),
        ("]Q110D\n\n", ["10D"]),
        ("7H\n7S\n", ["7H", "7S"]),
        ("a jam jar, 2", ["A JAM JAR, 2"]),
        ("0000000000\n", []),
        ("ffffffffff\n", []),
        ("4294967295\n", []),
        ("0016777215\n", []),
        ("fffffffffe\n", ["FFFFFFFFFE"]),
    ],
)
def test_what_a_reader_types_is_a_tag_and_nothing_else(text, tags, move_us):
    strokes = typing(text, move_us)
    assert heard(strokes) == [TagRead(strokes[-1].us - 100_000, tag) for tag in tags]


def test_with_no_reader_set_up_a_burst_is_a_notice():
    (status,) = heard(typing("0004521987\n", 4_000), config="")
    assert isinstance(status, Status)
    assert 'kind = "keyboard"' in in_words(status.problem)


@pytest.mark.parametrize(("text", "move_us"), [("0004521987\n", 29_000), ("ad", 5_000)])
def test_a_quick_hand_is_keys_at_their_own_times(text, move_us):
    strokes = typing(text, move_us)
    presses = [each for each in heard(strokes) if isinstance(each, KeyPress)]
    assert [press.us for press in presses] == [each.us for each in strokes if each.down]


def test_a_key_waits_for_one_pause_and_holds_rulings_meanwhile():
    keyboard = Keyboard(parse_config(""), ON_THE_BOX)
    assert keyboard.hear([stroke(5, "[7]")], 4 + PAUSE_US) == []
    assert (keyboard.waiting_us, keyboard.due_us) == (5, 5 + PAUSE_US)
    assert [press.key for press in keyboard.hear([], keyboard.due_us)] == ["7"]
    assert (keyboard.waiting_us, keyboard.due_us) == (None, None)


@pytest.mark.parametrize("caps_lock", [False, True])
def test_eight_slaps_at_once_all_count_and_wait_only_as_capitals(caps_lock):
    keyboard = Keyboard(parse_config(READER), ON_THE_BOX)
    keys = enumerate("qpzmtvul", 1)
    inputs = keyboard.hear([stroke(n, k, text=k.upper() if caps_lock else k) for n, k in keys], 9)
    assert bool(inputs) != caps_lock
    inputs += keyboard.hear([], 9 + PAUSE_US)
    slaps = [each for each in inputs if not isinstance(each, Typed)]
    assert slaps == [SlapEdge(n, n, True, 1_000) for n in range(1, 9)]


def test_a_slap_key_that_comes_up_during_a_burst_is_not_left_down():
    strokes = typing("0004521987\n", 4_000)
    strokes.insert(3, stroke(strokes[3].us, "q", down=False))
    inputs = heard([stroke(0, "q"), *strokes])
    assert [each.closed for each in inputs if isinstance(each, SlapEdge)] == [True, False]


def test_a_device_that_never_stops_typing_holds_nothing_for_long():
    keyboard = Keyboard(parse_config(""), ON_THE_BOX)
    for each in typing("1" * 2_000, 4_000):
        assert not any(isinstance(i, KeyPress) for i in keyboard.hear([each], each.us))
        assert each.us - (keyboard.waiting_us or each.us) < 250_000
