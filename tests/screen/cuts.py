"""Finds the text that does not fit its place on the screen."""

from referee.runtime.sdl import pygame
from referee.screen.drawing import typesetting
from referee.screen.scenes.painter import Painter
from referee.text.installed import SHIPPED, read_language
from tests.screen.gallery import NAMES, camera_frame

SHIPPED_CODES = sorted(path.stem for path in SHIPPED.glob("*.po"))
LONGEST_NAME = max(NAMES, key=len)  # which may be cut short, in any language


def cut_by_translation(views, size, monkeypatch):
    """Each text that loses its end, or is broken inside a word, in any language of the box's."""
    cut, fit, surface = {}, typesetting.fit, pygame.Surface(size, depth=32)

    def noting(text, *room):
        lines, px = fit(text, *room)
        if " ".join(lines).replace("- ", "-") != text.replace("- ", "-"):
            cut[code, text] = lines
        return lines, px

    monkeypatch.setattr(typesetting, "fit", noting)
    painter = Painter(camera_frame)
    for code in "en", *SHIPPED_CODES:
        painter.language = read_language(code)
        for view in views:
            painter.draw(surface, view)
    return [(*key, lines) for key, lines in cut.items() if LONGEST_NAME not in key[1]]
