"""Slaps that the box cannot judge by itself."""

import pytest

from referee.rules.cards import card_named
from referee.rules.events import Undo
from referee.rules.ratscrew import events
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.patterns import BOTTOM
from tests.rules.ratscrew.game import ANN, BOB, CY, real


def ask(**rules):
    return real(0, 0, 0, source="ask", **rules)


def caller(**rules):
    return real(9, 9, source="caller", **rules)


def wants(game):
    return game.question.finding(game.position).wants


def test_a_good_slap_is_ruled_at_its_own_time_with_its_margins():
    game = ask().press(BOB, 1000).slap(ANN, 40).tell(events.Good, after_ms=4000)
    assert (game.ruled, game.last.us) == ([("slap-won", BOB)], 1_000_000)
    assert (game.last.behind[0].by_us, game.last.cards, game.counts) == (40_000, None, [None] * 3)


def test_the_box_rules_as_soon_as_the_cards_allow():
    assert ask().slap(ANN).key("7 7").last.patterns == ("double",)
    game = ask().slap(ANN).key("7 8 9")
    assert wants(game) == BOTTOM
    assert game.key("2").ruled == [("slap-wrong", ANN)]


def test_a_short_pile_is_its_own_bottom():
    assert ask().slap(ANN).key("7").tell(events.Confirm).ruled == [("slap-wrong", ANN)]


def test_unless_a_penalty_card_is_under_it():
    game = ask().slap(BOB).tell(events.Bad).slap(ANN, 3000).key("7 8").tell(events.Confirm)
    assert game.key("7").last.patterns == ("top-bottom",)


def test_undo_erases_a_keyed_card():
    assert ask().slap(ANN).key("7 8").tell(Undo).key("7").last.patterns == ("double",)


def test_on_an_old_tape_everyone_pays_once_for_a_bad_slap():
    game = ask(as_released=True).slap(ANN).slap(BOB, 100).slap(ANN, 500).tell(events.Bad)
    assert game.ruled == [("slap-wrong", ANN), ("slap-wrong", BOB)]


def test_or_the_early_slapper_alone_and_the_question_passes_on():
    game = ask().slap(ANN).slap(ANN, 100).slap(BOB, 300).slap(CY, 50)
    game.tell(events.Bad, alone=True).tell(events.Good)
    assert game.ruled == [("slap-wrong", ANN), ("slap-won", BOB)]
    assert [loser.seat for loser in game.last.behind] == [CY]


@pytest.mark.parametrize("source", ["ask", "caller"])
def test_a_handicap_keeps_the_order_open_for_whoever_could_still_come_first(source):
    game = real(9, 9, source=source, handicap_ms=[5000, 0]).play("7 7").slap(ANN).slap(BOB, 4000)
    game.tell(events.Good)
    assert game.ruled == [("slap-won", BOB)]
    assert [(loser.seat, loser.by_us) for loser in game.last.behind] == [(ANN, 975_000)]


def test_a_press_after_the_answer_still_joins_the_order():
    game = caller().play("7 7").slap(ANN).tell(events.Confirm).slap(BOB, 2000)
    assert (game.question, [loser.seat for loser in game.last.behind]) == (None, [BOB])


def test_on_an_old_tape_an_unanswered_question_lapses_at_the_next_slap():
    game = ask(as_released=True).slap(ANN).slap(BOB, 1000).tell(events.Good)
    assert game.ruled == [("slap-lapsed", ANN), ("slap-won", BOB)]
    assert ask(as_released=True).slap(ANN).wait(30_000).ruled == [("slap-lapsed", ANN)]


def test_on_an_old_tape_the_table_settles_a_dead_heat():
    game = ask(as_released=True).press(ANN, 100).slap(CY, 0.05).slap(BOB, 100).tell(events.Good)
    assert game.tell(events.Good, BOB).ruled == []
    assert (game.tell(events.Good, CY).ruled, game.last.tied) == ([("slap-won", CY)], 1)


def test_the_table_keys_the_counts_when_time_is_up():
    game = ask(minutes=1).tell(events.StartClock).wait(60_000).slap(ANN)
    assert not game.position.counting, "a press does not show that the pile was taken"
    game.tell(events.End, True)
    game.tell(events.Count, ANN, 20).tell(events.Count, BOB, 22)
    assert game.position.winners == ()
    assert game.tell(events.Count, CY, 10).position.winners == (BOB,)


def test_a_player_recorded_as_out_of_cards_can_be_eliminated():
    game = ask().tell(events.Count, CY, 0).slap(CY).tell(events.Bad)
    assert game.ruled[-1] == ("eliminated", CY)


def test_a_slap_that_comes_before_the_caller_keys_its_card_wins():
    game = caller().play("7").slap(BOB).play("7").tell(events.Confirm)
    assert (game.ruled, game.counts) == ([("slap-won", BOB)], [8, 10])


def test_even_on_a_pile_that_the_box_thinks_is_empty():
    assert caller().slap(BOB).play("7 7").tell(events.Confirm).ruled == [("slap-won", BOB)]
    assert caller().slap(BOB).tell(events.Confirm).ruled == [("slap-lapsed", BOB)]


def test_a_late_card_does_not_lose_a_slap_in_the_claim_window():
    game = caller().play("Q 4").slap(BOB).play("4").tell(events.Confirm, after_ms=9000)
    assert game.ruled == [("slap-won", BOB)]


def test_nor_does_keying_the_next_lead_without_confirming():
    game = caller().play("Q 4").slap(BOB).play("4 9")
    assert (game.ruled, game.pile, game.turn) == ([("slap-won", BOB)], "9", ANN)


def test_a_card_keyed_just_after_a_win_is_a_lead():
    game = caller().play("7 7").slap(BOB).tell(events.Confirm, after_ms=50).play("2", after_ms=50)
    assert game.pile == "2"


def test_an_unseen_penalty_card_is_asked_for_only_if_it_could_decide():
    assert real(9, 9).play("2").slap(ANN).play("5 5").slap(BOB).ruled[-1] == ("slap-won", BOB)
    game = real(9, 9).play("2").slap(ANN).play("5").slap(BOB)
    assert wants(game) == BOTTOM
    game.tell(events.Penalty, card_named("5"))
    assert (game.last.patterns, game.last.seat) == (("top-bottom",), BOB)


def test_a_keyed_penalty_card_is_not_asked_for_twice():
    game = real(9, 9, 9).play("2").slap(ANN).play("5").slap(BOB).key("9").slap(CY, 2000)
    assert (game.question, game.pile) == (None, "? ? 9 2 5")


def test_cards_that_land_during_a_question_are_played_once_it_is_answered():
    game = real(9, 9).play("2").slap(ANN).play("5").slap(BOB).play("8", after_ms=100)
    assert game.key("5").counts == [6, 12]
    game = real(9, 9).play("2").slap(ANN).play("5").slap(BOB).play("8", after_ms=100)
    assert game.key("6").pile == "? 6 2 5 8"


def test_the_box_never_punishes_on_an_unsure_card():
    game = real(9, 9, source="camera").play("7").tell(events.Landed, card_named("2"), sure=False)
    assert game.slap(BOB).ruled == []
    assert game.tell(events.Good).ruled == [("slap-won", BOB)]


def test_play_goes_on_by_ask_and_comes_back():
    game = real(9, 9).play("2").tell(events.SourceChanged, CardSource.ASK)
    assert (game.counts, game.turn) == ([None, None], None)
    game.tell(events.SourceChanged, CardSource.READER).play("3 4").slap(ANN)
    assert game.question, "cards were played unseen"
    game.tell(events.Good).play("J 2").wait(1500)
    assert game.ruled == [("slap-won", ANN), ("pile-claimed", ANN)]


def test_a_late_press_on_the_same_pile_does_not_take_a_question_from_the_first():
    game = real(9, 9).play("2").slap(ANN).play("5").slap(BOB).slap(ANN, 1200).key("5")
    assert game.ruled == [("slap-wrong", ANN), ("slap-won", BOB)]


def test_a_pile_that_may_have_been_claimed_unseen_makes_no_pattern():
    def back_again():
        game = real(9, 9).tell(events.SourceChanged, CardSource.ASK)
        return game.tell(events.SourceChanged, CardSource.READER)

    assert back_again().play("J 7").play("7", after_ms=4000).slap(BOB).ruled == []
    assert back_again().play("2 3 4 5 7").play("7", after_ms=4000).slap(BOB).last.seat == BOB
