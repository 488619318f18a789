"""What a person would make of the TV's pixels and the speaker's samples."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from referee.runtime.sdl import pygame
from referee.screen.drawing.theme import ASSETS, RAIL

LETTERING = ASSETS / "Rubik-SemiBold.ttf"
SIZES_PX = range(18, 90)
LEGIBLE = 0.85  # correlations, which are 1 for a perfect likeness
AUDIBLE = 0.85
PIECE = 4096  # samples


def share(picture, colour):
    matching = pygame.mask.from_threshold(picture, colour, (4, 4, 4, 255)).count()
    return matching / (picture.width * picture.height)


def is_the_program(picture):
    """Its rail of hints, and a good deal of felt above it."""
    red, green, blue, _ = pygame.transform.average_color(picture)
    return share(picture, RAIL) > 0.04 and green > max(red, blue, 50)


def reads(picture, words, font=LETTERING):
    """Whether the words are in the picture, in any size and colour."""
    seen = cv2.cvtColor(pygame.surfarray.array3d(picture).swapaxes(0, 1), cv2.COLOR_RGB2GRAY)
    seen = _blurred(seen)
    return any(_likeness(seen, _blurred(_lettered(words, font, px))) > LEGIBLE for px in SIZES_PX)


def _lettered(words, font, px):
    face = ImageFont.truetype(font, px)
    left, top, right, bottom = face.getbbox(words)
    sheet = Image.new("L", (right - left + 4, bottom - top + 4))
    ImageDraw.Draw(sheet).text((2 - left, 2 - top), words, 255, face)
    return np.array(sheet)


def _blurred(grey):
    """No two libraries put a letter on quite the same pixels."""
    return cv2.GaussianBlur(grey, (0, 0), 1)


def _likeness(seen, shape):
    if shape.shape[1] > seen.shape[1]:
        return 0
    return abs(cv2.matchTemplate(seen, shape, cv2.TM_CCOEFF_NORMED)).max()


def is_silence(sound):
    return not (abs(_mono(sound)) > 100).any()


def hears(sound, clip):
    """Whether most of the clip is in the sound, at any volume and over any tune.

    It is sought in pieces, because a busy host leaves gaps in the recording.
    """
    heard, said = _mono(sound), _mono(clip)
    if len(heard) <= len(said):
        return False
    pieces = said[: len(said) // PIECE * PIECE].reshape(-1, PIECE)
    spectrum = np.fft.rfft(heard)
    energy = np.cumsum(heard**2 + 1)  # a trace of hiss, or silence would divide by zero
    windows = energy[PIECE:] - energy[:-PIECE]

    def likeness(piece):
        products = np.fft.irfft(spectrum * np.fft.rfft(piece, len(heard)).conj(), len(heard))
        return (products[:-PIECE] / np.sqrt(windows * (piece @ piece))).max()

    return np.median([likeness(each) for each in pieces if each.std() > said.std() / 2]) > AUDIBLE


def _mono(stereo):
    return np.frombuffer(stereo, np.int16, len(stereo) // 4 * 2)[::2].astype(float)
