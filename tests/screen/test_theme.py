import itertools
import math

import pytest

from referee.screen._theme import seat_colours

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHT = {
    "full": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def linear(colour):
    return [(channel / 255) ** 2.2 for channel in colour]


def seen(colour, sight):
    mixed = (sum(a * b for a, b in zip(row, linear(colour), strict=True)) for row in sight)
    return [255 * min(1, max(0, channel)) ** (1 / 2.2) for channel in mixed]


@pytest.mark.parametrize("sight", SIGHT)
def test_seat_colours_differ_to_every_kind_of_sight(sight):
    colours = [seen(seat_colours(number)[0], SIGHT[sight]) for number in range(1, 9)]
    assert min(itertools.starmap(math.dist, itertools.combinations(colours, 2))) > 30


@pytest.mark.parametrize("number", range(1, 9))
def test_a_seat_number_has_the_contrast_that_large_text_needs(number):
    dark, light = sorted(
        0.05 + 0.2126 * r + 0.7152 * g + 0.0722 * b for r, g, b in map(linear, seat_colours(number))
    )
    assert light / dark >= 3
