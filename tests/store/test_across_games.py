"""Falling records, matches, the champion, rivalries and ratings, with the real store."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from openskill.models import BradleyTerryFull

from referee.messages.queries import ListGames
from referee.messages.speech import Phrase, Say
from referee.messages.story import Feat
from referee.messages.summary import Summary, Tally
from referee.messages.views import Tone
from referee.rules.ratatat.setup import RatATatRules
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.table.ratscrew.game import RatScrewGame
from referee.table.shared.story.new_records import new_records
from referee.table.ui.store_request import look_up
from referee.text.language import english
from tests.rules.ratscrew.game import cards
from tests.store.night import Night, sql
from tests.table.ratatat.games import playing

FIRST = Path(__file__).parents[1] / "fixtures" / "format-1"
ONE_ROUND = RatATatRules(rounds=1)


def answered(night):
    """Wait for every question so far, which the store takes in order."""
    night.saved()
    answers = []
    look_up(night.stage, ListGames(0, 1), answers.append)
    night.until(lambda: answers)
    night.wait(2000)


def hands(evening, **totals):
    """Key a round, in whatever order it is asked for."""
    for _ in totals:
        scene = evening.stage.scenes[-1]
        name = scene.live.game.players[scene.live.game.waiting[0] - 1].name
        evening.keys(f"{totals[name]}#")
    if scene.live.game.whole:
        evening.keys("#")


def cat(night, **totals):
    night.begin("Rat-a-Tat", *totals, by_totals=True, ratatat=ONE_ROUND)
    hands(night, **totals)


def slaps(night, winner):
    night.begin("Rat Screw", "Ann", "Bob")
    night.keys("#")
    night.choose("End the game", "Say who", winner)
    night.wait(2000)


def tally(evening):
    match = evening.scene.epilogue.match
    return match.headline, {badge.name: wins for badge, wins in match.wins}


def said(evening, phrase):
    words = english(phrase(name=""))
    return [o for o in evening.outputs if isinstance(o, Say) and words in english(o.wording)]


# Records as they fall


def dealt(night):
    stacks = cards("7H 8H 9H 2C"), cards("7S 8S 9S 4D")
    night.stage.home()
    night.stage.open(RatScrewGame(night.stage, RatScrewSetup(("Ann", "Bob"), stacks=stacks), print))
    answered(night)


def race(night, ann_ms, bob_ms):
    night.keys("11", gap_ms=0)
    night.press(1, ann_ms)
    night.press(2, bob_ms)
    night.wait(2000)
    highlight = night.scene.highlight
    night.wait(7000)
    return highlight and f"{highlight.title} {highlight.detail}"


def test_a_record_is_announced_as_it_falls_and_only_then(data):
    with Night(data) as night:
        dealt(night)
        assert race(night, 300, 400) is None  # there was no record to break
        dealt(night)
        assert race(night, 250, 450) == "A new record! Fastest hand: Ann, 250.0 ms"
        assert race(night, 280, 390) == "Bob's best yet! Fastest hand: 390.0 ms"
        assert race(night, 290, 500) is None
        assert [say.waits for say in said(night, Phrase.NEW_RECORD)] == [True]
        night.keys("#")
        night.choose("End the game", "Now")
        night.keys("#")
        assert night.scene.epilogue.awards[0].figure == "250.0 ms, a record"


@pytest.mark.parametrize(("us", "broken"), [(295_000, 0), (290_000, 1)])
def test_a_record_must_be_beaten_by_as_much_as_could_be_measured(us, broken):
    ann = Tally(1, "Ann", 1, False, None, reactions_us=(us,), reaction_resolution_us=10_000)
    bests = {Feat.FASTEST_HAND: {"ann": 300_000}}
    assert len(new_records(bests, Summary(None, (ann,)), {1: "Ann"})) == broken


def test_a_best_hand_is_announced_and_a_deleted_game_holds_no_record(data, referee):
    with Night(data) as night:
        cat(night, Ann=5, Bob=9)
        cat(night, Ann=1, Bob=9)
    referee("edit", 2, "--delete", "--data", data)
    with Night(data) as night:
        night.begin("Rat-a-Tat", "Ann", "Bob", ratatat=RatATatRules(rounds=3))
        answered(night)
        hands(night, Ann=12, Bob=4)
        assert night.scene.banner.detail == "A new record! Best hand: Bob, 4 points"
        night.keys("*# *#")
        hands(night, Bob=10)
        assert "record" not in night.scene.banner.detail


# Matches


def test_a_match_needs_no_store_and_a_new_one_follows_it():
    evening = playing(2, by_totals=True, rounds=1)
    evening.stage.back()
    evening.keys("B3#")
    tallies = []
    for ann in 1, 5, 9, 1, 1:  # the second game is shared
        hands(evening, Ann=ann, Bob=5)
        tallies.append(tally(evening))
        evening.keys("A")
    assert tallies[:3] == [
        ("Best of 3", {"Ann": 1, "Bob": 0}),
        ("Ann wins the match!", {"Ann": 2, "Bob": 1}),
        ("Best of 3", {"Bob": 1, "Ann": 0}),
    ]
    assert tallies[4] == ("Ann wins the match!", {"Ann": 2, "Bob": 1})
    assert len(said(evening, Phrase.WINS_THE_MATCH)) == 2


def test_an_undone_win_leaves_the_match():
    evening = playing(2, by_totals=True, rounds=1)
    evening.stage.back()
    evening.keys("B5#")
    hands(evening, Ann=1, Bob=5)
    evening.keys("*# *#")
    hands(evening, Bob=0)
    assert tally(evening) == ("Best of 5", {"Bob": 1, "Ann": 0})


def seats(night):
    night.stage.home()
    night.choose("Rat Screw")
    answered(night)
    return night.scene.text[1].partition("rules. ")[2]


def test_a_match_outlasts_power_cuts_in_a_game_and_between_games(data):
    with Night(data) as night:
        night.stage.remember(best_of=5)
        slaps(night, "Ann")
        night.keys("A")
    with Night(data) as night:
        night.keys("##")
        night.choose("End the game", "Say who", "Ann")
        assert tally(night) == ("Best of 5", {"Ann": 2, "Bob": 0})
    sql(data, "UPDATE box SET boot = 'another'")
    with Night(data) as night:
        assert seats(night) == "Best of 5: Ann has won 2."
        night.keys("##")
        night.choose("End the game", "Say who", "Ann")
        assert tally(night) == ("Ann wins the match!", {"Ann": 3, "Bob": 0})
        assert seats(night) == "Best of 5: first to 3."


def test_a_match_follows_edits_and_ends_with_other_players_or_a_fresh_start(data, referee):
    with Night(data) as night:
        night.stage.remember(best_of=5)
        slaps(night, "Ann")
        slaps(night, "Ann")
        cat(night, Ann=1, Bob=2)
        assert seats(night) == "Best of 5: Ann has won 2."
        assert referee("edit", 2, "--winner", "Bob", "--data", data)[0] == 0
        assert seats(night) == "Best of 5: Ann has won 1 and Bob has won 1."
        referee("edit", 1, "--delete", "--data", data)
        assert seats(night) == "Best of 5: Bob has won 1."
        night.slap(3)
        assert night.scene.text[1].endswith("first to 3.")
        night.keys("3DB5")
        assert seats(night) == "Best of 5: first to 3."


# The evening, rivalries and ratings


def test_one_scoreboard_counts_both_games_and_names_a_champion(data, referee):
    with Night(data) as night:
        slaps(night, "Bob")
        cat(night, Ann=1, Bob=5, Cy=9)
        night.wait(2000)
        night.keys("#")
        night.choose("The evening")
        assert night.scene.title == "The evening's champions: Ann and Bob"
        cat(night, Ann=9, Bob=5)
        night.look("The evening")
        assert night.cells == [
            ("Bob", "2 of 3", "1 of 1", "1 of 2"),
            ("Ann", "1 of 3", "0 of 1", "1 of 2"),
            ("Cy", "0 of 1", "–", "0 of 1"),
        ]
        assert [row.tone for row in night.scene.rows] == [Tone.GOOD, Tone.PLAIN, Tone.PLAIN]
        night.look("Head to head")
        assert night.cells == [("Bob", "1–0", "Ann", "1 game")]
        night.keys("#")
        assert night.cells[0] == ("Ann", "1–1", "Bob", "2 games")
    assert "champion: Bob" in referee("records", "--evening", "--data", data)[1]


def test_ratings_are_openskill_s_and_follow_edits(data, ask, referee):
    def ratings():
        return {record["player"]: record["rating"] for record in ask("records")}

    with Night(data) as night:
        cat(night, Ann=9, Bob=1, Cy=5)
        night.begin("Rat-a-Tat", "Ann", "Di")
        night.look("Ratings")
        on_screen = {name: int(points) for name, points, _ in night.cells}
    model = BradleyTerryFull()
    rated = model.rate([[model.rating()] for _ in range(3)])
    first, second, third = (1000 + round(24 * skill.ordinal()) for (skill,) in rated)
    assert on_screen == {"Bob": first, "Cy": second, "Ann": third}
    assert ratings() == on_screen | {"Di": None}
    referee("edit", 1, "--score", 1, "Ann", 0, "--data", data)
    assert ratings() == {"Ann": first, "Bob": second, "Cy": third, "Di": None}


def test_the_box_starts_without_openskill():
    code = (
        "import sys, referee.app.assembly, referee.cli.records; print('openskill' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize(
    ("game", "award"),
    [
        (1, {"award": "biggest-pile", "seat": 2, "figure": "9 cards"}),
        (2, {"award": "closest-win", "seat": 2, "figure": "12.5 ms before Ann"}),
        (6, {"award": "steadiest", "seat": 2, "figure": "no hand over 10"}),
    ],
)
def test_games_from_the_first_release_have_awards(data, ask, game, award):
    data.mkdir()
    shutil.copy(FIRST / "referee.db", data)
    given = ask("history", game)["awards"]
    assert award in given
    assert len({each["award"] for each in given}) == len(given)


def test_a_game_from_the_first_release_has_its_graph_unless_its_tape_disagrees(data):
    def ends(night):
        night.look("Past games")
        night.keys("#2A")
        return [column.total for column in night.scene.epilogue.graph]

    data.mkdir()
    shutil.copy(FIRST / "referee.db", data)
    with Night(data) as night:
        assert ends(night) == [23, 17, 12]
        sql(data, "DELETE FROM events WHERE game = 1 AND number > 40")
        assert ends(night) == []
