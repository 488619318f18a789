"""pygame, set up before it loads. Import it from here, or it greets on standard output."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # SIGTERM must work with no screen, too
os.environ.setdefault("SDL_VIDEO_DOUBLE_BUFFER", "1")  # a third buffer delays a ruling by a frame

import pygame
import pygame.freetype

__all__ = ["pygame"]
