"""The table outranks the box."""

from referee.rules.cards import card_named
from referee.rules.events import Undo
from referee.rules.ratscrew import events
from tests.rules.ratscrew.game import ANN, BOB, CY, dealt, real


def test_undo_returns_to_the_moment_before_the_ruling_and_the_record_says_so():
    game = dealt("7 2 3", "7 4 5").flip(2).slap(BOB).flip(2).tell(Undo)
    assert (game.pile, game.counts, game.position.cards_played) == ("7 7", [2, 2], 2)
    assert (game.ruled, game.last.undid.kind) == ([("undone", BOB)], "slap-won")


def test_undo_starts_a_claim_window_afresh():
    game = dealt("J 9", "2 3").flip(2).wait(5000).tell(Undo).wait(1499)
    assert game.pile == "J 2"
    assert game.wait(1).ruled == [("undone", ANN), ("pile-claimed", ANN)]


def test_one_undo_takes_back_a_wrong_slap_its_elimination_and_the_win():
    game = dealt("2 9", "").flip().slap(BOB).tell(Undo)
    assert (game.position.winners, game.position.still_in) == ((), [ANN, BOB])


def test_undo_with_nothing_to_undo_does_nothing():
    game = dealt("2 9", "3").flip().tell(Undo)
    assert (game.pile, game.ruled) == ("2", [])


def test_a_different_future_after_undo_does_not_disturb_the_past():
    game = dealt("2 7 7 4", "3 7 5 6").flip(4).slap(ANN).tell(Undo).slap(BOB)
    assert (game.stack(ANN), game.stack(BOB)) == ("7 4", "5 6 2 3 7 7")


def test_a_wrong_slap_can_be_overturned_for_the_first_slapper():
    game = real(9, 9).play("7 8").slap(BOB).slap(ANN, 30).tell(events.Overturn)
    assert (game.ruled[-1], game.counts) == (("slap-won", BOB), [8, 10])


def test_an_overturned_win_is_charged_and_the_next_slapper_is_asked_about():
    game = real(9, 9).play("7 7").slap(BOB).slap(ANN, 30).tell(events.Overturn).tell(events.Good)
    assert game.ruled == [("undone", BOB), ("slap-wrong", BOB), ("slap-won", ANN)]
    assert game.counts == [11, 7]


def test_the_pile_can_be_given_to_anyone():
    game = dealt("K 9", "2 3", "4").flip(2).tell(events.Give, CY)
    assert (game.stack(CY), game.turn, game.position.challenge) == ("4 K 2", CY, None)


def test_changing_a_card_puts_right_what_followed_from_it():
    game = real(9, 9).play("2 3 4").tell(events.Change, card_named("K"), 2)
    assert (game.pile, game.counts, game.position.challenge.flips_left) == ("K 3 4", [8, 7], 1)
    assert game.tell(Undo).pile == "2 3 4"


def test_even_a_pile_that_was_wrongly_claimed():
    game = real(9, 9).play("J 3").wait(2000).play("4").tell(events.Change, card_named("10"), 2)
    assert (game.pile, game.counts, game.position[ANN].piles) == ("10 3 4", [7, 8], 0)


def test_cards_can_be_taken_back_and_added_around_a_penalty():
    game = real(9, 9).play("2 2 3").slap(ANN).tell(events.TakeBack, 1)
    assert (game.pile, game.counts) == ("? 2 3", [7, 8])
    assert game.tell(events.Missed, card_named("5"), 1).pile == "? 2 5 3"
    assert game.tell(events.Missed, card_named("6")).pile == "? 2 5 3 6"


def test_the_turn_can_be_set_and_a_challenge_follows_it():
    game = real(9, 9).play("K").tell(events.Turn, ANN)
    assert (game.turn, game.position.challenge.owner) == (ANN, BOB)


def test_a_count_can_be_corrected_but_not_of_cards_that_the_box_holds():
    assert real(9, 9).tell(events.Count, BOB, 12).counts == [9, 12]
    assert dealt("2", "3").tell(events.Count, BOB, 12).counts == [1, 1]


def test_the_table_can_end_the_game_after_this_pile_or_at_once():
    game = real(9, 9).play("2 J").tell(events.End)
    assert game.position.winners == ()
    assert game.play("3").wait(1500).position.winners == (BOB,)
    assert real(9, 9).play("2").tell(events.End, True).position.winners == (BOB,)


def test_an_inferred_elimination_waits_for_ok():
    game = real(9, 0, 9, asks_ok=True).play("2").slap(BOB)
    assert game.position.still_in == [ANN, BOB, CY]
    assert game.tell(events.Ok).position.still_in == [ANN, CY]
    assert game.tell(Undo).tell(events.Ok, False).counts == [8, None, 9]


def test_an_inferred_win_waits_for_ok_and_lapses_if_play_goes_on():
    game = real(2, 1, asks_ok=True).play("7 7").slap(ANN)
    assert (game.position.leaders, game.position.winners) == ((ANN,), ())
    assert game.tell(events.Ok).position.winners == (ANN,)
    assert game.tell(Undo).play("2").position.leaders == ()


def test_an_overturn_never_changes_who_is_playing():
    game = real(9, 9).play("7 8").slap(BOB).tell(events.Join, "Cy").tell(events.Overturn)
    assert game.ruled == [("slap-wrong", BOB), ("joined", CY)]
