"""Smooth-edged shapes and the felt, in pixels."""

import random
from functools import lru_cache
from itertools import pairwise
from math import hypot
from typing import Final

from referee.runtime.sdl import pygame
from referee.screen.drawing.theme import ASSETS, FELT_CENTRE, FELT_EDGE, WHITE, Colour

Size = tuple[int, int]
Line = tuple[Colour, tuple[tuple[float, float], ...]]

_STRIP: Final = 96  # rows smoothed at a time; a whole graph at twice its size would take 20 MB


def rounded(size: Size, radius: int, colour: Colour, outline: int = 0) -> pygame.Surface:
    """A rounded rectangle: filled, or an outline of that thickness."""
    w, h = size
    shape = pygame.Surface(size, pygame.SRCALPHA)
    shape.fill(colour)
    r = min(radius, w // 2, h // 2)
    if r > 0:
        disc = _disc(r)
        for x, from_x in ((0, 0), (w - r, r)):
            for y, from_y in ((0, 0), (h - r, r)):
                shape.blit(disc, (x, y), (from_x, from_y, r, r), pygame.BLEND_RGBA_MULT)
    if 0 < 2 * outline < min(size):
        hole = rounded((w - 2 * outline, h - 2 * outline), r - outline, (0, 0, 0))
        shape.blit(hole, (outline, outline), special_flags=pygame.BLEND_RGBA_SUB)
    return shape


@lru_cache(maxsize=32)
def _disc(radius: int) -> pygame.Surface:
    large = pygame.Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    large.fill((*WHITE, 0))
    pygame.draw.circle(large, WHITE, large.get_rect().center, 4 * radius)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


def shadow(size: Size, radius: int, margin: int) -> pygame.Surface:
    """The shadow of a rounded rectangle of this size, which fades out over `margin`."""
    shape = pygame.Surface((size[0] + 2 * margin, size[1] + 2 * margin), pygame.SRCALPHA)
    for share, alpha in ((0, 26), (0.33, 49), (0.6, 70), (0.85, 89)):
        inset = round(margin * share)
        ring = shape.get_rect().inflate(-2 * inset, -2 * inset)
        pygame.draw.rect(shape, (0, 0, 0, alpha), ring, border_radius=radius + margin - inset)
    return shape


def hatched(size: Size, pitch: int, colour: Colour) -> pygame.Surface:
    """Slanting stripes, `pitch` apart, on a paler ground."""
    w, h = size
    shape = pygame.Surface(size, pygame.SRCALPHA)
    shape.fill((*colour[:3], 70))
    for x in range(-h, w, pitch):
        pygame.draw.line(shape, colour, (x, h), (x + h, 0), max(1, pitch // 3))
    return shape


@lru_cache(maxsize=32)
def icon(name: str, side: int) -> pygame.Surface:
    """One of the square SVG files among the assets."""
    loaded = pygame.image.load_sized_svg(ASSETS / f"{name}.svg", (max(side, 1), max(side, 1)))
    # As it is loaded, its colours are in an order that takes ten times as long to blit.
    picture = pygame.Surface(loaded.size, pygame.SRCALPHA)
    picture.blit(loaded)
    return picture


def lines(size: Size, strokes: tuple[Line, ...], thickness: int) -> pygame.Surface:
    """Lines across an area of this size, with a margin of their thickness all round it."""
    w, h = size[0] + 2 * thickness, size[1] + 2 * thickness
    picture = pygame.Surface((w, h), pygame.SRCALPHA)
    large = pygame.Surface((2 * w, 2 * _STRIP), pygame.SRCALPHA)
    for top in range(0, h, _STRIP):
        large.fill((*FELT_EDGE, 0))
        origin = pygame.Vector2(thickness, thickness - top)
        for colour, shares in strokes:
            points = [2 * (origin + pygame.Vector2(x * size[0], y * size[1])) for x, y in shares]
            _stroke(large, colour, points, thickness)
        picture.blit(pygame.transform.smoothscale(large, (w, _STRIP)), (0, top))
    return picture


def _stroke(sheet: pygame.Surface, colour: Colour, points: list[pygame.Vector2], half: int) -> None:
    near = sheet.get_rect().inflate(4 * half, 4 * half)
    for a, b in pairwise(points):
        if a != b and near.clipline(a, b):
            side = (b - a).normalize().rotate(90) * (half - 0.5)
            pygame.draw.polygon(sheet, colour, (a + side, b + side, b - side, a - side))
    for point in filter(near.collidepoint, points):
        pygame.draw.circle(sheet, colour, point, half * (2 if point is points[-1] else 1))


def felt(like: pygame.Surface) -> pygame.Surface:
    """Green felt lit from above, in the size and pixel format of `like`."""
    glow = pygame.Surface((33, 19), depth=32)
    for x in range(glow.width):
        for y in range(glow.height):
            distance = min(1.0, hypot(x / 16 - 1, y / 9 - 0.95) / 1.4)
            glow.set_at((x, y), pygame.Color(FELT_CENTRE).lerp(FELT_EDGE, distance**1.5))
    cloth = pygame.transform.smoothscale(glow, like.size)

    # The grain also hides the gradient's bands.
    noise = pygame.image.frombytes(random.Random(0).randbytes(192 * 192), (192, 192), "P")
    noise.set_palette([(i % 4, i % 7, i % 7 * 2 // 3) for i in range(256)])
    grain = pygame.Surface(noise.size, 0, cloth)
    grain.blit(noise)
    for x in range(0, cloth.width, grain.width):
        for y in range(0, cloth.height, grain.height):
            cloth.blit(grain, (x, y), special_flags=pygame.BLEND_RGB_ADD)
    if cloth.get_masks() == like.get_masks():
        return cloth
    matched = pygame.Surface(like.size, 0, like)
    matched.blit(cloth)
    return matched
