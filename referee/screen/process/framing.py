"""The picture's place on a screen that is mounted on its side, or that crops its edges."""

from referee.runtime.sdl import pygame
from referee.screen.drawing.theme import FELT_EDGE


class Framing:
    """An upright sheet to paint on, and the way from it to the screen."""

    def __init__(self, screen: pygame.Surface, rotate: int, margin: int) -> None:
        """`rotate` is in degrees clockwise. `margin` is the percentage left clear at each edge."""
        self._screen, self._rotate = screen, rotate
        w, h = screen.size
        self._place = screen.get_rect().inflate(-2 * (w * margin // 100), -2 * (h * margin // 100))
        self.sheet = screen
        if rotate or margin:
            w, h = self._place.size
            self.sheet = pygame.Surface((h, w) if rotate % 180 else (w, h), 0, screen)
            screen.fill(FELT_EDGE)

    def copy(self, area: pygame.Rect) -> pygame.Rect:
        """Put this part of the sheet on the screen. Returns where it went."""
        area = area.clip(self.sheet.get_rect())
        if self.sheet is self._screen or not area:
            return area
        right, below = self.sheet.width - area.right, self.sheet.height - area.bottom
        corners = {0: area.topleft, 90: (below, area.x), 180: (right, below), 270: (area.y, right)}
        x, y = corners[self._rotate]
        piece = self.sheet.subsurface(area)
        if self._rotate:
            piece = pygame.transform.rotate(piece, -self._rotate)
        return self._screen.blit(piece, (self._place.x + x, self._place.y + y))
