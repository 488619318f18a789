import pytest

from referee.rules.ratscrew import events
from tests.rules.ratscrew.game import ANN, BOB, CY, dealt, real


@pytest.mark.parametrize(("face", "flips"), [("J", 1), ("Q", 2), ("K", 3), ("A", 4)])
def test_a_face_card_allows_its_flips_and_then_a_claim_window(face, flips):
    game = dealt(f"{face} 9", "2 3 4 5 6").flip(1 + flips)
    assert game.turn is None
    assert game.wait(1499.999).ruled == []
    assert game.wait(0.001).ruled == [("pile-claimed", ANN)]
    assert (game.counts, game.turn) == ([2 + flips, 5 - flips], ANN)


def test_an_answer_passes_the_challenge_on():
    game = dealt("A 9", "2 J 9", "3 9").flip(4).wait(1500)
    assert game.ruled == [("pile-claimed", BOB)]
    assert game.stack(BOB) == "9 A 2 J 3"


def test_a_flip_in_the_window_is_ignored():
    assert dealt("J 9", "2 3").flip(3).pile == "J 2"


def test_a_real_card_in_the_window_is_the_owners_lead():
    game = real(5, 5).play("J 2 8")
    assert (game.ruled, game.counts, game.pile) == ([("pile-claimed", ANN)], [5, 4], "8")


def test_the_pile_can_be_slapped_in_the_window():
    game = dealt("Q 9", "4 4 9").flip(3).slap(BOB, after_ms=1499.9).wait(2000)
    assert game.ruled == [("slap-won", BOB)]


def test_running_out_fails_a_challenge():
    game = dealt("K 9", "2", "3 4 5").flip(2).wait(1500)
    assert (game.ruled, game.counts) == ([("pile-claimed", ANN)], [3, 0, 3])


def test_or_passes_it_to_the_next_player():
    game = dealt("K 9", "2", "3 4 5", short_challenge="passes").flip(4).wait(1500)
    assert (game.ruled, game.counts) == ([("pile-claimed", ANN)], [5, 0, 1])


def test_but_never_to_its_owner():
    game = dealt("K 9", "2", "3", short_challenge="passes").flip(3).wait(1500)
    assert game.position.winners == (ANN,)


def test_a_last_card_still_owns_its_challenge():
    assert dealt("J", "2 3").flip(2).wait(1500).counts == [2, 1]


def test_a_challenge_fails_at_once_when_nobody_else_has_a_card():
    game = dealt("2 K 9", "3").flip(3)
    assert (game.turn, game.wait(1500).position.winners) == (None, (ANN,))


def test_a_lone_player_flips_on_and_the_pile_goes_to_the_top_card():
    game = dealt("2", "3 4 5").flip(4)
    assert (game.pile, game.wait(1500).ruled) == ("2 3 4 5", [("pile-claimed", BOB)])


def test_or_collects():
    game = dealt("2", "3 4 5", lone_player="collects").flip(2).wait(1500)
    assert (game.stack(BOB), game.position.winners) == ("4 5 2 3", (BOB,))


def test_a_player_without_cards_is_skipped_and_may_slap_back_in():
    game = dealt("2 7 9", "", "7 5 9", first=BOB).flip(1)
    assert game.pile == "7"
    game.flip(3)
    assert game.slap(BOB).counts == [1, 4, 1]
    assert game.turn == BOB


def test_when_time_is_up_the_pile_is_finished_and_most_cards_wins():
    game = dealt("2 J 9 9", "3 4 9 9", minutes=1).flip().wait(61_000).flip(2)
    assert game.position.winners == ()
    assert game.flip().wait(1500).position.winners == (ANN,)


def test_time_runs_from_the_first_card_and_equal_counts_share():
    game = dealt("J 9", "2 9 9 9", minutes=1).wait(600_000).flip(2).wait(58_000)
    assert game.position.winners == ()
    assert game.wait(900).position.winners == (ANN, BOB)


def test_a_latecomer_sits_between_two_players_and_slaps_in():
    game = dealt("7 2 9", "7 3 9").flip().tell(events.Join, "Cy", ANN).flip().slap(CY).flip(2)
    assert (game.counts, game.pile) == ([2, 1, 1], "7 3")


def test_a_leavers_stack_goes_face_down_under_the_pile():
    game = dealt("7 9", "4 5", "4 9").flip().tell(events.Leave, BOB).flip()
    assert (game.pile, game.position.showing.patterns) == ("5 4 7 4", ())


def test_play_goes_on_when_the_only_player_with_cards_leaves_before_leading():
    game = dealt("", "4 5", "").tell(events.Leave, BOB).wait(1500)
    assert game.position.winners == (CY,)
