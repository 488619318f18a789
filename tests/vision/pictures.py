"""Still pictures and short clips of known cards."""

import math
from random import Random

import cv2

from tests.vision.decks import drawn_deck
from tests.vision.film import RATE, SIZE, Film


def _film(four_indices=False, card_pixels=210):
    faces = {str(card): face for card, face in drawn_deck(four_indices).items()}
    return Film(Random(0), faces, card_pixels, cloth=(50, 95, 35))


def laid_out(names, degrees=10, four_indices=False, card_pixels=210, apart_mm=95):
    """The cards in a row."""
    film, names = _film(four_indices, card_pixels), names.split()
    for count, name in enumerate(names):
        film.lay(
            -1, name, at=(count - (len(names) - 1) / 2) * apart_mm + 0j, turn=math.radians(degrees)
        )
    return next(film.frames(1))[1]


def write_clip(path, landings, seconds):
    film = _film()
    for time, name in landings.items():
        film.lay(time, name)
    clip = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), RATE, SIZE)
    for _, picture in film.frames(seconds):
        clip.write(picture)
    clip.release()
    return path
