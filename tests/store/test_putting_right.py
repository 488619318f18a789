"""History can be put right, on the screen and from the command line, and the records follow."""

import json
import shutil
from pathlib import Path

import pytest

from tests.store.night import Night, sql
from tests.store.test_records import two_races

FIRST = Path(__file__).parents[1] / "fixtures" / "format-1"


@pytest.fixture
def night(data):
    """Bob has won game 1, of Rat-a-Tat Cat, by 8 to 12. Ann has won game 2, of Rat Screw."""
    with Night(data) as night:
        night.score("7# 3# 5# 5#")
        night.stage.home()
        two_races(night)
        night.keys("#")
        night.choose("End the game", "Say who", "Ann")
        night.stage.home()
        night.look("Past games")
        yield night


@pytest.fixture
def wins(ask):
    return lambda: {(r["game"], r["player"]) for r in ask("records") if r["wins"]}


@pytest.fixture
def replayed(referee, data, tmp_path):
    def replay(game):
        (tmp_path / "tape").write_text(referee("history", game, "--tape", "--data", data)[1])
        return json.loads(referee("replay", tmp_path / "tape", "--json")[1])

    return replay


def put_right(night, game, *labels):
    night.look("Past games", game)
    night.keys("C")
    night.choose(*labels)


def yes(night):
    night.wait(1000)
    night.keys("#")
    night.wait(1000)


def test_a_game_is_deleted_only_by_a_yes_and_can_be_brought_back(night, wins, ask):
    put_right(night, "Rat Screw", "Delete")
    night.keys("2 2 *")
    assert len(ask("history")) == 2
    night.choose("Delete")
    yes(night)
    assert (night.scene.reason[:20], wins()) == ("This game is deleted", {("ratatat", "Bob")})
    night.keys("*")
    assert [item.label for item in night.scene.items] == ["Rat-a-Tat Cat: Bob wins"]
    night.look("Deleted games", "Rat Screw")
    night.keys("D *")
    assert night.scene.text == ("No game has been deleted.",)
    assert wins() == {("ratatat", "Bob"), ("ratscrew", "Ann")}


def test_a_corrected_score_changes_the_winner_and_the_tape_agrees(night, wins, replayed):
    put_right(night, "Rat-a-Tat", "Correct a score", "Round 1", "Ann")
    night.keys("1#")
    assert night.scene.text == (
        "Round 1: Ann holds 1. The sheet had 7.",
        "The result will be: Ann wins.",
    )
    yes(night)
    assert (night.scene.headline, replayed(1)["totals"]) == ("Ann wins", [6, 8])
    assert wins() == {("ratatat", "Ann"), ("ratscrew", "Ann")}


def test_a_corrected_winner_keeps_the_piles_and_the_tape_agrees(night, wins, replayed, ask):
    put_right(night, "Rat Screw", "Say who won", "Bob")
    yes(night)
    assert (night.scene.headline, replayed(2)["winners"]) == ("Bob wins", [2])
    assert wins() == {("ratatat", "Bob"), ("ratscrew", "Bob")}
    assert {r["player"]: r["piles"] for r in ask("records") if r["piles"]} == {"Ann": 2}


def test_a_correction_can_be_undone_on_the_screen(night, wins, replayed):
    before = wins(), replayed(2)
    for labels in ["Say who won", "Bob"], ["Undo the last change"]:
        put_right(night, "Rat Screw", *labels)
        yes(night)
    assert (night.scene.headline, (wins(), replayed(2))) == ("Ann wins", before)


def test_a_seat_given_to_someone_in_the_game_is_swapped(night, wins):
    put_right(night, "Rat-a-Tat", "Give a seat", "Bob", "Ann")
    yes(night)
    assert [s.name for s in night.scene.standings] == ["Ann (as Bob)", "Bob (as Ann)"]
    assert night.scene.headline == "Won by Ann (as Bob)"
    assert wins() == {("ratatat", "Ann"), ("ratscrew", "Ann")}


def test_the_same_from_the_command_line_while_the_box_runs(night, referee, data, wins, ask):
    def edit(*words):
        status, out, err = referee("edit", *words, "--data", data)
        assert (status, err) == (0, "")
        return out

    assert "Zo\xeb (as Ann)" in edit(1, "--give", "ann", "Zoe\u0308")
    edit(1, "--score", 2, "ZO\xcb", 0)
    edit(2, "--winner", 2)
    assert wins() == {("ratatat", "Zo\xeb"), ("ratscrew", "Bob")}
    assert "--undelete" in edit(1, "--delete")
    assert [[game["id"] for game in ask("history", *how)] for how in ([], ["--deleted"])] == [
        [2],
        [1],
    ]
    assert "ratatat" not in referee("export", "--data", data)[1]
    assert ask("history", 1)["deleted"] is True
    edit(1, "--undelete")
    assert ask("history", 1)["players_now"] == ["Zo\xeb", "Bob"]


def test_a_number_is_a_seat_or_a_button_and_is_refused_if_it_could_be_two_players(
    data, referee, refusal
):
    with Night(data) as night:
        night.score("7# 3# #")
        night.choose("Players", "Change a seat", "Bob", "Button 5")
        night.keys("#")
        night.choose("Players", "Change a seat", "Ann", "Button 2")
    assert "Cy (as Bob)" in referee("edit", 1, "--give", 5, "Cy", "--data", data)[1]
    assert "of Ann and Cy (as Bob)" in refusal("edit", 1, "--give", 2, "Di", "--data", data)


def test_an_edit_outlives_damage_to_the_database(night, data, ask):
    put_right(night, "Rat Screw", "Say who won", "Bob")
    yes(night)
    with (data / "referee.db-wal").open("r+b") as log:
        log.write(bytes(8))
    night.look("Past games")
    assert (ask("history", 2)["winners"], (data / "damaged-1.db").exists()) == ([2], True)


def test_an_edit_that_cannot_be_made_says_why_and_changes_nothing(night, refusal, data, ask):
    night.score("7# 3#")
    night.saved()
    before = ask("history")
    causes = {
        "9 --delete": "no game 9",
        "1": "one of the arguments",
        "1 --winner Ann": "won by its scores",
        "2 --score 1 Ann 3": "no scores",
        "1 --score 3 Ann 3": "no score for round 3",
        "1 --score 1 Ann 37": "0 to 36",
        "1 --score Ann 1 3": "as in --score 2 Ann 7",
        "1 --give Cy Di": "its seats are 1 Ann and 2 Bob",
        "1 --give Ann \u200b": "can be seen",
        "3 --delete": "open on the box",
    }
    for words, cause in causes.items():
        assert cause in refusal("edit", *words.split(), "--data", data)
    sql(data, "DELETE FROM events WHERE game = 1 AND number > 2")
    assert "tape is not whole" in refusal("edit", 1, "--score", 1, 1, 1, "--data", data)
    assert ask("history") == before


def test_names_that_format_1_stored_in_odd_forms_open_as_one_player(data, ask, referee):
    data.mkdir()
    shutil.copy(FIRST / "referee.db", data)
    games = sum(r["games"] for r in ask("records") if r["player"] == "Ann")
    for odd, name in (0, "Ane\u0308"), (1, "\u202eAn\xeb"):
        where = f"WHERE name = 'Ann' AND game % 2 = {odd}"
        sql(
            data,
            f"UPDATE seats SET name = '{name}', player = '{name}', player_key = '{name}' {where}",
        )
    sql(data, "UPDATE games SET headline = replace(headline, 'Ann', '\u202eAn\xeb')")
    sql(data, "UPDATE sheets SET sheet = replace(sheet, 'Ann', '\u202eAn\xeb')")
    names = '["Ane\\u0308", "\\u202eAn\\u00eb", "\\u200b"]'
    sql(data, f"UPDATE settings SET value = '{names}' WHERE name = 'players'")
    for _ in "before the migration", "after it":
        theirs = [r for r in ask("records") if r["player"] == "An\xeb"]
        assert (len(theirs), sum(r["games"] for r in theirs)) == (2, games)
        shown = [
            referee(*words, "--data", data)[1]
            for words in (["history"], ["history", 1], ["export"])
        ]
        assert ["\u202e" in text for text in shown] == [False] * 3
        with Night(data) as night:
            assert night.stage.settings.players == ("An\xeb", "(no name)")
