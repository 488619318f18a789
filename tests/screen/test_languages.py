"""Nothing is drawn in English when the box is in another language."""

import re
from dataclasses import fields, is_dataclass, replace
from enum import Enum

import pytest

from referee.messages.keys import KeyDevice
from referee.runtime.sdl import pygame
from referee.screen.drawing import typesetting
from referee.screen.process.fallback import draw_fallback
from referee.screen.scenes.painter import Painter
from referee.text.wording import Joined, Text
from tests.screen.gallery import GALLERY, camera_frame, picture
from tests.screen.test_painter import SMALL, pixels
from tests.text.made_up import disguised, made_up_language

KEY_FIELDS = ("key", "keys", "slap_key")
KEY_CAP = re.compile(r"[A-D](–[A-D])?")


def noting_lines(monkeypatch):
    """A set that gathers each line of text that is turned into pixels, on cards too."""
    drawn, render = set(), typesetting.render

    def noting(some, *style):
        drawn.update(some)
        return render(some, *style)

    monkeypatch.setattr(typesetting, "render", noting)
    return drawn


def painter_in(language):
    painter = Painter(camera_frame)
    painter.language = language
    return painter


def without_plain_english(value):
    """A sample with its hand-written strings and its names disguised, but not its keys."""
    if isinstance(value, Text):
        return value.given(**{name: without_plain_english(each) for name, each in value.values})
    if isinstance(value, Joined):
        return replace(value, parts=without_plain_english(value.parts))
    if isinstance(value, str) and not isinstance(value, Enum):
        return disguised(value)
    if type(value) is tuple:
        return tuple(map(without_plain_english, value))
    if is_dataclass(value):
        names = (field.name for field in fields(value) if field.name not in KEY_FIELDS)
        return replace(value, **{n: without_plain_english(getattr(value, n)) for n in names})
    return value


def test_the_screen_adds_no_english_to_the_gallery(monkeypatch):
    lines, painter = noting_lines(monkeypatch), painter_in(made_up_language())
    for view in GALLERY.values():
        picture(without_plain_english(view), SMALL, painter)
    picture(without_plain_english(replace(view, device=KeyDevice.KEYBOARD)), SMALL, painter)
    latin = {line for line in lines if re.search("[A-Za-z]", line) and not KEY_CAP.fullmatch(line)}
    assert latin == set("QPZME")  # the letter keys on which the samples' players slap
    assert {disguised(own) for own in ("BOTTOM", "K", "Peek", "Enter", "L Shift")} <= lines


@pytest.mark.parametrize("name", ["table-8", "help-powers"])
def test_a_change_of_language_leaves_no_cached_word_behind(name):
    painter, surface = Painter(), pygame.Surface(SMALL, depth=32)
    painter.draw(surface, GALLERY[name])
    in_english = pixels(surface)
    painter.language = made_up_language()
    painter.draw(surface, GALLERY[name])
    assert pixels(surface) != in_english
    assert pixels(surface) == pixels(picture(GALLERY[name], SMALL, painter_in(painter.language)))


def test_the_fallback_is_in_the_language_too(monkeypatch):
    drawn = []

    class Noting(pygame.font.Font):
        def render(self, text, *style, **options):
            drawn.append(text)
            return super().render(text, *style, **options)

    monkeypatch.setattr(pygame.font, "Font", Noting)
    view = without_plain_english(GALLERY["help-powers"])
    draw_fallback(pygame.Surface(SMALL), view, made_up_language())
    assert disguised("Peek") in " ".join(drawn)
    assert re.findall("[A-Za-z]{2,}", " ".join(drawn)) == []
