import pytest

from referee.rules.cards import card_named
from referee.rules.ratscrew import events
from tests.rules.ratscrew.game import ANN, BOB, CY, dealt, real


def double(**rules):
    """Bob has just made a double. Cy has the fewest cards."""
    return dealt("7 2 3 4", "7 5 6 8", "9 9", **rules).flip(2)


def test_the_first_correct_slap_wins_and_the_second_pays_nothing():
    game = double().press(BOB, 310).slap(ANN, 23.4)
    assert game.ruled == [("slap-won", BOB)]
    assert (game.last.us, game.last.cards, game.last.tied) == (2_510_000, 2, 0)
    assert [(loser.seat, loser.by_us) for loser in game.last.behind] == [(ANN, 23_400)]


def test_nobody_is_penalised_for_a_second_after_a_win():
    game = double().slap(BOB).flip(after_ms=400).slap(ANN, 500).slap(CY, 100)
    assert game.ruled == [("slap-won", BOB), ("slap-wrong", CY)]


def test_a_slap_on_an_empty_pile_does_nothing():
    assert dealt("2", "3").slap(ANN).ruled == []


@pytest.mark.parametrize(("gap_ms", "winner", "tied"), [(0.1, CY, 1), (0.101, ANN, 0)])
def test_a_dead_heat_goes_to_the_fewest_cards(gap_ms, winner, tied):
    ruling = double().press(ANN, 300).slap(CY, gap_ms).last
    assert (ruling.seat, ruling.tied) == (winner, tied)


def test_then_to_the_first_clockwise_after_the_top_card():
    assert double().press(BOB, 300).slap(ANN, 0.05).last.seat == ANN
    game = dealt("7 2", "7 5", "9", first=BOB).flip().tell(events.Turn, ANN).flip()
    assert game.press(ANN, 300).slap(BOB, 0.05).last.seat == BOB


def test_a_coarse_input_widens_the_dead_heat():
    ruling = double().press(ANN, 300, resolution_us=10_000).slap(CY, 9, resolution_us=10_000).last
    assert (ruling.seat, ruling.tied, ruling.resolution_us) == (CY, 1, 10_000)


def test_a_handicap_changes_the_order_but_not_the_time():
    game = double(handicap_ms=[150, 0, 0]).slap(ANN)
    assert game.ruled == []
    game.slap(BOB, 75)
    assert (game.last.seat, game.last.us, game.last.behind[0].by_us) == (BOB, 2_600_000, 50_000)


def test_a_race_does_not_wait_for_players_who_are_held_back_further():
    assert double(handicap_ms=[0, 900, 900]).slap(ANN).ruled == [("slap-won", ANN)]
    game = double(handicap_ms=[300, 200, 900]).slap(ANN).wait(70)
    assert game.ruled == []
    assert game.wait(10).ruled == [("slap-won", ANN)]


def test_the_free_second_after_a_win_runs_from_when_the_race_closed():
    game = real(9, 9, handicap_ms=[2000, 0]).play("7 7").slap(ANN).play("2", after_ms=2300)
    assert game.slap(BOB, 200).ruled == [("slap-won", ANN)]


def test_no_card_turns_and_no_window_runs_out_during_a_race():
    game = dealt("Q 9", "4 4 9", handicap_ms=[0, 800]).flip(3).slap(BOB, 1400).wait(500)
    assert game.ruled == []
    assert game.wait(300).ruled == [("slap-won", BOB)]
    assert double(handicap_ms=[150]).slap(ANN).flip(after_ms=50).wait(200).last.cards == 2


@pytest.mark.parametrize(("gap_ms", "doubtful"), [(2, True), (30, False)])
def test_a_close_race_with_a_lost_edge_is_doubtful(gap_ms, doubtful):
    assert double().press(ANN, 300).slap(BOB, gap_ms, doubtful=True).last.doubtful is doubtful


def test_a_slap_is_judged_on_the_pile_when_the_button_closed():
    game = real(5, 5).play("7 7").press(ANN, 300).play("2", after_ms=0.2).wait(50)
    assert game.ruled == [("slap-won", ANN)]
    game = real(5, 5).play("7").press(ANN, 300).play("7", after_ms=0.2).wait(50)
    assert game.ruled == [("slap-wrong", ANN)]


def test_one_card_on_its_way_goes_with_the_won_pile():
    game = real(5, 5).play("7 7").slap(BOB).play("2 3", after_ms=200)
    assert (game.last.cards, game.counts, game.pile) == (3, [3, 6], "3")


def test_a_card_after_half_a_second_is_the_winners_lead():
    game = real(5, 5).play("7 7").slap(BOB).play("2", after_ms=476)
    assert (game.counts, game.pile) == ([4, 5], "2")


def test_a_flip_drawn_before_a_slap_was_known_does_not_count():
    game = double().slap(CY).tell(events.Flip, card_named("9"), 2, after_ms=1)
    assert game.pile == ""


def test_a_wrong_slap_pays_the_top_card_and_uses_no_turn_or_flip():
    game = dealt("Q 9", "2 K 3 4").flip(2).slap(BOB)
    assert (game.pile, game.turn, game.position.challenge.flips_left) == ("K Q 2", BOB, 1)


def test_a_player_pays_what_they_have_and_the_turn_passes():
    game = dealt("2 9", "3 4", "5", penalty_cards=3).flip().slap(BOB)
    assert (game.ruled, game.pile, game.turn) == ([("slap-wrong", BOB)], "4 3 2", CY)


def test_paying_the_last_card_fails_a_challenge_at_that_moment():
    game = dealt("K 9", "3").flip().slap(BOB).wait(1475)
    assert game.ruled[-1] == ("pile-claimed", ANN)


def test_a_wrong_slap_does_not_extend_a_claim_window():
    game = dealt("J 9", "2 3 4").flip(2).slap(BOB, 1400).wait(75)
    assert game.ruled == [("slap-wrong", BOB), ("pile-claimed", ANN)]


def test_a_penalty_card_is_the_bottom_only_from_the_next_card():
    game = dealt("2 5 9", "5 3 5 9").flip(2).slap(ANN).slap(BOB, 400)
    assert game.ruled == [("slap-wrong", ANN), ("slap-wrong", BOB)]
    assert dealt("2 5 9", "5 9").flip().slap(ANN).flip().slap(BOB).last.patterns == ("top-bottom",)


def test_face_down_it_is_passed_over():
    game = dealt("2 5 2", "5 9", penalty_face_up=False).flip().slap(ANN).flip()
    assert game.position.showing.patterns == ()
    assert "top-bottom" in game.flip().position.showing.patterns


def test_a_second_wrong_slap_within_300_ms_is_the_same_slap():
    game = dealt("2 3 4 5", "9").flip().slap(ANN).slap(ANN, 275)
    assert game.counts == [2, 1]
    assert game.slap(ANN, 50).counts == [1, 1]


def test_a_held_button_is_one_slap():
    game = dealt("7 3 4", "7 9").flip().tell(events.Down, ANN).flip().wait(1000)
    assert game.ruled == [("slap-wrong", ANN)]


@pytest.mark.parametrize(("after_ms", "kind"), [(249.999, "slap-forgiven"), (250, "slap-wrong")])
def test_grace_forgives_a_slap_just_after_a_pattern_is_covered(after_ms, kind):
    assert double(covered_grace_ms=250).flip().slap(ANN, after_ms).ruled == [(kind, ANN)]


def test_a_wrong_slap_with_no_cards_eliminates():
    game = dealt("2 7 9", "", "7 9").flip().slap(BOB).flip(2).slap(BOB)
    assert game.ruled == [("slap-wrong", BOB), ("eliminated", BOB)]


def test_strikes_put_that_off_and_the_last_one_in_wins():
    game = dealt("2 9", "", strikes=2).flip().slap(BOB)
    assert game.position.winners == ()
    assert game.slap(BOB, 400).position.winners == (ANN,)


def test_an_eliminated_owners_challenge_is_dropped():
    game = dealt("J", "2 3", "4 5").flip(2).slap(ANN).wait(5000)
    assert (game.ruled[-1], game.turn, game.pile) == (("eliminated", ANN), BOB, "J 2")


def test_an_eliminated_top_cards_pile_goes_to_the_next_player():
    game = dealt("2", "3", "4").flip(3).slap(CY).wait(1200)
    assert game.ruled[-1] == ("pile-claimed", ANN)
