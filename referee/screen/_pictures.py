"""The camera's pictures, as surfaces."""

import io
from collections.abc import Callable
from functools import lru_cache

from referee.screen._canvas import FrameAt
from referee.screen._sdl import pygame


def pictures_from(jpeg_at: Callable[[int], bytes | None]) -> FrameAt:
    def frame_at(us: int) -> pygame.Surface | None:
        jpeg = jpeg_at(us)
        return _decoded(jpeg) if jpeg else None

    return frame_at


@lru_cache(maxsize=1)
def _decoded(jpeg: bytes) -> pygame.Surface:
    return pygame.image.load(io.BytesIO(jpeg), "jpeg")
