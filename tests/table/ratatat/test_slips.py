"""Doubled digits, stray stars, cheers and wrong calls."""

import pytest

from referee.messages.views import GuideView, WinnerView
from referee.rules.ratatat.entries import Call
from tests.table.ratatat.games import marked, playing, scores, shown, spoken, taped


def calls(evening):
    return [event.seat for event in evening.tape.events if isinstance(event, Call)]


@pytest.mark.parametrize("mark_bob", [lambda e: e.keys("A"), lambda e: (e.keys("#"), e.slap(2))])
def test_a_digit_too_few_is_mended_by_keying_that_hand_again(mark_bob):
    evening = playing(3)
    evening.keys("1234 567 8990")
    mark_bob(evening)
    assert (evening.scene.banner.headline, scores(evening)) == ("1 digit too few", [])
    evening.keys("5670")
    assert shown(evening) == "1234 5670 8990"
    evening.keys("#")
    assert scores(evening) == [[10, 18, 26]]


def test_a_digit_too_many_holds_the_round_open_and_is_mended_the_same_way():
    evening = playing(3)
    evening.keys("30772 1120 9958 #")
    evening.wait(600_000)
    banner = evening.scene.banner
    assert (banner.headline, banner.detail) == ("1 digit too many", "Left over: 8")
    assert (spoken(evening), scores(evening)) == ("There are too many digits.", [])
    evening.slap(1)
    evening.keys("3072 #")
    assert scores(evening) == [[12, 4, 31]]


@pytest.mark.parametrize(
    ("keys", "mending"),
    [
        ("12234 5678 99012", "B 1234 A 9012"),
        ("1234 1234 5678 9012", "BB 5678"),
        ("124 578 9012", "AA 1234 A 5678"),
        ("1234 56 9012", "A 5678"),
        ("1234 5678 901", "# 9012"),
        ("1234 5678 901", "# * 12"),
        ("1234 5678 9012 77", "*"),
        ("1934 56778 9012", "B 1234 BB 5678"),
    ],
)
def test_each_slip_is_mended_in_a_few_keys(keys, mending):
    evening = playing(3)
    evening.keys(keys + mending)
    assert shown(evening) == "1234 5678 9012"
    evening.keys("#")
    assert scores(evening) == [[10, 26, 12]]


def test_keying_a_hand_again_moves_no_other_unless_the_round_has_a_slip():
    evening = playing(4)
    evening.keys("1234 5678 901 AA 1235")
    assert shown(evening) == "1235 5678 901 -"


def test_half_a_correction_keeps_the_round_open_and_can_be_rubbed_out():
    evening = playing()
    evening.keys("1111 2222 B 33 #")
    assert (evening.scene.banner.headline, scores(evening)) == ("2 digits too few", [])
    evening.keys("**")
    assert shown(evening) == "1111 2222"


def test_no_digit_runs_out_of_a_round_or_out_of_a_correction():
    evening = playing(rounds=3)
    evening.keys("1111 2222 3333 4444 #")
    assert (evening.scene.banner.headline, scores(evening)) == ("8 digits too many", [])
    evening.keys("* # #")
    evening.choose("Put something right", "Round 1", "Bob")
    evening.keys("55556 #")
    assert evening.scene.banner.headline == "1 digit too many"
    evening.keys("* #")
    assert (scores(evening), evening.scene.task) == ([[4, 20]], None)


@pytest.mark.parametrize("after_s", [0, 12, 300])
def test_a_cheer_for_the_open_round_is_no_call_however_late(after_s):
    evening = playing(3)
    evening.keys("3333 1111 2222")
    evening.wait(after_s * 1000)
    evening.slap(2)
    evening.keys("# 4444 5555 6666 #")
    assert (calls(evening), scores(evening)) == ([], [[12, 4, 8], [16, 20, 24]])


def test_a_false_call_puts_no_hand_on_the_wrong_player():
    evening = playing(3)
    evening.slap(2)
    evening.keys("1111 2222 3333 #")
    assert scores(evening) == [[4, 8, 12]]


def test_a_button_cannot_tear_a_hand_in_two():
    evening = playing(3)
    evening.keys("12")
    evening.slap(3)
    assert evening.view.notices == ("Buttons wait while Ann's hand is being keyed",)
    evening.keys("34")
    assert (shown(evening), marked(evening)) == ("1234 - -", "Bob")


def test_a_knock_on_the_keypad_stays_in_view_until_it_is_erased():
    evening = playing()
    evening.keys("5")
    evening.wait(600_000)
    assert shown(evening) == "5 -"
    evening.keys("*")
    assert isinstance(evening.scene.task, GuideView)
    evening.slap(2)
    assert calls(evening) == [2]


def test_erasing_a_refused_total_touches_neither_the_last_total_nor_a_correction():
    evening = playing(3, by_totals=True)
    evening.keys("1# 2# 3# # #")
    evening.choose("Put something right", "Round 1", "Ann")
    evening.keys("11# 5# 37#")
    before = evening.tape.events
    evening.keys("** ***", hasty=True)
    assert (evening.tape.events, evening.scene.task.hands[1].points) == (before, None)
    evening.keys("* 27# 9# #")  # one star too many, and the keyer does not look up
    assert scores(evening) == [[11, 2, 3], [5, 27, 9]]


def test_a_doubled_digit_in_a_total_is_never_entered_as_its_first_two():
    evening = playing(by_totals=True)
    evening.keys("112#")
    assert evening.scene.banner.detail == "112 is too many: four 9s make 36"
    evening.keys("12# 3# #")
    assert scores(evening) == [[12, 3]]


def test_an_undo_says_what_it_is_and_can_be_redone():
    evening = playing()
    evening.keys("3072 1120 *")
    assert evening.scene.text == ("Bob's hand in round 1: 1 + 1 + 2 + 0 = 4.",)
    evening.keys("# *# *")
    assert (evening.scene.title, scores(evening)) == ("Redo this?", [])
    evening.keys("A *A #")
    assert scores(evening) == [[12, 4]]


def test_each_ignored_press_says_why():
    evening = playing(3, by_totals=True, limit=30)
    evening.keys("1# 2# 30# #")
    for button, why in (3, "Cy is out"), (5, "Nobody is playing at button 5"):
        evening.slap(button)
        assert (evening.view.notices, evening.cues[-1]) == ((why,), ("IGNORED", button))
    assert calls(evening) == []


def test_a_wrong_call_is_taken_back():
    evening = playing(3, by_totals=True, caller_penalty=10)
    evening.slap(2, 3)
    assert evening.view.notices == ("Bob has already called",)
    roles = [(column.badge.name, column.role) for column in evening.scene.sheet.columns]
    assert roles == [("Ann", "last turn"), ("Bob", "called"), ("Cy", "last turn")]
    evening.keys("*#")
    evening.slap(3)
    evening.keys("1# 9# 5# #")
    assert scores(evening) == [[1, 9, 15]]


def test_the_last_round_has_its_winner_and_the_table_can_add_one_more():
    evening = playing(by_totals=True)
    evening.keys("1# 9# # 5# 4# #")
    assert evening.scene.headline == "Ann wins"
    assert evening.scene.last_round.title == "Bob wins round 2 with 4"
    assert evening.cues[-2:] == [("WON", 2), ("GAME_WON", 1)]
    evening.keys("#")
    evening.choose("One more round")
    assert evening.scene.sheet.title == "Round 3 of 3"
    evening.keys("20# 0# #")
    assert isinstance(evening.scene, WinnerView)
    assert taped(evening)["winners"] == [2]
