from dataclasses import replace

import pytest

from referee.messages.views import Chair, SeatingView, View
from referee.rules.cards import DECK
from referee.runtime.sdl import pygame
from referee.screen.drawing.cache import SurfaceCache
from referee.screen.scenes.painter import Painter
from tests.screen.gallery import EIGHT_SEATS, TWO_SEATS, picture
from tests.screen.test_painter import SMALL, pixels

SEATING = View(SeatingView("Rat Screw", (Chair(1, "Ann"), Chair(2, "Bob"), Chair(3, None))))


@pytest.fixture
def made(monkeypatch):
    """The name of the function behind each picture that has had to be made."""
    names, put = [], SurfaceCache.put

    def noting(cache, key, surface):
        names.append(key[0].__name__)
        put(cache, key, surface)

    monkeypatch.setattr(SurfaceCache, "put", noting)
    return names


def test_the_whole_deck_is_drawn_while_seats_are_taken_a_picture_at_a_time(made):
    painter, surface = Painter(), pygame.Surface(SMALL, depth=32)
    painter.draw(surface, SEATING)
    before, more = pixels(surface), True
    while more:
        made.clear()
        more = painter.draw_ahead(0)
        assert len([name for name in made if name != "_blank_fan"]) <= 1
    painter.draw(surface, SEATING)
    assert pixels(surface) == before

    made.clear()
    for card in DECK:
        view = View(replace(TWO_SEATS, top=(card, card), bottom=card, banner=None))
        painter.draw(surface, view)
        assert set(made) <= {"fitted", "rounded", "_plate"}  # the first brings seats, but no card
        assert card == DECK[0] or not made
        made.clear()
    painter = Painter()
    for _ in range(2):
        painter.draw(surface, view)
        painter.draw_ahead(0.001)
    assert pixels(surface) == pixels(picture(view, SMALL))


@pytest.mark.parametrize("seats", [1, 2, 8])
def test_a_table_of_any_size_is_drawn_ahead(made, seats):
    painter = Painter()
    table = replace(TWO_SEATS, seats=EIGHT_SEATS.seats[:seats])
    painter.draw(pygame.Surface(SMALL, depth=32), View(table))
    made.clear()
    assert not painter.draw_ahead(60)
    assert len(made) > len(DECK)
