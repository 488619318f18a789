"""Cards whose time is not exact, and cards that are read only after they have landed."""

import pytest

from referee.rules.cards import card_named
from referee.rules.ratscrew import events
from tests.rules.ratscrew.game import ANN, BOB, real


def landing(pile, name):
    game = real(9, 9, source="camera").play(pile)
    return game.tell(events.Landed, card_named(name), within_us=40_000)


def unread(pile, **how):
    return real(9, 9, source="camera", **how).play(pile).tell(events.Landed, None, sure=False)


def name(game, card, after_ms=500):
    return game.tell(events.Named, card_named(card), after_ms=after_ms)


@pytest.mark.parametrize(("pile", "card"), [("2 7 7", "9"), ("2 7", "7"), ("", "7")])
@pytest.mark.parametrize(
    ("answer", "kind"), [(events.Good, "slap-won"), (events.Bad, "slap-wrong")]
)
def test_a_slap_that_hangs_on_which_came_first_is_put_to_the_table(pile, card, answer, kind):
    game = landing(pile, card).slap(BOB, 39)
    assert game.ruled == []
    assert game.tell(answer).ruled == [(kind, BOB)]


@pytest.mark.parametrize(("pile", "kind"), [("2 7 7", "slap-won"), ("2 3 4", "slap-wrong")])
def test_one_that_goes_the_same_way_in_either_case_is_not(pile, kind):
    assert landing(pile, "7").slap(BOB, 20).ruled == [(kind, BOB)]


def test_nor_is_one_after_the_card_has_surely_landed():
    assert landing("2 7 7", "9").slap(BOB, 40).ruled == [("slap-wrong", BOB)]


def test_a_card_that_is_read_late_starts_its_challenge():
    game = name(unread("2 Q 3"), "K").wait(3000)
    assert (game.pile, game.ruled, game.turn) == ("2 Q 3 K", [], BOB)


def test_a_name_waits_for_the_open_question():
    game = name(unread("2 7").slap(BOB), "9")
    assert game.ruled == []
    assert (game.tell(events.Bad).pile, game.counts) == ("? 2 7 9", [7, 7])


def test_a_name_changes_no_card_that_was_sure_or_keyed_or_won():
    assert name(real(9, 9, source="camera").play("2 7"), "9").pile == "2 7"
    assert name(unread("2 7", as_released=True).slap(BOB).key("8"), "9").pile == "? 2 7 8"
    assert name(unread("2 7", as_released=True).slap(ANN).key("7"), "7").pile == ""
