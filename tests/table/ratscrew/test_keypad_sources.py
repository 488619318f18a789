"""Real cards with nothing but the keypad: `ask` and `caller`."""

from dataclasses import replace
from random import Random

import pytest

from referee.messages.inputs import Typed
from referee.rules.ratscrew.house import RatScrewRules
from tests.table.evening import WIRED
from tests.table.ratscrew.games import counts, game_of, replay_agrees, ruling, started, tallies, top
from tests.table.ratscrew.real_table import KEYS, RealTable


def prompt(evening):
    return evening.scene.question.prompt


def test_ask_lights_the_first_lamp_at_once_and_freezes_the_order():
    evening = started("ask", 3)
    evening.press(3)
    evening.wait(1.5)
    assert evening.table.lit == {3}
    evening.slap(1)
    order = [(badge.name, place) for badge, place in evening.scene.question.order]
    assert order == [("Cy", "first"), ("Ann", "1.5 ms later")]


def test_ask_shows_no_counts_turns_or_pile():
    scene = started("ask").scene
    assert (scene.top, scene.turn, scene.pile_size) == (None, "", None)
    assert [(seat.count, seat.due) for seat in scene.seats] == [(None, False)] * 2


def test_cards_are_asked_for_from_the_top_and_the_bottom_last():
    evening = started("ask")
    evening.slap(1)
    evening.keys("A")
    asked = []
    for key in "0B9*5":
        evening.keys(key)
        asked.append(prompt(evening).removeprefix("Key the "))
    assert asked == ["2nd card", "3rd card", "bottom card", "3rd card", "bottom card"]
    evening.keys("0")
    assert ruling(evening) == "Ann: top-bottom 10…10"


def test_out_of_cards_elimination_and_the_winner_are_recorded():
    evening = started("ask", 3)
    evening.keys("#")
    evening.choose("A player is out of cards", "Cy")
    evening.slap(3)
    evening.keys("*")
    assert ruling(evening).startswith("Is Cy out?")
    evening.keys("##")
    evening.choose("End the game", "Say who has won", "Bob")
    assert evening.said[-3:] == [
        "Cy is out, for a wrong slap with no cards",
        "The table says Bob has won",
        "Bob wins by the table's word",
    ]
    assert replay_agrees(evening)


@pytest.mark.parametrize("last_pile", ["its key", "the menu"])
def test_counts_are_keyed_when_time_is_up(last_pile):
    evening = started("ask", ratscrew=RatScrewRules(minutes=1))
    evening.keys("B")
    evening.wait(61_000)
    assert evening.scene.clock == "last pile"
    evening.slap(1)
    if last_pile == "its key":
        evening.keys("B")
    else:
        evening.keys("#")
        evening.choose("The last pile is finished")
    evening.keys("99# 20# 32# #")
    assert evening.scene.headline == "Bob wins"


def test_a_slap_before_its_card_is_keyed_is_won():
    evening = started("caller")
    evening.keys("27")
    evening.slap(2, 1)
    assert "top card" in prompt(evening)
    evening.keys("8*7#")
    assert (ruling(evening), counts(evening)) == ("Bob: double 7 7, 20.0 ms before Ann", [24, 28])
    assert replay_agrees(evening)


@pytest.mark.parametrize(("slap_keys", "pile"), [(("q", "p"), "J K"), (("q", "j"), "K")])
def test_a_caller_can_type_j_and_k_unless_they_are_buttons(slap_keys, pile):
    evening = started("caller", capabilities=replace(WIRED, slap_keys=slap_keys))
    for letter in "jqK":
        evening.hear(Typed(evening.us, letter))
        evening.wait(500)
    assert top(evening) == pile


def test_a_caller_keys_jokers_with_the_aces_spare_key():
    evening = started("caller", ratscrew=RatScrewRules(patterns=("joker",)))
    evening.keys("1A")
    assert (top(evening), sum(counts(evening))) == ("JOKER A", 52)


@pytest.mark.parametrize(
    ("choices", "keys", "pile", "held", "turn"),
    [
        (["Take back", "The one before"], "", "2 4", [25, 25], "Ann to play"),
        (["Change a card", "The last"], "D", "2 3 K", [24, 25], "Bob answers Ann's king"),
        (["Add a missed", "Under 1"], "9", "2 3 9 4", [24, 24], "Ann to play"),
        (["Give the pile", "Ann"], "", "", [27, 25], "Ann leads"),
        (["Say whose turn", "Ann"], "", "2 3 4", [24, 25], "Ann to play"),
        (["Correct a count", "Bob"], "30#", "2 3 4", [24, 30], "Bob to play"),
    ],
)
def test_getting_back_in_step_is_on_the_tape_and_can_be_undone(choices, keys, pile, held, turn):
    evening = started("caller")
    evening.keys("234")
    before = evening.scene
    evening.keys("#")
    evening.choose("Put something right", *choices)
    evening.keys(keys)
    assert (top(evening), counts(evening), evening.scene.turn) == (pile, held, turn)
    assert replay_agrees(evening)
    evening.keys("*#")
    assert replace(evening.scene, banner=None) == replace(before, banner=None)


def test_a_ruling_is_overturned_in_three_keys():
    evening = started("ask")
    evening.slap(1)
    evening.keys("*#")
    evening.choose("Put something right", "Overturn")
    assert tallies(evening)[0] == (1, 0)


@pytest.mark.parametrize("seed", range(5))
def test_a_whole_game_with_a_caller_who_trails_the_table(seed):
    evening, real = started("caller", 3), RealTable(3, Random(seed))
    while not real.winners:
        card, slapper = real.play()
        if slapper:
            evening.slap(slapper)
        evening.keys(KEYS[card.rank] + "#" * bool(slapper), gap_ms=1200)
        evening.wait(real.pause_ms)
        assert counts(evening) == real.counts
    evening.keys("#")
    assert game_of(evening).position.winners == real.winners
    assert replay_agrees(evening)


def test_saying_no_to_a_win_leads_to_a_recount_or_back_to_play():
    evening = started("caller")
    evening.keys("25#")
    evening.choose("End the game", "Now")
    evening.keys("#")
    evening.keys("*")
    evening.choose("The count is wrong")
    evening.keys("20#")
    evening.keys("30#")
    assert ruling(evening).startswith("Bob wins?")
    evening.keys("#*#")  # the win is agreed, and then undone
    for _ in range(4):  # so are both counts, the no, and the end
        evening.keys("*")
        if not hasattr(evening.scene, "title"):  # that was a no to counting again
            evening.keys("*")
        if evening.scene.title == "Why not?":
            evening.choose("Undo")
        evening.keys("#")
    assert (top(evening), evening.scene.turn) == ("2 5", "Ann to play")


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("***", "Ann, Bob and Cy: wrong slaps, each pays 1 card"),
        ("*", "Bob first, 20.0 ms before Cy; Ann pays 1 card"),
    ],
)
def test_everyone_who_pays_is_named(keys, said):
    evening = started("ask", 3)
    evening.slap(1, 2, 3)
    evening.keys(keys)
    evening.wait(5000)
    assert ruling(evening) == said
    evening.slap(3)
    evening.keys("*")
    assert ruling(evening) == "Cy: wrong slap, pays 1 card"


def test_the_screen_names_the_two_nearest_losers_and_the_log_names_all():
    evening = started("ask", 4)
    evening.slap(1, 2, 3, 4)
    evening.wait(5000)
    assert ruling(evening) == "Ann first, 20.0 ms before Bob, 40.0 ms before Cy"
    assert evening.said == [f"{ruling(evening)}, 60.0 ms before Di"]
