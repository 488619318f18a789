"""What is stored and exported of players who come late, come back or go out."""

import csv
import io
from collections import Counter

from referee.rules.ratatat.setup import RatATatRules
from tests.store.night import Night


def exported(referee, data, *how):
    return list(csv.DictReader(io.StringIO(referee("export", *how, "--data", data)[1])))


def test_every_column_adds_up_and_a_player_who_came_back_played_one_game(data, referee, ask):
    with Night(data) as night:
        night.score("1# 2# 30#", "Ann", "Bob", "Cy")
        night.keys("#")
        night.choose("Players", "Someone joins", "Button 4", "A new name")
        night.keys("3# #")
        night.choose("Players", "Someone leaves", "Bob")
        night.keys("# 4# 5# 6# #")
        night.choose("Players", "Someone joins", "Button 2", "Bob")
        night.keys("1# 1# 1# 1#")
        night.look("Past games", "Rat-a-Tat")
        night.keys("B")
        assert [column.start for column in night.scene.columns] == [0, 0, 0, 30]
    sums = Counter()
    for row in exported(referee, data, "--rounds"):
        sums[row["name"]] += int(row["start"]) + int(row["score"])
    totals = {row["name"]: int(row["total"]) for row in exported(referee, data)}
    assert sums == totals == {"Ann": 6, "Bob": 9, "Cy": 36, "D": 37}
    assert ask("history")[0]["starts"] == [0, 0, 0, 30]
    lines = referee("history", 1, "--data", data)[1].splitlines()
    assert ["start", "30"] in [line.split() for line in lines]
    assert [record["games"] for record in ask("records")] == [1] * 4


def test_the_first_one_out_is_last_in_the_history_and_the_ratings(data, referee, ask):
    with Night(data) as night:
        night.stage.remember(ratatat=RatATatRules(limit=30))
        night.score("30# 20# 1# 25# 1#", "Ann", "Bob", "Cy")
        night.look("Past games", "Rat-a-Tat")
        assert [standing.name for standing in night.scene.standings] == ["Cy", "Bob", "Ann"]
    assert [row["place"] for row in exported(referee, data)] == ["3", "2", "1"]
    ratings = {record["player"]: record["rating"] for record in ask("records")}
    assert ratings["Cy"] > ratings["Bob"] > ratings["Ann"]
