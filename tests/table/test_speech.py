"""What the table decides to say, in both games and in the Sound menu."""

import pytest

from referee.messages.inputs import SlapEdge
from referee.messages.problems import VOICE_OUT
from referee.messages.speech import Say, Verbosity
from referee.rules.ratscrew.events import NewRules
from referee.rules.ratscrew.house import RatScrewRules
from referee.text.language import english
from tests.table.evening import Evening, seated
from tests.table.ratatat.games import playing
from tests.table.ratscrew.games import stacked, started


def heard(evening, verbosity=Verbosity.FULL):
    """The sentences since the last call. One that waits its turn begins with a plus."""
    said = [output for output in evening.outputs if isinstance(output, Say)]
    evening.outputs = [output for output in evening.outputs if not isinstance(output, Say)]
    return ["+" * each.waits + english(words) for each in said if (words := each.at(verbosity))]


def flipped(evening, count):
    evening.keys("5" * count, gap_ms=1200)
    return heard(evening)


def on_a_double():
    evening = stacked("7H 2C 3C", "7S 4D 5D", "9C 9D 8C")
    assert flipped(evening, 2) == ["Ann goes first."]
    return evening


@pytest.mark.parametrize(
    ("behind_ms", "margin"),
    [
        (12, ["+Won by 12 milliseconds."]),
        (0.4, ["+Won by under two milliseconds!"]),
        (200, []),
    ],
)
def test_the_first_slapper_is_named_at_once_and_a_close_margin_follows(behind_ms, margin):
    evening = on_a_double()
    evening.press(2)
    evening.press(1, behind_ms)
    evening.wait(10)
    assert heard(evening) == ["Bob A double!"]
    evening.wait(1100)
    assert heard(evening) == [*margin, "+Bob has 4 cards"]


def test_nothing_said_gives_a_pattern_away():
    with_patterns = stacked("7H 7C KH 9D", "7S 2D 5S 5H 5C 6D")
    with_none = stacked("7H 9C KH 9D", "4S 2D 5S 8H 3C 6D")
    for _ in range(8):
        assert flipped(with_patterns, 1) == flipped(with_none, 1)


@pytest.mark.parametrize(
    ("patterns", "called"),
    [(("double",), ["seven", "jack"]), (("flush",), ["seven of hearts", "jack of spades"])],
)
def test_the_cards_are_called_if_asked_with_any_suit_that_matters(patterns, called):
    evening = stacked("7H 2C", "JS 4D")
    evening.stage.scenes[-1].live.tell_now(NewRules, RatScrewRules(patterns=patterns))
    evening.keys("#")
    evening.choose("Sound", "Call each card")
    evening.keys("**")
    assert flipped(evening, 2)[1:] == [*called, "+Ann has one flip."]


def test_a_challenge_is_counted_down_and_its_pile_claimed():
    evening = stacked("KH 2C", "3S 5D 8D 9D")
    assert flipped(evening, 4)[1:] == ["Bob has three flips.", "Two more.", "One more."]
    evening.wait(1000)
    assert heard(evening) == ["Ann takes the pile.", "+Ann has 5 cards"]


def test_a_second_penalty_does_not_cut_the_first_name_off():
    evening = stacked("7H 2C 3C", "8S 4D 5D")
    flipped(evening, 1)
    evening.slap(2, 1)
    assert heard(evening) == ["Bob: wrong slap, pays 1 card", "+Ann: wrong slap, pays 1 card"]


def test_with_names_only_it_says_whoever_was_first_and_nothing_else():
    evening = stacked("KH 2C 3C", "8S 4D 5D")
    evening.keys("5", gap_ms=1200)
    evening.slap(2, 1)
    assert heard(evening, Verbosity.NAMES) == ["Bob"]


def test_the_end_of_a_game_is_told_in_order():
    evening = stacked("7H 2C", "7S")
    assert flipped(evening, 2)[1:] == ["+Bob has no cards left."]
    evening.slap(1)
    evening.wait(2000)
    assert heard(evening) == ["Ann A double!", "+Ann wins the game!", "+Fastest hand: Ann"]


def test_with_unseen_cards_the_first_slapper_and_the_margin_are_said_once():
    evening = started("ask")
    evening.slap(2, 1, gap_ms=20)
    evening.wait(40_000)
    assert heard(evening) == ["Deal, and play.", "Bob first.", "+Won by 20 milliseconds."]


def test_a_rough_margin_is_said_as_it_is_shown():
    evening = started("ask")
    evening.press(2)
    evening.wait(34)
    evening.hear(SlapEdge(evening.us, 1, True, resolution_us=15_800))
    evening.wait(6000)
    assert evening.scene.banner.detail == "about 40 ms before Ann"
    assert heard(evening)[-1] == "+Won by about 40 milliseconds."


def test_a_question_is_asked_aloud_and_so_is_its_answer():
    evening = started("caller")
    evening.keys("27")
    evening.slap(2)
    evening.keys("##", 2000)
    assert heard(evening)[1:3] == ["Bob Was that a good slap?", "Bob Good slap!"]


def test_the_clock_is_called():
    evening = started("box", ratscrew=RatScrewRules(minutes=1.1))
    flipped(evening, 1)
    evening.wait(66_000)
    assert heard(evening) == ["+One minute left.", "Time is up!", "+This is the last pile."]


def test_a_game_of_rat_a_tat_cat_can_be_followed_by_ear():
    evening = playing(3, rounds=2, caller_penalty=5)
    assert heard(evening) == ["Round 1 Ann deals the cards. Bob goes first."]
    evening.slap(2)
    assert heard(evening) == [
        "Bob calls rat-a-tat cat!",
        "+One last turn for Cy and Ann",
        "+The scoring starts with Ann.",
    ]
    evening.keys("5678 1234 0011 #")
    assert heard(evening) == [
        "Ann's hand.",
        "Ann scores 26",
        "+Bob's hand.",
        "Bob scores 10",
        "+Cy's hand.",
        "Cy scores 2",
        "+Cy has the lowest hand.",
        "+Bob pays 5",
        "+Cy leads with 2",
        "+This is the last round. Bob deals the cards. Cy goes first.",
    ]
    evening.wait(5000)
    evening.keys("0011 2233 4455 #")
    assert heard(evening)[6:] == [
        "+Ann has the lowest hand.",
        "+Cy wins the game!",
        "+Longest lead: Cy",  # Ann and Cy share the best hand, so neither has that award
    ]


def test_rat_a_tat_cat_says_who_is_out_and_when_time_is_up():
    evening = playing(3, by_totals=True, limit=20, minutes=1)
    evening.keys("25# 3# 3# #")
    assert heard(evening)[7:10] == [
        "+Bob and Cy share the lowest hand.",
        "+Ann is out.",
        "+Bob and Cy lead with 3",
    ]
    evening.wait(61_000)
    assert heard(evening) == ["+Time is up! This is the last round."]


def test_the_sound_menu_sets_how_much_is_said():
    evening = Evening()
    evening.choose("Set-up", "Sound")
    for level in Verbosity.NAMES, Verbosity.OFF, Verbosity.SCREENS, Verbosity.FULL:
        evening.choose("Speech")
        assert evening.stage.settings.verbosity is level


def test_a_pronunciation_is_spelt_and_heard_back():
    evening = Evening(players=("Sian",), seating=seated("Bob", "Sian"))
    evening.choose("Set-up", "Sound", "How names", "Sian", "Spell")
    evening.keys("7777 44 2 777 66 #")
    assert evening.stage.settings.pronunciation("SIAN") == "Sharn"
    assert heard(evening) == ["+Sian", "+Sian"]


def test_a_missing_voice_is_shown_for_a_moment_and_stays_in_the_sound_menu():
    evening = Evening()
    evening.status(VOICE_OUT, "No speech")
    assert evening.view.notices == ("No speech",)
    evening.wait(5000)
    evening.choose("Set-up", "Sound")
    assert (evening.view.notices, evening.scene.text) == ((), ("No speech",))
