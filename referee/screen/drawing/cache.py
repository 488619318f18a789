"""Finished pictures, kept within a budget so that memory stays flat."""

import ctypes
import sys
from collections import OrderedDict
from collections.abc import Hashable
from typing import Final

from referee.runtime.sdl import pygame

_M_MMAP_THRESHOLD: Final = -3
_LARGE_BYTES: Final = 512 << 10


def keep_pictures_off_the_heap() -> None:
    """Give each large picture memory of its own, which goes back to the system when it does."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)


def give_back_memory() -> None:
    """Return freed heap to the system. Dropped pictures would otherwise hold 25 MB at 1080p."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class SurfaceCache:
    """A cache of pictures that forgets the least recently used first."""

    def __init__(self, budget_bytes: int) -> None:
        self._spare = budget_bytes
        self._surfaces: OrderedDict[Hashable, pygame.Surface] = OrderedDict()

    def get(self, key: Hashable) -> pygame.Surface | None:
        surface = self._surfaces.get(key)
        if surface is not None:
            self._surfaces.move_to_end(key)
        return surface

    def put(self, key: Hashable, surface: pygame.Surface) -> None:
        """Keep the surface for a key that `get` did not find."""
        self._surfaces[key] = surface
        self._spare -= _cost(surface)
        while self._spare < 0:
            self._spare += _cost(self._surfaces.popitem(last=False)[1])

    def clear(self) -> None:
        self._spare += sum(map(_cost, self._surfaces.values()))
        self._surfaces.clear()


def _cost(surface: pygame.Surface) -> int:
    return 4 * surface.width * surface.height + 1024  # the key and the bookkeeping count too
