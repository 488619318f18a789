"""No key, and no power cut, changes the record of Rat Screw unasked."""

import json
from pathlib import Path

import pytest

from referee.messages.inputs import SlapEdge
from referee.rules.ratscrew import events
from referee.rules.ratscrew.events import Dispute, Down, Up
from referee.store.tape.lines import read_tape
from referee.store.tape.results import ratscrew_results
from referee.table.ratscrew.game import RatScrewGame
from tests.rules.ratscrew.game import ANN, BOB, CY, real
from tests.table.evening import Evening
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

CASES = Path(__file__).parents[2] / "fixtures" / "cases"


def record(evening):
    return ratscrew_results(game_of(evening))


def after_a_win(source):
    evening = stacked("7 2 4", "7 3 5") if source == "box" else started(source)
    evening.keys("" if source == "ask" else "77")
    evening.slap(2)
    evening.keys("#" if source == "caller" else "")
    evening.wait(6000)
    assert tallies(evening) == [(0, 0), (1, 0)]
    return evening


def carried_on(setup, past):
    evening = Evening()
    evening.stage.open(RatScrewGame(evening.stage, setup, evening.stage.home, past))
    evening.wait(200)
    return evening


def test_no_to_the_callers_top_card_erases_it_and_charges_nobody():
    evening = started("caller")
    evening.keys("98")
    evening.slap(2)
    evening.keys("*")
    assert (top(evening), tallies(evening)) == ("9", [(0, 0), (0, 0)])
    evening.keys("9#")
    assert (ruling(evening)[:15], counts(evening)) == ("Bob: double 9 9", [25, 27])
    assert replay_agrees(evening)


def test_two_people_who_call_a_slap_bad_together_call_it_once():
    evening = started("ask")
    evening.slap(1, 2)
    evening.keys("**", 400, hasty=True)
    assert tallies(evening) == [(0, 1), (1, 0)]


def test_a_caller_erases_with_one_key_but_not_by_leaving_the_menu():
    evening = started("caller")
    evening.keys("234*")
    assert top(evening) == "2 3"
    evening.keys("#**")
    assert (evening.scene.title, evening.scene.text[0]) == ("Undo this?", "The last card keyed, 3.")
    evening.keys("A")
    assert top(evening) == "2 3 4"


@pytest.mark.parametrize("source", ["ask", "caller", "box"])
@pytest.mark.parametrize("gap_ms", [200, 2000])
def test_any_number_of_stars_after_the_menu_changes_nothing(source, gap_ms):
    evening = after_a_win(source)
    before = record(evening)
    evening.keys("#1*******", gap_ms, hasty=True)
    evening.wait(60_000)
    assert record(evening) == before


@pytest.mark.parametrize("source", ["caller", "box"])
def test_undo_says_what_and_waits_and_can_be_redone(source):
    evening = after_a_win(source)
    won = counts(evening)
    evening.keys("*")
    assert evening.scene.text[0].startswith("Bob: double 7 7")
    evening.keys("#")
    assert (top(evening), ruling(evening)[:6]) == ("7 7", "Undone")
    evening.keys("*A")
    assert (top(evening), counts(evening), ruling(evening)[:6]) == ("", won, "Redone")
    assert [each["ruling"] for each in record(evening)["rulings"]] == ["slap-won", "redone"]
    assert replay_agrees(evening)


def test_a_claim_window_that_runs_out_again_does_not_prevent_a_redo():
    evening = stacked("Q 2 9", "4 4 5")
    evening.keys("111")
    evening.slap(2)
    evening.keys("*#", 3000)
    assert ruling(evening).startswith("Ann takes the pile")
    evening.keys("*A")
    assert tallies(evening) == [(0, 0), (1, 0)]


@pytest.mark.parametrize(("key", "after"), [("#", (1, 0)), ("*", (0, 1))])
def test_two_people_who_answer_together_answer_once(key, after):
    evening = started("ask")
    evening.wait(5000)
    evening.slap(1)
    evening.keys(key * 2, 400, hasty=True)
    assert tallies(evening)[0] == after


def test_a_slap_on_a_paused_game_is_refused_aloud():
    evening = started("ask")
    evening.keys("#")
    evening.slap(2)
    assert (evening.cues, "Bob" in evening.view.notices[0]) == ([("IGNORED", 2)], True)


@pytest.mark.parametrize("tick_is_lost", [False, True])
def test_a_penalty_that_was_shown_survives_a_power_cut_with_the_button_down(tick_is_lost):
    evening = stacked("2 3 4", "5 6 7")
    evening.keys("1")
    evening.hear(SlapEdge(evening.us, 2, True))
    evening.wait(3000)
    setup, past, _ = evening.tape
    while tick_is_lost and not isinstance(past[-1], events.Down):  # as the last release taped it
        past.pop()
    again = carried_on(setup, past)
    assert (record(again), counts(again)) == (record(evening), [2, 2])
    assert bool(again.cues) == tick_is_lost, "a ruling that is on the tape is not sounded again"


def test_nor_does_a_pause_lose_a_press_that_has_only_just_begun():
    evening = stacked("7 3", "7 6")
    evening.keys("11", 1100)
    evening.hear(SlapEdge(evening.us, 2, True))
    evening.keys("#*")
    assert tallies(evening) == [(0, 0), (1, 0)]


def test_a_latecomer_whose_joining_is_undone_is_in_no_race():
    (setup, past, _), _ = read_tape(CASES / "join-undo.jsonl")
    results = record(carried_on(setup, past))
    assert (results["counts"], results["rulings"][0]["behind"]) == ([None, None], [])


def test_nobody_can_join_beside_a_seat_that_was_undone(referee):
    status, out, _ = referee("replay", CASES / "join-after-undone.jsonl", "--json")
    assert (status, len(json.loads(out)["counts"])) == (0, 3)


def test_a_player_who_has_left_cannot_win():
    game = real(9, 9, 9).tell(events.Leave, CY).tell(events.Winner, CY)
    assert game.position.winners == ()
    game = real(1, 1, 0, asks_ok=True).play("7 7").slap(BOB)
    assert game.position.leaders == (BOB,)
    assert game.tell(events.Leave, BOB).tell(events.Ok).position.winners == ()
    assert game.tell(events.Winner, ANN).position.winners == (ANN,)


def test_a_game_from_the_last_release_keeps_its_rulings_and_goes_on_naming_the_first():
    setup = real(26, 26, source="ask", as_released=True, undisputed="good").setup
    presses = [kind(us, seat) for seat in (1, 2) for kind, us in ((Down, seat), (Up, 90_000))]
    evening = carried_on(setup, [*presses, Dispute(500_000)])
    assert tallies(evening) == [(0, 1), (0, 1)], "all paid, as the screen then said"
    evening.slap(1, 2, gap_ms=400)
    evening.keys("*")
    assert tallies(evening) == [(0, 2), (1, 1)]
