import itertools
import math

import pytest

from referee.screen.drawing.theme import seat_colours

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHT = {
    "full": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
# Ottosson (2020).
RGB_TO_CONES = (0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.6300)
CONES_TO_OKLAB = (0.2105, 0.7936, -0.0041), (1.9780, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087)


def linear(colour):
    return [(channel / 255) ** 2.2 for channel in colour]


def mixed(matrix, colour):
    return [sum(a * b for a, b in zip(row, colour, strict=True)) for row in matrix]


def seen(colour, sight):
    """The colour in Oklab, where a distance of about 0.02 can just be noticed."""
    light = [min(1, max(0, channel)) for channel in mixed(sight, linear(colour))]
    return mixed(CONES_TO_OKLAB, [cone ** (1 / 3) for cone in mixed(RGB_TO_CONES, light)])


SEATS = [seat_colours(number)[0] for number in range(1, 9)]


@pytest.mark.parametrize("sight", SIGHT)
def test_seat_colours_differ_to_every_kind_of_sight(sight):
    pairs = itertools.combinations([seen(colour, SIGHT[sight]) for colour in SEATS], 2)
    assert min(itertools.starmap(math.dist, pairs)) > (0.18 if sight == "full" else 0.11)


def test_no_seat_is_a_lighter_or_darker_shade_of_another():
    pairs = itertools.combinations([seen(colour, SIGHT["full"])[1:] for colour in SEATS], 2)
    assert min(itertools.starmap(math.dist, pairs)) > 0.08


@pytest.mark.parametrize("number", range(1, 9))
def test_a_seat_number_has_the_contrast_that_large_text_needs(number):
    dark, light = sorted(
        0.05 + 0.2126 * r + 0.7152 * g + 0.0722 * b for r, g, b in map(linear, seat_colours(number))
    )
    assert light / dark >= 3
