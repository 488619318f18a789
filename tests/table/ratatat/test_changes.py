"""Names, seats and house rules, changed in the middle of a game."""

import pytest

from referee.messages.settings import Sitter
from referee.rules.ratatat.entries import Hand
from referee.rules.ratatat.game import RatATat
from referee.rules.ratatat.setup import RatATatRules, RatATatSetup
from referee.store.tape.results import ratatat_results
from referee.table.ratatat.game import RatATatGame
from tests.table.evening import Evening, seated
from tests.table.ratatat.games import playing, scores, taped


def columns(evening):
    return [(c.badge.number, c.badge.name, c.total) for c in evening.scene.sheet.columns]


def moved_and_renamed():
    evening = playing(3, by_totals=True)
    evening.keys("1# 2# 3# # #")
    evening.choose("Players", "Change a seat", "Ann", "Button 3")
    evening.keys("#")
    evening.choose("Players", "Change a name", "Bob", "A new name")
    evening.keys("3#")
    return evening


def test_scores_follow_their_players_and_a_rematch_seats_them_as_they_are_now():
    evening = moved_and_renamed()
    assert columns(evening) == [(1, "Cy", 3), (2, "D", 2), (3, "Ann", 1)]
    evening.slap(3)
    assert evening.scene.banner.headline == "Ann: rat-a-tat-cat!"
    evening.keys("0# 0# 0# # 0# 0# 0# # A")
    assert evening.tape.setup.players == ("Cy", "D", "Ann")


def test_both_changes_can_be_undone():
    evening = moved_and_renamed()
    evening.keys("*# *#")
    assert columns(evening) == [(1, "Ann", 1), (2, "Bob", 2), (3, "Cy", 3)]
    assert evening.stage.settings.seating == seated("Ann", "Bob", "Cy")


def test_both_changes_survive_a_power_cut():
    before = moved_and_renamed()
    after = Evening(seating=seated("Annie", "Bob", "Cy"))  # she was renamed in History meanwhile
    after.stage.open(RatATatGame(after.stage, before.tape.setup, print, before.tape.events))
    assert columns(after) == columns(before)
    assert after.stage.settings.seating == (Sitter(1, "Cy"), Sitter(2, "D"), Sitter(3, "Annie"))


def test_choosing_a_seated_name_swaps_the_two_players_and_their_scores_follow():
    evening = playing(by_totals=True)
    evening.stage.remember(players=("Ann", "Bob"))
    evening.keys("5# 9# # #")
    evening.choose("Players", "Change a name", "Ann", "Bob")
    columns = [(c.badge.number, c.badge.name, c.total) for c in evening.scene.sheet.columns]
    assert sorted(columns) == [(1, "Bob", 9), (2, "Ann", 5)]


def test_the_name_of_a_player_who_has_left_cannot_be_given_to_another():
    evening = playing(3)
    evening.stage.remember(players=("Ann", "Bob", "Cy"))
    evening.keys("#")
    evening.choose("Players", "Someone leaves", "Cy")
    evening.keys("##")
    evening.choose("Players", "Change a name", "Ann", "Cy")
    assert evening.view.notices == ("Cy is already in this game",)


def test_house_rules_change_from_the_round_in_play_and_are_remembered():
    evening = playing(by_totals=True)
    evening.slap(1)
    evening.keys("5# 1# # #")
    evening.choose("House rules", "Caller's penalty")
    evening.keys("10#")
    evening.choose("Length", "Rounds")
    evening.keys("5# *")
    evening.keys("*")
    evening.slap(1)
    evening.keys("5# 1# #")
    assert (scores(evening), evening.scene.sheet.title) == ([[5, 1], [15, 1]], "Round 3 of 5")
    assert evening.stage.settings.ratatat == RatATatRules(rounds=5, caller_penalty=10)


def players(evening, *labels):
    evening.keys("#")
    evening.choose("Players", *labels)


def after_bob_has_missed_a_round():
    evening = playing(3, by_totals=True, rounds=3)
    evening.stage.remember(players=("Ann", "Bob", "Cy", "Di"))
    evening.keys("1# 2# 3# #")
    players(evening, "Someone leaves", "Bob")
    evening.keys("# 4# 9# #")
    return evening


@pytest.mark.parametrize(
    "labels", [("Someone comes back", "Bob"), ("Someone joins", "Button 2", "Bob")], ids=str
)
def test_a_player_who_leaves_and_comes_back_has_one_column_and_one_game(labels):
    evening = after_bob_has_missed_a_round()
    players(evening, *labels)
    assert columns(evening) == [(1, "Ann", 5), (2, "Bob", 11), (3, "Cy", 12)]
    evening.keys("20# 0# 5# #")
    assert evening.scene.headline == "Bob wins"
    tallies = evening.stage.summary.tallies
    assert [(t.name, t.score, t.status) for t in tallies] == [
        ("Ann", 25, ""),
        ("Bob", 11, ""),
        ("Cy", 17, ""),
    ]
    assert taped(evening)["missed"] == [{"round": 2, "seat": 2}]


def test_a_player_whose_button_has_been_taken_comes_back_at_another():
    evening = after_bob_has_missed_a_round()
    players(evening, "Someone joins", "Button 2", "Di")
    players(evening, "Someone comes back", "Bob", "Button 5")
    assert columns(evening) == [(1, "Ann", 5), (2, "Di", 12), (3, "Cy", 12), (5, "Bob", 11)]


def test_a_latecomers_column_adds_up_from_the_start_that_it_shows():
    evening = after_bob_has_missed_a_round()
    players(evening, "Someone joins", "Button 4", "Di")
    evening.keys("1# 2# 3# # B")
    sheet = evening.scene
    assert [column.start for column in sheet.columns] == [0, 0, 0, 12]
    for place, column in enumerate(sheet.columns):
        scores = [row.scores[place] for row in sheet.rows]
        assert column.start + sum(score.points for score in scores if score) == column.total


def test_with_a_limit_whoever_lasts_longer_finishes_higher():
    evening = playing(3, by_totals=True, limit=30)
    evening.keys("30# 20# 1# # 25# 1# #")
    assert [(c.badge.name, c.total) for c in evening.scene.columns] == [
        ("Cy", 2),
        ("Bob", 45),
        ("Ann", 30),
    ]
    assert [tally.place for tally in evening.stage.summary.tallies] == [3, 2, 1]


def test_a_game_from_an_earlier_release_is_carried_on_with_rounds_that_stay_open():
    setup = RatATatSetup(("Ann", "Bob"), stays_open=False)
    past = [Hand(0, 1, total=1), Hand(1, 2, total=2)]
    evening = Evening(seating=seated("Ann", "Bob"))
    evening.stage.open(game := RatATatGame(evening.stage, setup, print, past))
    evening.keys("1111 2222")
    assert evening.scene.sheet.title == "Round 2 of 2"
    evening.keys("#")
    assert evening.scene.headline == "Ann wins"
    assert ratatat_results(RatATat(setup, game.live.events))["totals"] == [5, 10]
