"""Games that the box deals."""

from dataclasses import replace
from itertools import pairwise

import pytest

from referee.messages.capabilities import Capabilities
from referee.messages.inputs import FlipEdge, KeyPress, Shown, SlapEdge
from referee.messages.settings import Sitter
from referee.messages.views import GameOverView
from referee.rules.ratscrew.events import Flip
from referee.table.ratscrew.game import RatScrewGame
from referee.table.shared.times import margin
from referee.text.language import english
from tests.table.evening import Evening
from tests.table.ratscrew.games import counts, game_of, replay_agrees, ruling, stacked, started, top


def test_the_ruling_gives_its_reason_lights_the_lamp_and_stays_up():
    evening = stacked("2 7 7 4", "3 K 5")
    evening.keys("11111")
    evening.slap(2, 1, gap_ms=23.4)
    assert (ruling(evening), evening.table.lit) == ("Bob: sandwich 7 K 7, 23.4 ms before Ann", {2})
    evening.wait(9000)
    evening.keys("1")
    assert evening.said == [ruling(evening)] == ["Bob: sandwich 7 K 7, 23.4 ms before Ann"]
    assert evening.table.lit == set()


def test_nothing_hints_that_a_pattern_is_showing_unless_teaching():
    double, other, taught = (
        stacked("7 2", "7 3"),
        stacked("7 2", "8 3"),
        stacked("7 2", "7 3", teaching=True),
    )
    for evening in double, other, taught:
        evening.keys("11")
    assert replace(double.scene, top=()) == replace(other.scene, top=())
    assert double.cues == other.cues
    assert taught.scene.lesson == "Double and top-bottom! Slap now"


def test_a_card_counts_from_when_it_reached_the_screen():
    evening = stacked("7 2", "7 3")
    evening.keys("1")
    table, us = evening.table, evening.us
    table.add(KeyPress(us, "1"))
    table.run_until(us)
    assert top(evening) == "7 7"
    evening.press(1, after_ms=10)
    table.add(Shown(us + 16_000, evening.view.receipt))
    evening.us += 200_000
    evening.wait(0)
    assert (ruling(evening), top(evening)) == ("Ann: wrong slap on 7, pays 1 card", "7 7")
    assert replay_agrees(evening)


def test_a_seats_own_flip_button_works_only_on_its_turn():
    evening = stacked("2 3", "4 5")
    for button in 2, 1, 1, 0:
        evening.hear(FlipEdge(evening.us, button, True), FlipEdge(evening.us + 9000, button, False))
        evening.wait(100)
    assert top(evening) == "2 4"


def test_the_beat_is_uneven_about_its_pace():
    evening = stacked("2 " * 40, "3 " * 40, beat_ms=1000)
    evening.wait(60_000)
    flips = [event.us for event in evening.tape.events if isinstance(event, Flip)]
    gaps = [later - earlier for earlier, later in pairwise(flips)]
    assert 600_000 <= min(gaps) < 750_000 < 1_250_000 < max(gaps) <= 1_400_000
    assert sum(gaps) / len(gaps) == pytest.approx(1_000_000, rel=0.1)


def test_a_pause_stops_the_clock_and_the_buttons():
    evening = stacked("J 9", "2 3")
    evening.keys("11#")
    evening.slap(2)
    evening.wait(60_000)
    evening.keys("*")
    assert (top(evening), evening.scene.turn) == ("J 2", "Ann is taking the pile")
    evening.wait(1300)
    assert evening.said == ["Ann takes the pile, 2 cards"]
    assert replay_agrees(evening)


def test_letting_go_after_a_pause_is_no_slap():
    evening = stacked("2 9", "3 4")
    evening.keys("1#")
    evening.hear(SlapEdge(evening.us, 1, True))
    evening.keys("*")
    evening.hear(*(SlapEdge(evening.us + at * 2000, 1, bool(at % 2)) for at in range(5)))
    evening.wait(500)
    assert evening.said == []


def test_the_last_slap_can_be_undone_from_the_game_over_screen():
    evening = stacked("7 2", "7")
    evening.keys("11")
    evening.slap(1)
    assert (evening.scene.headline, evening.cues[-1]) == ("Ann wins", ("GAME_WON", 1))
    evening.keys("*#")
    assert (top(evening), ruling(evening)[:6]) == ("7 7", "Undone")


def test_a_rematch_passes_the_lead_but_not_on_a_stray_flip():
    evening = started("box", 3)
    evening.keys("#")
    evening.choose("End the game", "Now")
    evening.keys("#")
    evening.keys("A", hasty=True)
    evening.wait(2000)
    evening.keys("12")
    assert isinstance(evening.scene, GameOverView)
    evening.keys("A")
    assert (evening.scene.turn, counts(evening)) == ("Bob leads", [17, 18, 17])


def test_a_stuck_button_is_named_and_the_others_play_on():
    evening = stacked("7 2", "7 3")
    evening.hear(SlapEdge(evening.us, 1, True))
    evening.wait(5000)
    evening.keys("11")
    evening.slap(2)
    assert evening.view.notices == ("Button 1 (Ann) is stuck",)
    assert ruling(evening).startswith("Bob: double")


def test_so_is_a_chattering_one_which_stays_off_the_tape():
    evening = stacked("7 2", "7 3")
    evening.hear(*(SlapEdge(evening.us + at * 500, 1, not at % 2) for at in range(4000)))
    evening.wait(1000)
    evening.keys("11")
    evening.slap(2)
    assert evening.view.notices == ("Button 1 (Ann) is chattering",)
    assert ruling(evening) == "Bob: double 7 7 and top-bottom 7…7, takes 2 cards"
    assert len(evening.tape.events) < 450


def test_a_keyboard_game_says_how_close_a_dead_heat_is():
    evening = started("box", capabilities=Capabilities(slap_keys=tuple("qp")))
    assert evening.scene.caption == "Slaps within 10 ms are a dead heat"
    assert [seat.slap_key for seat in evening.scene.seats] == ["q", "p"]


@pytest.mark.parametrize(
    ("us", "resolution_us", "shown"),
    [
        (23_449, 1, "23.4 ms"),
        (450, 1, "0.45 ms"),
        (23_449, 10_000, "about 20 ms"),
        (47_000, 17_345, "about 40 ms"),
    ],
)
def test_a_margin_is_never_finer_than_was_measured(us, resolution_us, shown):
    assert english(margin(us, resolution_us)) == shown


def test_a_latecomer_takes_their_place_in_the_circle():
    seating = (Sitter(1, "Ann"), Sitter(4, "Bob"))
    evening = Evening(seating=seating, players=("Cy",))
    evening.choose("Rat Screw")
    evening.keys("A")
    evening.choose("Cards", "The box deals")
    evening.keys("*##")
    evening.choose("Players", "Someone joins", "Button 2", "Cy")
    badges = [(seat.badge.number, seat.badge.name) for seat in evening.scene.seats]
    assert badges == [(1, "Ann"), (2, "Cy"), (4, "Bob")]
    assert replay_agrees(evening)


@pytest.mark.parametrize("seed", range(3))
def test_computers_play_a_whole_game_that_its_tape_repeats(seed):
    seating = (Sitter(1, "Easy", computer="easy"), Sitter(2, "Hard", computer="hard"))
    evening = Evening(Capabilities(), seed, seating=seating)
    evening.choose("Rat Screw")
    evening.keys("#")
    while not game_of(evening).position.winners:
        evening.wait(60_000)
    assert (evening.said[-1][:9], replay_agrees(evening)) == ("Hard wins", True)


def test_a_game_carries_on_from_its_tape_with_the_rest_of_its_claim_window():
    before = stacked("J 9", "2 3")
    before.keys("11")
    setup, events, _ = before.tape
    after = Evening()
    after.wait(777_000)
    after.stage.open(RatScrewGame(after.stage, setup, after.stage.home, events))
    after.wait(1400)
    assert after.scene == before.scene
    after.wait(100)
    assert after.said == ["Ann takes the pile, 2 cards"]
