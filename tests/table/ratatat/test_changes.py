"""Names, seats and house rules, changed in the middle of a game."""

from referee.messages.settings import Sitter
from referee.rules.ratatat.setup import RatATatRules
from referee.table.ratatat.game import RatATatGame
from tests.table.evening import Evening, seated
from tests.table.ratatat.games import playing, scores


def columns(evening):
    return [(c.badge.number, c.badge.name, c.total) for c in evening.scene.sheet.columns]


def moved_and_renamed():
    evening = playing(3, by_totals=True)
    evening.keys("1# 2# 3# #")
    evening.choose("Players", "Change a seat", "Ann", "Button 3")
    evening.keys("#")
    evening.choose("Players", "Change a name", "Bob", "A new name")
    evening.keys("3#")
    return evening


def test_scores_follow_their_players_and_a_rematch_seats_them_as_they_are_now():
    evening = moved_and_renamed()
    assert columns(evening) == [(1, "Cy", 3), (2, "D", 2), (3, "Ann", 1)]
    evening.wait(10_000)
    evening.slap(3)
    assert evening.scene.banner.headline == "Ann: rat-a-tat-cat!"
    evening.keys("0# 0# 0# 0# 0# 0# A")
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


def test_a_name_that_is_in_the_game_cannot_be_given_twice():
    evening = playing()
    evening.stage.remember(players=("Ann", "Bob"))
    evening.keys("#")
    evening.choose("Players", "Change a name", "Ann", "Bob")
    assert evening.view.notices == ("Bob is already in this game",)


def test_house_rules_change_from_the_round_in_play_and_are_remembered():
    evening = playing(by_totals=True)
    evening.slap(1)
    evening.keys("5# 1# #")
    evening.choose("House rules", "Caller's penalty")
    evening.keys("10#")
    evening.choose("Length", "Rounds")
    evening.keys("5# *")
    evening.keys("*")
    evening.wait(10_000)
    evening.slap(1)
    evening.keys("5# 1#")
    assert (scores(evening), evening.scene.sheet.title) == ([[5, 1], [15, 1]], "Round 3 of 5")
    assert evening.stage.settings.ratatat == RatATatRules(rounds=5, caller_penalty=10)
