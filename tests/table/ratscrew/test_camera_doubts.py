"""What the table sees and hears of the camera's doubts, and how it overrules the box."""

import pytest

from referee.messages.inputs import CardMaybeMissed, CardTucked, PenaltyLaid, PileGone
from referee.messages.outputs import SlapExpected
from referee.messages.speech import Say
from referee.messages.views import Hint, PileDoubt
from referee.rules.cards import card_named
from tests.table.ratscrew.games import replay_agrees, ruling, started, tallies
from tests.table.ratscrew.test_camera_play import KIT, asked_for, land


def playing(names):
    evening = started("camera", capabilities=KIT)
    land(evening, names)
    return evening


def test_a_possible_miss_is_marked_on_the_pile_the_turn_and_the_counts():
    evening = playing("2C 7H")
    assert (evening.scene.doubt, evening.scene.turn) == (None, "Ann to play")
    evening.hear(CardMaybeMissed(evening.us))
    land(evening, "9S")
    scene = evening.scene
    assert (scene.doubt, scene.turn) == (PileDoubt((1,), size=True), "Bob to play (a guess)")
    assert [seat.guessed for seat in scene.seats] == [True, True]


@pytest.mark.parametrize(("key", "ruled"), [("#", "Bob: good slap"), ("*", "Bob: wrong slap")])
def test_a_slap_that_hangs_on_it_is_shown_and_takes_one_key(key, ruled):
    evening = playing("2C 7H")
    evening.hear(CardMaybeMissed(evening.us))
    evening.wait(400)
    slapped_us = evening.us
    evening.slap(2)
    question = evening.scene.question
    assert question.prompt == "A card may be missing. Was Bob's slap good?"
    assert question.frame_us == slapped_us
    evening.keys(key)
    assert (ruling(evening).startswith(ruled), replay_agrees(evening)) == (True, True)


def test_a_pile_that_goes_unexplained_is_announced_as_nobodys():
    evening = playing("2C 7H 9S")
    evening.outputs.clear()
    evening.hear(PileGone(evening.us))
    evening.wait(3000)
    assert ruling(evening) == "The pile has gone, the box guesses that Ann took it"
    assert (evening.scene.top, evening.cues, asked_for(evening, Say)) == ((), [], [])


@pytest.mark.parametrize(("seen", "sure"), [(PenaltyLaid, True), (CardTucked, False)])
def test_the_mats_penalty_card_is_the_bottom_card_and_a_glimpse_only_a_guess(seen, sure):
    evening, nine = playing("2C 7H"), card_named("9D")
    evening.slap(1)
    evening.hear(seen(evening.us, nine))
    land(evening, "4S 5S")
    guess = PileDoubt(bottom=True, guessed_bottom=nine)
    assert (evening.scene.bottom, evening.scene.doubt) == ((nine, None) if sure else (None, guess))
    evening.slap(2)
    assert (evening.scene.question is None, replay_agrees(evening)) == (sure, True)


@pytest.mark.parametrize(
    ("pile", "hint", "after"),
    [("2C 7H", "Bob's slap was good", (1, 0)), ("2C 7H 7S", "Bob's slap was bad", (0, 1))],
)
def test_one_key_overrules_the_box_however_many_people_press_it(pile, hint, after):
    evening = playing(pile)
    evening.slap(2)
    evening.wait(2000)
    assert Hint("A", hint) in evening.view.hints
    evening.keys("AA", hasty=True)
    assert (tallies(evening)[1], replay_agrees(evening)) == (after, True)


def test_that_key_does_nothing_once_the_ruling_has_left_the_screen():
    evening = playing("2C 7H 7S")
    evening.slap(2)
    evening.wait(1000)
    land(evening, "3C 4C 5C 6C")
    evening.keys("A")
    assert (tallies(evening)[1], [hint.keys for hint in evening.view.hints]) == ((1, 0), ["#", "*"])


def test_the_camera_is_told_of_a_card_that_makes_a_pattern():
    evening = playing("2C 7H")
    landed_us = evening.us
    land(evening, "7S 9D")
    assert asked_for(evening, SlapExpected) == [SlapExpected(landed_us)]
