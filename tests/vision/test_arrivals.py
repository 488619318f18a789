import numpy as np

from referee.rules._cards import parse_card
from referee.vision._arrivals import Arrival
from referee.vision._pixels import Place
from referee.vision._sightings import SUITS, Outline, Sighting


def sighting(name, *centres):
    """One corner, or a whole card."""
    card = parse_card(name)
    outline = Outline(sum(centres) / len(centres), 90j, 0.7) if len(centres) > 1 else None
    corners = tuple(Place(centre, 30j) for centre in centres)
    return Sighting(corners, outline, np.eye(14)[card.rank], np.eye(4)[SUITS.index(card.suit)])


def test_a_card_is_not_taken_for_an_old_misreading_of_its_rank():
    misread = Arrival(0, sighting("7H", 0j))
    misread.beneath = True
    assert not misread.takes(900_000, sighting("7S", 1j, 100 + 150j))


def test_nor_is_it_dated_by_a_misreading_of_its_very_name():
    misread = Arrival(0, sighting("7S", 0j))
    misread.overdue = True
    assert misread.takes(900_000, sighting("7S", 1j, 100 + 150j))
    assert misread.read_us == 900_000


def test_a_sliding_card_is_not_at_rest_because_an_old_corner_is():
    arrival = Arrival(0, sighting("AS", 0j, 100 + 150j))
    assert arrival.takes(33_000, sighting("AS", 0j, 120 + 150j))
    assert arrival.takes(66_000, sighting("AS", 0j, 140 + 150j))
    assert not arrival.at_rest
    assert arrival.takes(99_000, sighting("AS", 0j, 140 + 150j))
    assert arrival.at_rest
