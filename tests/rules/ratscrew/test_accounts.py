"""A pile under the camera may lie in several ways, and a ruling needs them all to agree."""

import pytest

from referee.rules.cards import card_named
from referee.rules.events import Undo
from referee.rules.ratscrew import events
from referee.rules.ratscrew.card_source import CardSource
from tests.rules.ratscrew.game import ANN, BOB, real

WON, WRONG, ASKED = "slap-won", "slap-wrong", "asked"


def watched(story, **how):
    """Each word is a card, or else one of these.

    `9?` is an unsure card, `_` a possible miss, `/` a bare table, and `...` a long wait. `!` is a
    wrong slap by Ann, `=9` its penalty card on the mat, and `~9` a guess at that.
    """
    game = real(20, 20, source="camera", **how)
    for word in story.split():
        match word:
            case "_" | "/":
                game.tell(events.MaybeMissed if word == "_" else events.Bare)
            case "...":
                game.wait(5000)
            case "!":
                game.slap(ANN, 400)
            case _ if word[0] in "=~":
                game.tell(events.Paid, card_named(word[1:]), word[0] == "=")
            case _:
                game.tell(events.Landed, card_named(word.strip("?")), "?" not in word)
    return game


def fate(game):
    game.slap(BOB)
    return ASKED if game.question else game.last.kind.value


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("2 3 4 _", ASKED),
        ("2 3 _ 4", ASKED),
        ("2 3 _ 4 5", ASKED),
        ("2 3 _ 4 5 6", WRONG),
        ("2 7 7 _", ASKED),
        ("2 7 _ 7", WON),  # a double or a sandwich
        ("2 _ 7 7", WON),
        ("_ 2 3 4 5", ASKED),  # the bottom card may be missing
        ("_ / 2 3 4 5", WRONG),  # it was only the hand that took the last pile
        ("_ _", ASKED),
        ("2 7 9? 3 7", ASKED),
        ("2 9? 3 4 5", WRONG),
    ],
)
def test_a_slap_is_ruled_on_only_if_every_account_agrees(story, expected):
    assert fate(watched(story)) == expected


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("2 3 ! =9 4 9", WON),
        ("2 3 ! =9 4 2", WRONG),
        ("2 3 ! 4 =9 9", WON),
        ("2 9 ! =9 ...", WRONG),  # a wrong slap cannot make its own pattern
        ("2 3 ! ~9 4 9", WON),
        ("2 3 ! ~9 4 5", ASKED),
        ("2 3 ! ~8 =9 ~7 4 7", WRONG),
        ("2 3 ! ! =9 4 5", ASKED),  # one of two was read, and may not be the lower
        ("2 3 ! ! =8 =9 4 8", WRONG),
        ("2 3 =9 4 5", ASKED),  # the table charged a penalty by itself
    ],
)
def test_only_a_penalty_card_that_was_read_for_sure_causes_a_penalty(story, expected):
    assert fate(watched(story)) == expected


def test_a_card_stays_in_doubt_under_another_that_may_not_have_landed_either():
    game = watched("2 7 7")
    for name in "345":
        game.tell(events.Landed, card_named(name), after_ms=100, within_us=900_000)
    assert fate(game) == ASKED


def test_an_unanswered_question_may_have_been_paid_for():
    game = watched("2 3 _").slap(ANN).play("4 5 6")
    assert (game.last.kind, fate(game)) == ("slap-lapsed", ASKED)


def test_a_claim_that_rests_on_a_doubt_waits_for_the_pile_to_go():
    game = watched("2 J _ 3 ...")
    assert game.ruled == []
    assert (game.tell(events.Bare).last.guessed, game.pile) == (True, "")


def test_play_goes_on_if_it_does_not_go():
    game = watched("2 J _ 3 ... 4 5")
    assert (game.ruled, game.pile) == ([], "2 J 3 4 5")


def test_a_claimed_pile_may_still_be_there_until_the_table_is_bare():
    assert fate(watched("2 J 3 ... 4 5 6 2")) == ASKED
    assert fate(watched("2 J 3 ... / 4 5 6 2")) == WRONG
    assert fate(watched("2 J 3 / 4 5 6 2")) == WRONG


def test_so_may_one_that_was_won_on_a_guess():
    assert fate(watched("2 3 ! ~9 4 9").slap(BOB).play("5 6")) == ASKED
    assert fate(watched("2 3 ! =9 4 9").slap(BOB).play("5 6")) == WRONG


def test_a_pile_that_goes_is_still_there_for_a_slap_in_its_claim_window():
    assert fate(watched("3 J 3 /")) == WON


def test_a_bare_table_ends_a_pile_that_the_box_thought_was_in_play():
    game = watched("2 3 4 / 5 6 5")
    assert (game.pile, game.last.guessed, sum(game.counts)) == ("5 6 5", True, 37)
    assert fate(game) == WON


def test_a_possible_miss_after_a_pile_has_gone_belongs_to_the_next():
    assert fate(watched("2 J 3 / _ 4 5 6 7")) == ASKED


def test_a_card_that_is_missed_after_a_false_end_may_have_made_a_pattern():
    assert fate(watched("2 3 4 / _")) == ASKED
    assert fate(watched("2 3 4 / ... _")) == ASKED


@pytest.mark.parametrize(("story", "piles"), [("2 J 3 / ...", 1), ("2 J _ 3 / ...", 0)])
def test_a_pile_is_on_a_players_record_only_if_the_box_knows_who_took_it(story, piles):
    game = watched(story)
    assert game.last.kind == "pile-claimed"
    assert sum(player.piles for player in game.position.players) == piles


def test_a_bare_table_ends_a_pile_that_the_camera_did_not_see_begin():
    game = watched("2")
    for source in CardSource.ASK, CardSource.CAMERA:
        game.tell(events.SourceChanged, source)
    assert fate(game.play("3").tell(events.Bare).play("4 5 6")) == WRONG


def test_a_won_slap_settles_the_turn_and_only_the_table_settles_a_count():
    game = watched("2 _ 7 7")
    assert (game.position.turn_guessed, game.position.counts_guessed) == (True, (ANN, BOB))
    position = game.slap(BOB).tell(events.Count, ANN, 19).position
    assert (position.turn_guessed, position.counts_guessed) == (False, (BOB,))


def test_a_card_that_is_read_late_leaves_no_doubt_but_a_later_one():
    game = watched("2 3 9?").tell(events.Named, card_named("4"))
    assert (game.position.counts_guessed, fate(game)) == ((), WRONG)
    assert fate(watched("2 3 9? _").tell(events.Named, card_named("4"))) == ASKED


def test_the_box_stops_trusting_a_pile_that_the_table_has_overruled_or_gone_back_on():
    assert fate(watched("2 7 7").slap(ANN).tell(events.Overturn).wait(2000)) == ASKED
    assert fate(watched("2 3 ! =9 4 5").tell(Undo)) == ASKED


def test_an_old_tape_is_ruled_as_it_was():
    assert fate(watched("2 J 3 ... 4 5 6 2", as_released=True)) == WRONG
    assert watched("2 J 9? ...", as_released=True).ruled == [("pile-claimed", BOB)]
