"""People and rules that change in the middle of a game, and what the screen says of it all."""

from dataclasses import replace

import pytest

from referee.messages.settings import Sitter
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import PRESETS, RatScrewRules, remembered_rules_from
from referee.table.shared.times import margin
from referee.text.language import english
from tests.table.ratscrew.games import (
    counts,
    game_of,
    replay_agrees,
    ruling,
    stacked,
    started,
    tallies,
    top,
)


def change(evening, *labels):
    evening.keys("#")
    evening.choose(*labels)


def seats(evening):
    return [(seat.badge.number, seat.badge.name) for seat in evening.scene.seats]


def test_a_new_handicap_counts_from_the_next_slap_and_is_remembered():
    evening = started("ask")
    evening.slap(1, 2, gap_ms=100)
    evening.wait(6000)
    change(evening, "Players", "Head start", "Ann", "A handicap")
    evening.keys("300#")
    evening.slap(1, 2, gap_ms=100)
    evening.wait(6000)
    assert (tallies(evening), replay_agrees(evening)) == ([(1, 0), (1, 0)], True)
    assert evening.stage.settings.handicaps == {"Ann": 300}
    evening.keys("#44")
    assert [lane.remark for lane in evening.scene.lanes] == ["first", "100.0 ms behind"]


def test_undoing_it_forgets_it():
    evening = started("ask")
    change(evening, "Players", "Head start", "Ann", "A handicap")
    evening.keys("300#*#")
    assert (evening.scene.seats[0].note, evening.stage.settings.handicap_ms("Ann", 1)) == ("", 0)


def test_a_player_who_moves_takes_their_cards_and_handicap_and_the_turn_goes_clockwise():
    evening = started("caller", 3, handicaps={"Ann": 200})
    change(evening, "Players", "Change a seat", "Ann", "Button 2")
    assert (seats(evening), counts(evening)) == ([(1, "Bob"), (2, "Ann"), (3, "Cy")], [17, 18, 17])
    evening.keys("5")
    assert (evening.scene.turn, evening.scene.seats[1].note) == ("Cy to play", "+200 ms")
    evening.slap(2)
    evening.wait(100)
    assert evening.scene.question.order[0][0].name == "Ann"
    assert evening.stage.settings.seating == (Sitter(1, "Bob"), Sitter(2, "Ann"), Sitter(3, "Cy"))
    assert replay_agrees(evening)


def test_a_new_name_or_a_latecomer_brings_that_players_own_handicap():
    evening = started("ask")
    evening.stage.remember(players=("Di", "Ed"), handicaps={"Di": 150, "Ed": 250})
    change(evening, "Players", "Change a name", "Bob", "Di")
    change(evening, "Players", "Someone joins", "Button 5", "Ed")
    assert seats(evening) == [(1, "Ann"), (2, "Di"), (5, "Ed")]
    assert [seat.note for seat in evening.scene.seats] == ["", "+150 ms", "no cards, +250 ms"]
    assert replay_agrees(evening)


def test_new_house_rules_judge_the_next_slap_and_the_next_game():
    evening = stacked("3 2", "7 5")
    evening.keys("11")
    change(evening, "House rules", "Patterns", "Tens")
    evening.keys("***")
    evening.slap(1)
    assert ruling(evening).startswith("Ann: tens 3 7")
    assert ("tens" in evening.stage.settings.ratscrew.patterns, replay_agrees(evening)) == (
        True,
        True,
    )


@pytest.mark.parametrize(("minutes", "clock"), [(5, "3:30"), (0, "")])
def test_more_time_can_be_given_even_when_it_is_up(minutes, clock):
    evening = started("caller", ratscrew=RatScrewRules(minutes=1))
    evening.keys("2", 90_000)
    change(evening, "House rules", "Time limit")
    evening.keys(f"{minutes}#**")
    assert (evening.scene.clock, evening.scene.time_up) == (clock, False)


def test_a_caller_who_tires_can_stop():
    evening = started("caller")
    evening.keys("234")
    change(evening, "Where the cards", "Real cards: the box says")
    evening.slap(2)
    evening.wait(6000)
    assert (tallies(evening), evening.view.notices) == ([(0, 0), (1, 0)], ())
    assert (evening.stage.settings.source, replay_agrees(evening)) == (CardSource.ASK, True)
    evening.keys("#11#*#")
    assert (game_of(evening).position.source, top(evening)) == (CardSource.CALLER, "2 3 4")


def test_a_caller_who_takes_over_in_mid_pile_keys_each_card_once():
    evening = started("ask")
    change(evening, "Where the cards", "Real cards, each")
    evening.keys("99")
    evening.slap(2)
    evening.keys("#", 4000)
    assert ruling(evening).startswith("Bob: double 9 9")
    assert replay_agrees(evening)


@pytest.mark.parametrize(
    ("labels", "title"),
    [
        (("End the game", "Now"), "End the game?"),
        (("Players", "Someone leaves", "Ann"), "Ann leaves?"),
    ],
)
def test_ending_or_leaving_says_what_it_will_do_and_waits(labels, title):
    evening = stacked("2 3", "4 5 6")
    change(evening, *labels)
    assert evening.scene.title == title
    evening.keys("2*")
    assert not game_of(evening).rulings
    evening.choose(labels[-1])
    evening.keys("#")
    assert (evening.scene.headline, replay_agrees(evening)) == ("Bob wins", True)


@pytest.mark.parametrize(("stacks", "ends"), [(("2", "3"), True), (("2", "3", "4"), False)])
def test_the_last_but_one_to_leave_is_told_that_it_ends_the_game(stacks, ends):
    evening = stacked(*stacks)
    change(evening, "Players", "Someone leaves", "Ann")
    assert ("ends the game" in evening.scene.text[0]) == ends


def test_nobody_is_offered_a_swap_with_themselves():
    evening = stacked("2", "3")
    change(evening, "Players", "Change a seat", "Ann")
    assert [item.value for item in evening.scene.items if "swap" in item.value] == ["swap with Bob"]


@pytest.mark.parametrize(("preset", "paid"), [("kids", 1), ("standard", 12)])
def test_kids_pay_one_penalty_a_card_and_others_one_a_slap(preset, paid):
    evening = started("box", ratscrew=replace(PRESETS[preset], patterns=()))
    evening.keys("1")
    evening.slap(*[1, 2] * 12, gap_ms=250)
    assert counts(evening) == [25 - paid, 26 - paid]
    evening.keys("1")
    evening.slap(1)
    assert tallies(evening)[0][1] == paid + 1


def test_kids_as_the_last_release_remembered_it_is_still_kids():
    then = {"patterns": ["double"], "covered_grace_ms": 250, "strikes": 3, "minutes": 10}
    assert remembered_rules_from(then) == PRESETS["kids"]
    for other in {"strikes": 2}, {"one_penalty_a_card": False}:
        assert not remembered_rules_from(then | other).one_penalty_a_card


def test_a_banner_fades_and_goes_as_cards_are_played():
    evening = stacked("7 2 4 6 8", "7 3 5 9 10")
    evening.keys("11")
    evening.slap(1)
    shown = []
    for _ in range(4):
        evening.keys("1")
        shown.append(evening.scene.banner and evening.scene.banner.faded)
    assert shown == [False, True, True, None]


def test_with_no_cards_to_go_by_it_fades_with_time():
    evening = started("ask")
    evening.press(1)
    evening.wait(9001.25)
    assert not evening.scene.banner.faded
    assert evening.table.deadline_us - evening.us == 1_000_000
    evening.wait(1000)
    assert evening.scene.banner.faded


@pytest.mark.parametrize(("face_up", "under"), [(True, (1, 0)), (False, (0, 1))])
def test_only_a_face_down_penalty_is_called_face_down(face_up, under):
    evening = started("box", ratscrew=RatScrewRules(penalty_face_up=face_up))
    evening.keys("1")
    evening.slap(2)
    assert (evening.scene.penalties, evening.scene.face_down) == under


def test_a_long_time_is_given_in_seconds():
    times = margin(25_240_000, 1), margin(25_240_000, 10_000), margin(183_000, 10_000)
    assert tuple(map(english, times)) == ("25.2 s", "25.2 s", "about 180 ms")
