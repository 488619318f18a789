"""Photograph-like stills of any card face, and faces with any sign in their corners."""

import math
from functools import cache
from random import Random

import cv2
import numpy as np
import pygame.font
import pygame.surfarray

from referee.rules.cards import Suit, parse_card
from tests.vision.decks import drawn_deck

SIZE = 800, 600
_TABLES = (50, 95, 35), (70, 115, 165), (110, 60, 40), (45, 40, 110), (150, 170, 185)
FOUR_COLOURS = {Suit.DIAMONDS: (190, 80, 20), Suit.CLUBS: (50, 130, 20)}


@cache
def _lettered(sign):
    """A sign in pygame's own font, which the model never trained on."""
    pygame.font.init()
    mask = pygame.surfarray.array_alpha(pygame.font.Font(None, 140).render(sign, True, "white")).T
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]


def face_with(sign, name, inks=None):
    """The drawn card of this name, with another sign in its corners and perhaps other ink."""
    card = parse_card(name)
    face = drawn_deck()[card].copy()
    ink = np.array((40, 30, 195) if card.suit in "HD" else (25, 25, 25))
    mask = _lettered(sign)
    width = min(round(mask.shape[1] / mask.shape[0] * 28), 34)
    cover = cv2.resize(mask, (width, 36), interpolation=cv2.INTER_AREA)[..., None] / 255
    paper = face[0, 0].copy()
    for view in face, face[::-1, ::-1]:
        view[8:54, 3:43] = paper
        view[16:52, 23 - width // 2 :][:, :width] = paper * (1 - cover) + ink * cover
    if inks and card.suit in inks:
        cover = (1 - face.min(2, keepdims=True) / paper.min()).clip(0, 0.87) / 0.87
        face = (paper * (1 - cover) + np.array(inks[card.suit]) * cover).astype(np.uint8)
    return face


def photograph(faces, seed, length=None):
    """The faces in a row on some table, at any angle, under uneven light, a little out of focus."""
    rng, noise = Random(seed), np.random.default_rng(seed)
    length = length or rng.uniform(220, 360)
    grain = cv2.resize(noise.uniform(0.85, 1.1, (60, 8, 1)).astype(np.float32), SIZE)
    picture = (grain[..., None] * np.float32(rng.choice(_TABLES))).astype(np.uint8)
    slant = rng.uniform(-3e-4, 3e-4), rng.uniform(-3e-4, 3e-4)
    view = np.array([[1, 0, SIZE[0] / 2], [0, 1, SIZE[1] / 2], [0, 0, 1]]) @ np.array(
        [[1, 0, 0], [0, 1, 0], [*slant, 1]]
    )
    for count, face in enumerate(faces):
        zoom = length / len(face)
        face = cv2.resize(face, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        middle = face.shape[1] / 2, face.shape[0] / 2
        laid = cv2.getRotationMatrix2D(middle, math.degrees(rng.uniform(0, math.tau)), 1)
        laid[:, 2] += (count - (len(faces) - 1) / 2) * length * 1.2 - middle[0], -middle[1]
        onto = view @ np.vstack([laid, (0, 0, 1)])
        cv2.warpPerspective(face, onto, SIZE, picture, borderMode=cv2.BORDER_TRANSPARENT)
    lamp = np.float32([rng.uniform(0.8, 1), 0.96, rng.uniform(0.9, 1)])
    light = cv2.resize(noise.uniform(0.65, 1, (3, 3, 1)).astype(np.float32) * lamp, SIZE)
    lit = cv2.GaussianBlur(picture * light, (0, 0), rng.uniform(0.5, 1.1))
    lit += noise.standard_normal((*SIZE[::-1], 1), np.float32) * 3
    _, jpeg = cv2.imencode(
        ".jpg", lit.clip(0, 255).astype(np.uint8), (cv2.IMWRITE_JPEG_QUALITY, 80)
    )
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)


def joker():
    """A card with a picture and no index."""
    face = np.full((350, 250, 3), 235, np.uint8)
    face[60:290, 35:215] = cv2.resize(drawn_deck()[parse_card("JS")][50:190, 60:190], (180, 230))
    return face
