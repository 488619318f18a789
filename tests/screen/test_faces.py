import pytest

from referee.messages.keys import KeyDevice
from referee.rules.cards import DECK, RANKS, Card, Rank, Suit
from referee.runtime.sdl import pygame
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.layout import Region
from referee.screen.drawing.motion import Moves
from referee.screen.drawing.theme import INK, RED
from referee.text.language import ENGLISH

EVERY_CARD = (*DECK, *map(Card, Rank))


CANVAS = Canvas(pygame.Surface((1600, 900), depth=32))  # ten pixels to a unit


def drawn(draw, card, width):
    surface = pygame.Surface((width, width * 7 // 5), depth=32)
    CANVAS.begin(ENGLISH, KeyDevice.KEYPAD, Moves())
    draw(CANVAS, Region(0, 0, surface.width / 10, surface.height / 10), card)
    CANVAS.finish(surface, intact=False)
    return surface


def face(card, width):
    return drawn(Canvas.card, card, width)


def inked(surface, colour):
    return pygame.mask.from_threshold(surface, colour, (12, 12, 12, 255))


@pytest.mark.parametrize(
    ("draw", "width"), [(Canvas.card, 200), (Canvas.card, 100), (Canvas.card_index, 100)]
)
def test_no_two_cards_look_alike(draw, width):
    pictures = [face(None, width), *(drawn(draw, card, width) for card in EVERY_CARD)]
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
