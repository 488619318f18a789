"""What the game's knowledge of the stacks adds to the camera's sight."""

import pytest

from referee.messages.inputs import CardSeen, CardTucked
from referee.messages.outputs import PenaltyOwed
from referee.rules.cards import card_named
from tests.table.ratscrew.games import replay_agrees, ruling, started
from tests.table.ratscrew.test_camera_play import KIT, asked_for, land

WON = "2C 3D 4H 5S 6C 8D 9H 9S"


def second_pass(played="2C 10D 3D 7C 4H 10H"):
    """Ann wins a pile, and is then seen to play its first three cards, between Bob's."""
    evening = started("camera", capabilities=KIT)
    land(evening, WON)
    evening.slap(1)
    evening.wait(1500)
    land(evening, played)
    return evening


def top(evening):
    return str(evening.stage.scenes[-1].live.position.pile.top[-1])


@pytest.mark.parametrize(
    ("seen", "known"), [("5S?", "5S"), ("5C?", "5S"), ("6S?", "None"), ("7S", "7S")]
)
def test_an_expected_card_settles_a_guess_that_agrees_and_overrules_nothing(seen, known):
    evening = second_pass()
    land(evening, seen)
    assert (top(evening), replay_agrees(evening)) == (known, True)


@pytest.mark.parametrize("seen", [(None, False), (card_named("5S"), False, 0, True)])
def test_it_does_not_make_sure_of_an_unread_card_or_a_suspect_one(seen):
    evening = second_pass()
    evening.hear(CardSeen(evening.us, *seen))
    evening.wait(600)
    assert top(evening) == "None"


@pytest.mark.parametrize(
    "played", ["2C 10D 3D 7C 4H 10H 8D 7D 9H 2H", "8D 10D 9H 7C", "2C 10D 4H 7C 5S 10H 6C 7D 8D 2H"]
)
def test_nothing_is_expected_after_a_shuffle_or_too_soon(played):
    evening = second_pass(played)
    land(evening, "9S?" if "9H" in played else "9H?")
    assert top(evening) == "None"


def test_an_expected_penalty_card_decides_top_and_bottom():
    evening = second_pass()
    evening.slap(1)
    evening.wait(2000)
    land(evening, "6C 5D")
    evening.slap(2)
    assert (ruling(evening)[:8], replay_agrees(evening)) == ("Bob: top", True)


@pytest.mark.parametrize("played", ["", "2C 10D 3D 7C 4H 10H"])
def test_a_penalty_card_that_is_read_does_too_whatever_was_expected(played):
    evening = second_pass(played or "3C 10D")
    slapped_us = evening.us
    evening.slap(1)
    assert asked_for(evening, PenaltyOwed) == [PenaltyOwed(slapped_us)]
    evening.hear(CardTucked(evening.us, card_named("8H")))
    evening.wait(2000)
    land(evening, "6C 8S")
    evening.slap(2)
    assert (ruling(evening)[:8], replay_agrees(evening)) == ("Bob: top", True)
