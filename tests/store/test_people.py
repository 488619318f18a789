"""Guests, and players who are renamed, merged or removed, from the keypad and by command."""

import pytest

from referee.messages.settings import DrillTime
from referee.rules.ratatat.setup import RatATatRules
from tests.store.night import Night, sql
from tests.store.scripted import running


@pytest.fixture
def family(data):
    """Katie has beaten Bob twice, and Bob has beaten Kate."""
    with running(data) as box:
        for names in ("Katie", "Bob"), ("Katie", "Bob"), ("Bob", "Kate"):
            box.play(1, names=names)


def listed(night):
    return [(item.label, item.value) for item in night.scene.items]


def figures(ask, name):
    return {record["player"]: record[name] for record in ask("records")}


def test_a_rename_to_a_name_that_is_taken_offers_a_merge_that_can_be_taken_back(data, family, ask):
    before = ask("records")
    drills = DrillTime("Katie", "", "double", 500), DrillTime("Kate", "", "double", 700)
    with Night(data) as night:
        night.stage.remember(players=("Katie", "Kate"), drills=drills)
        night.look("Players", "Katie", "Rename")
        night.keys("55 2 8 33#")
        assert night.scene.title == "Merge Katie into Kate?"
        assert night.scene.text[0] == "Katie's 2 games will count for Kate."
        night.keys("#")
        assert listed(night) == [
            ("Bob", "3 games"),
            ("Kate", "3 games"),
            ("Katie", "merged into Kate"),
        ]
        assert night.stage.settings.players == ("Kate",)
        assert {time.player for time in night.stage.settings.drills} == {"Kate"}
        night.look("Past games")
        assert night.scene.items[-1].label == "Rat-a-Tat Cat: Kate wins"
        night.look("Players", "Katie")
        night.keys("#")
        assert night.stage.settings.drills == drills
    assert ask("records") == before


def test_a_removal_moves_no_other_rating_and_can_be_taken_back(data, family, ask, referee):
    before = figures(ask, "rating")
    said = referee("players", "--remove", "katie", "--data", data)[1]
    assert said.startswith("Katie has left the records, with 2 games")
    assert figures(ask, "rating") == {"Bob": before["Bob"], "Kate": before["Kate"]}
    assert ask("players")[-1] == {"name": "Katie", "games": 2, "removed": True, "merged_into": None}
    referee("players", "--bring-back", "Katie", "--data", data)
    assert figures(ask, "rating") == before


def test_a_running_box_follows_the_command(data, family, referee, ask, monkeypatch):
    monkeypatch.setattr("referee.store.store._LOOK_S", 0.01)
    with Night(data) as night:
        night.score("1# 2# 1# 2#", "Katie", "Bob")
        night.stage.home()
        night.stage.remember(pronunciations={"Katie": "Kay tee"})
        night.until(lambda: "Kay tee" in str(sql(data, "SELECT value FROM settings")))
        referee("players", "--rename", "Katie", "ნინო", "--data", data)
        night.until(lambda: night.stage.settings.seating[0].name == "ნინო")
        assert night.stage.settings.pronunciations == {}
    assert figures(ask, "wins")["ნინო"] == 3
    assert "ნინო, Bob  ნინო wins" in referee("history", "--data", data)[1]


def test_the_configuration_does_not_bring_a_player_back(data):
    with Night(data, players=("Ann", "Bob", "Cy")) as night:
        night.look("Players", "Bob", "Remove")
        night.keys("#")
        night.choose("Ann", "Rename")
        night.keys("2 555#")
    with Night(data, players=("Ann", "Bob", "Cy")) as night:
        assert night.stage.settings.players == ("Al", "Cy")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--remove", "Di"], "no player called Di"),
        (["--remove", ""], "name"),
        (["--merge", "Katie", "Di"], "no player called Di"),
        (["--merge", "Katie", "KATIE"], "two different players"),
        (["--merge", "Katie", "Bob"], "both Katie and Bob sat in 2 games"),
        (["--rename", "Katie", "kate"], "kate is taken"),
        (["--rename", "Katie", "Player 2"], "for a guest"),
        (["--bring-back", "Bob"], "nobody called Bob"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(data, family, refusal, ask, arguments, cause):
    before = ask("players")
    assert cause in refusal("players", *arguments, "--data", data)
    assert ask("players") == before


def test_a_guest_holds_no_records_until_the_seat_is_given_to_someone(data, ask, referee):
    with Night(data) as night:
        night.score("1# 2# 1# 2#", "Player 1", "Bob")
    assert figures(ask, "wins") == {"Bob": 0}
    assert ask("history", 1)["result"].startswith("Player 1 wins")
    referee("edit", 1, "--give", "Player 1", "Bob", "--data", data)
    assert figures(ask, "wins") == {"Bob": 1}
    assert [person["name"] for person in ask("players")] == ["Bob"]


def test_a_game_from_before_there_were_guests_keeps_its_records(data, ask):
    with running(data) as box:
        box.play(1, names=("Player 1", "Bob"))
    assert figures(ask, "wins") == {"Player 1": 1, "Bob": 0}


def test_ratings_follow_the_finishing_order_when_the_winners_are_level(data, ask):
    names = "Ann", "Bob", "Cy", "Di", "Ed"
    with Night(data) as night:
        night.score("3# 3# 9# 14# 20#", *names, ratatat=RatATatRules(rounds=1))
    ann, bob, cy, di, ed = map(figures(ask, "rating").get, names)
    assert ann == bob > cy > di > ed
