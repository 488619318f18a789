"""Record deals of Beggar-my-neighbour: Casella et al. (arXiv:2403.13855), Richard Mann's list."""

import pytest

from tests.rules.ratscrew.game import dealt


def beggar(first_hand, second_hand):
    hands = (" ".join(hand.replace("-", "2")) for hand in (first_hand, second_hand))
    return dealt(*hands, lone_player="collects")


def play_a_pile(game):
    while game.turn:
        game.flip(after_ms=1)
    game.wait(1500)


@pytest.mark.parametrize(
    ("first_hand", "second_hand", "cards", "piles"),
    [
        pytest.param(
            "------------KAQ----J------", "-JQQK---K----JK--QA-A-JA--", 4791, 670, id="Paulhus"
        ),
        pytest.param(
            "---AJ--Q---------QAKQJJ-QK", "-----A----KJ-K--------A---", 8344, 1164, id="Nessler"
        ),
    ],
)
def test_a_record_game_lasts_exactly_as_published(first_hand, second_hand, cards, piles):
    game = beggar(first_hand, second_hand)
    while not game.position.winners:
        play_a_pile(game)
    assert (game.position.cards_played, len(game.rulings)) == (cards, piles)


def test_casellas_game_falls_into_a_cycle_of_62_piles():
    game, seen = beggar("---K---Q-KQAJ-----AAJ--J--", "----------Q----KQ-J-----KA"), {}
    while (state := (game.stack(1), game.stack(2), game.turn)) not in seen:
        assert not game.position.winners
        seen[state] = len(seen)
        play_a_pile(game)
    assert len(seen) - seen[state] == 62
