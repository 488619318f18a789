from referee.runtime.sdl import pygame
from referee.screen.drawing.cache import SurfaceCache


def test_the_least_recently_used_picture_makes_room():
    cache = SurfaceCache(budget_bytes=100_000)
    for key in "ab":
        cache.put(key, pygame.Surface((100, 100)))
    cache.get("a")
    cache.put("c", pygame.Surface((100, 100)))
    assert [key for key in "abc" if cache.get(key)] == ["a", "c"]


def test_a_picture_larger_than_the_budget_is_not_kept():
    cache = SurfaceCache(budget_bytes=1_000)
    cache.put("a", pygame.Surface((100, 100)))
    assert cache.get("a") is None
