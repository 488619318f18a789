"""The camera's pictures, as surfaces."""

import io
from functools import lru_cache

from referee.runtime.sdl import pygame


@lru_cache(maxsize=1)
def decoded(jpeg: bytes) -> pygame.Surface:
    return pygame.image.load(io.BytesIO(jpeg), "jpeg")
