"""The first slapper stays first, and in `ask` only a bad slap needs a key."""

from dataclasses import replace

import pytest

from referee.messages.inputs import CardSeen, SlapEdge
from referee.messages.problems import CAMERA_OUT
from referee.messages.views import GameOverView
from referee.rules.cards import parse_card
from referee.rules.ratscrew.house import RatScrewRules
from tests.table.evening import WIRED
from tests.table.ratscrew.games import (
    game_of,
    hints,
    order,
    replay_agrees,
    ruling,
    started,
    tallies,
)

ASKING = pytest.mark.parametrize("source", ["ask", "caller"])


def on_a_double(source):
    evening = started(source, 3)
    if source == "caller":
        evening.keys("277")
    return evening


def confirm(evening, source):
    if source == "caller":
        evening.keys("#")


@ASKING
def test_every_press_within_three_seconds_is_listed(source):
    evening = on_a_double(source)
    evening.slap(1, 3, 3, gap_ms=1200)
    assert order(evening) == [("Ann", "first"), ("Cy", "1200.0 ms later"), ("Cy", "2.4 s later")]
    confirm(evening, source)
    evening.wait(3000)
    assert (tallies(evening), replay_agrees(evening)) == ([(1, 0), (0, 0), (0, 0)], True)
    assert ruling(evening).endswith("1200.0 ms before Cy")


@ASKING
@pytest.mark.parametrize("presses", [2, 12])
def test_a_loser_who_presses_again_after_the_answer_wins_nothing(source, presses):
    evening = on_a_double(source)
    evening.slap(1, 2)
    confirm(evening, source)
    evening.wait(2000)
    evening.slap(*[2] * presses, gap_ms=600)
    evening.wait(10_000)
    assert (evening.scene.question, tallies(evening)) == (None, [(1, 0), (0, 0), (0, 0)])


def test_a_press_after_a_bad_slap_is_named_and_pays_nothing():
    evening = started("ask", 3)
    evening.slap(1)
    evening.keys("*", 2000)
    evening.slap(2)
    evening.wait(10_000)
    assert tallies(evening) == [(0, 1), (1, 0), (0, 0)]


@pytest.mark.parametrize(("before", "after"), [("7", "7#"), ("", "77#")])
def test_a_later_press_waits_for_the_caller(before, after):
    evening = started("caller", 3)
    evening.slap(1)
    evening.keys(before, 0)
    evening.wait(4000)
    evening.slap(3)
    assert order(evening) == [("Ann", "first"), ("Cy", "4.2 s later")]
    assert evening.view.notices == ("Cy's press waits for the answer",)
    evening.keys(after, 10_000)
    assert ruling(evening).startswith("Ann: double 7 7")
    assert (tallies(evening), replay_agrees(evening)) == ([(1, 0), (0, 0), (0, 0)], True)


def test_a_check_of_the_cards_lasts_until_the_table_ends_it_and_refuses_later_presses():
    evening = started("ask", 3)
    evening.slap(1)
    evening.keys("A7", 60_000)
    evening.slap(3)
    assert evening.view.notices == ("The cards are being checked: Cy's press does not count",)
    evening.keys("7")
    assert (ruling(evening), tallies(evening)) == ("Ann: double 7 7", [(1, 0), (0, 0), (0, 0)])
    assert replay_agrees(evening)


def test_under_the_camera_too_a_press_cannot_wipe_the_cards_being_keyed():
    evening = started("camera", 3, replace(WIRED, camera=True))

    def land(name, sure):
        evening.hear(CardSeen(evening.us, parse_card(name), sure))
        evening.wait(700)

    evening.status(CAMERA_OUT, "No picture")  # only an unseen pile has its cards keyed
    evening.status(CAMERA_OUT, None)
    land("2C", False)
    land("3C", False)
    evening.slap(1)
    evening.keys("7")
    land("9D", True)
    evening.wait(4000)
    evening.slap(3)
    evening.keys("7", 1500)
    assert evening.said[2].startswith("Ann: double 7 7")


@pytest.mark.parametrize(("source", "before"), [("ask", "Ann first"), ("caller", "Ann: double")])
def test_when_a_new_slap_opens_the_one_before_stays_on_screen(source, before):
    evening = on_a_double(source)
    evening.slap(1)
    confirm(evening, source)
    evening.wait(3500)
    evening.slap(3)
    assert order(evening) == [("Cy", "first")]
    assert evening.scene.before.startswith(f"Before that, {before}")


def test_but_not_beside_a_correction_when_it_would_seem_to_be_the_last():
    evening = started("ask")
    for button in 1, 2:
        evening.slap(button)
        evening.wait(6000)
    assert evening.scene.before.startswith("Before that, Ann")
    evening.keys("#")
    evening.choose("A player is out of cards", "Bob")
    assert evening.scene.before == ""


def test_a_late_press_that_was_roughly_timed_shows_no_dead_heat():
    evening = started("ask", 3)
    evening.slap(1, 2, gap_ms=40)
    evening.wait(2000)
    evening.hear(SlapEdge(evening.us, 3, True, resolution_us=300_000))
    evening.wait(200)
    assert [(name, place == "first") for name, place in order(evening)] == [
        ("Ann", True),
        ("Bob", False),
        ("Cy", False),
    ]
    evening.wait(5000)
    assert tallies(evening) == [(1, 0), (0, 0), (0, 0)]


def test_nor_does_it_when_the_others_race_again():
    evening = started("ask", 4)
    evening.slap(1, 2, 3, gap_ms=40)
    evening.wait(2000)
    evening.hear(SlapEdge(evening.us, 4, True, resolution_us=300_000))
    evening.wait(200)
    evening.keys("*")
    assert order(evening)[0] == ("Bob", "first")


def test_the_first_press_stops_play_and_fills_the_screen_and_then_the_standings_return():
    evening = started("ask", 3)
    evening.press(2)
    evening.wait(1.5)
    assert (evening.table.lit, evening.cues[-1]) == ({2}, ("FIRST", 2))
    evening.slap(1)
    evening.wait(4000)
    assert evening.scene.question.fills
    assert order(evening) == [("Bob", "first"), ("Ann", "1.5 ms later")]
    evening.wait(1000)
    assert (evening.scene.question, evening.scene.seats[1].note) == (None, "")
    assert [name for name, _ in evening.scene.patterns] == ["Double", "Sandwich", "Top-bottom"]
    assert (tallies(evening), evening.cues[-1]) == ([(0, 0), (1, 0), (0, 0)], ("FIRST", 2))


@pytest.mark.parametrize("argument_s", [1, 4, 31, 600])
def test_one_key_calls_the_last_slap_bad_however_long_the_argument_took(argument_s):
    evening = started("ask")
    evening.slap(1)
    evening.wait(20_000)
    evening.slap(2)
    evening.wait(argument_s * 1000)
    evening.keys("*")
    assert (ruling(evening), tallies(evening)) == ("Bob: wrong slap, pays 1 card", [(1, 0), (0, 1)])
    assert [r.kind for r in game_of(evening).rulings] == ["slap-won", "slap-wrong"]
    assert replay_agrees(evening)


@pytest.mark.parametrize(
    ("keys", "said", "after"),
    [
        ("77", "Ann: double 7 7", (1, 0)),
        ("7892", "Ann: wrong slap on 9 8 7, pays 1 card", (0, 1)),
        ("7**", "Ann first", (1, 0)),
        ("*", "Ann first", (1, 0)),
    ],
)
def test_checking_the_cards_lets_the_box_rule(keys, said, after):
    evening = started("ask")
    evening.slap(1)
    evening.wait(40_000)
    evening.keys(f"A{keys}")
    evening.wait(16_000)
    assert (ruling(evening), tallies(evening)[0], replay_agrees(evening)) == (said, after, True)


def test_undoing_a_late_call_brings_the_good_slap_back_and_overturning_it_counts_once():
    evening = started("ask")
    evening.slap(1)
    evening.wait(9000)
    evening.keys("**#")
    assert tallies(evening)[0] == (1, 0)
    evening.keys("*A")
    assert tallies(evening)[0] == (0, 1)
    evening.keys("#")
    evening.choose("Put something right", "Overturn")
    assert (tallies(evening)[0], replay_agrees(evening)) == ((1, 0), True)


def test_the_clock_waits_for_the_table_and_time_up_is_seen_and_heard():
    evening = started("ask", ratscrew=RatScrewRules(minutes=1))
    evening.wait(90_000)
    assert (evening.scene.clock, hints(evening)["B"]) == ("1:00", "start the clock")
    evening.keys("B", 59_000)
    assert (evening.scene.clock, evening.scene.time_up) == ("0:01", False)
    evening.wait(3000)
    assert (evening.scene.time_up, evening.scene.banner.headline) == (True, "Last pile")
    assert evening.cues == [("TIME_UP", 1, 2)] * 3


@pytest.mark.parametrize(("keys", "winner"), [("# 30# 22# #", "Ann"), ("* #", "Bob")])
def test_counts_that_do_not_make_the_deck_are_queried(keys, winner):
    evening = started("ask")
    evening.keys("#")
    evening.choose("End the game", "Now")
    evening.keys("#")
    evening.keys("3# 22#")
    assert ruling(evening) == "That makes 25 cards, not 52, count again?"
    evening.keys(keys)
    assert isinstance(evening.scene, GameOverView)
    assert evening.scene.headline == f"{winner} wins"
