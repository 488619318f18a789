"""The renderer that carries the picture to a TV, and proof that it draws."""

import ctypes
import os
from typing import Final

from referee.runtime.sdl import pygame

_ABGR8888: Final = 0x16762004  # SDL's name for red, green, blue and alpha, in that order
_TEST_PIXEL: Final = b"\xff\x00\xff\xff"
_TOLERANCE: Final = 16


def choose_renderer() -> None:
    """Prefer OpenGL ES. SDL would choose desktop OpenGL, which draws nothing without libGL."""
    os.environ.setdefault("SDL_RENDER_DRIVER", "opengles2")


def draws() -> bool:
    """Whether a pixel that is drawn as frames are, from a texture, can be read back.

    It is never shown. SDL reports no error when drawing fails, so nothing less would tell.
    """
    sdl = ctypes.CDLL(pygame.display.__file__)  # which finds names in the libraries that it uses
    for function in sdl.SDL_GL_GetCurrentWindow, sdl.SDL_GetRenderer, sdl.SDL_CreateTexture:
        function.restype = ctypes.c_void_p
    # SDL refuses a null pointer with an error code, so a step that fails only leaves `seen` empty.
    renderer = ctypes.c_void_p(sdl.SDL_GetRenderer(ctypes.c_void_p(sdl.SDL_GL_GetCurrentWindow())))
    texture = ctypes.c_void_p(sdl.SDL_CreateTexture(renderer, _ABGR8888, 0, 1, 1))
    corner, seen = (ctypes.c_int * 4)(0, 0, 1, 1), (ctypes.c_ubyte * 4)()
    sdl.SDL_UpdateTexture(texture, None, _TEST_PIXEL, len(_TEST_PIXEL))
    sdl.SDL_RenderCopy(renderer, texture, None, corner)
    sdl.SDL_RenderReadPixels(renderer, corner, _ABGR8888, seen, len(seen))
    sdl.SDL_DestroyTexture(texture)
    return all(abs(seen[colour] - _TEST_PIXEL[colour]) < _TOLERANCE for colour in range(3))
