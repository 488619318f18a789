import pytest

from referee.rules._cards import DECK, RANKS, Card, Rank, Suit
from referee.screen._faces import back, face, index, small_face
from referee.screen._sdl import pygame
from referee.screen._theme import INK, RED

EVERY_CARD = (*DECK, *map(Card, Rank))


def inked(surface, colour):
    return pygame.mask.from_threshold(surface, colour, (12, 12, 12, 255))


@pytest.mark.parametrize("draw", [face, small_face, index])
def test_no_two_cards_look_alike(draw):
    pictures = [back(100), *(draw(card, 100) for card in EVERY_CARD)]
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == len(pictures)


@pytest.mark.parametrize("card", [card for card in DECK if card.rank <= Rank.TEN], ids=str)
def test_a_card_has_as_many_separate_pips_as_its_rank(card):
    middle = face(card, 300).subsurface(72, 0, 156, 420)
    colour = RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else INK
    assert len(inked(middle, colour).connected_components(400)) == card.rank


@pytest.mark.parametrize("rank", RANKS)
def test_a_card_keyed_by_rank_claims_neither_colour(rank):
    picture = face(Card(rank), 200)
    assert inked(picture, RED).count() == inked(picture, INK).count() == 0
