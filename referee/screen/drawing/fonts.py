"""Which font draws which character, and in what order.

SDL shapes a run of one font, script and direction. Cutting a line into such runs is left to us.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Final, NamedTuple

from referee.runtime.sdl import pygame
from referee.screen.drawing.theme import ASSETS, Colour

BUNDLED: Final = ASSETS / "Rubik-SemiBold.ttf"  # Latin, Cyrillic, Hebrew and Arabic
_FONT_FOLDERS: Final = ("/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts")

# Scripts whose letters join or reorder: the first word of their Unicode names, and their ISO tag.
_SCRIPTS: Final = {
    "ARABIC": "Arab",
    "BENGALI": "Beng",
    "DEVANAGARI": "Deva",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "HEBREW": "Hebr",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "LAO": "Laoo",
    "MALAYALAM": "Mlym",
    "MYANMAR": "Mymr",
    "ORIYA": "Orya",
    "SINHALA": "Sinh",
    "SYRIAC": "Syrc",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "THAANA": "Thaa",
    "THAI": "Thai",
    "TIBETAN": "Tibt",
}
_DIRECTIONS: Final = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9", "NSM": "m", "CS": ","}
JOINERS: Final = "\u200c\u200d"
_SELECTORS: Final = "\ufe0e\ufe0f"  # each asks for a style of the character before it
_FIRST_EMOJI: Final = "\u2000"  # an emoji font also has digits, which it draws as nothing
_EMOJI_HEIGHT: Final = 1.15  # of the type size

_holders: dict[str, Path] = {}  # the font for each character met, beyond ASCII


class TextRun(NamedTuple):
    """A stretch of text in one font, script and direction."""

    text: str
    path: Path = BUNDLED
    script: str = "Latn"
    right_to_left: bool = False

    def width(self, px: int) -> int:
        font, scale = self._font(px)
        return round(font.size(self.text)[0] * scale)

    def render(self, px: int, colour: Colour) -> tuple[pygame.Surface, int]:
        """Its picture, and how far down that its baseline is."""
        font, scale = self._font(px)
        ink = font.render(self.text, True, colour)
        if scale != 1:
            ink = pygame.transform.smoothscale(ink, (self.width(px), round(ink.height * scale)))
        return ink, round(font.get_ascent() * scale)

    def _font(self, px: int) -> tuple[pygame.font.Font, float]:
        """The font, and the scale for what it draws: colour emoji come in one size only."""
        if not _is_emoji(self.path):
            return _font(self.path, px, self.script, self.right_to_left), 1
        font = _font(self.path, 1, "Latn", self.right_to_left)
        return font, _EMOJI_HEIGHT * px / font.get_height()


@cache
def _is_emoji(path: Path) -> bool:
    return path.stem == "NotoColorEmoji"


@lru_cache(maxsize=32)
def _font(path: Path, px: int, script: str, right_to_left: bool) -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(path, px)
    font.set_script(script)
    font.set_direction(pygame.DIRECTION_RTL if right_to_left else pygame.DIRECTION_LTR)
    return font


@lru_cache(maxsize=512)
def runs(line: str) -> tuple[TextRun, ...]:
    """The pieces of a line, from left to right on the screen."""
    if line.isascii():
        return (TextRun(line),)
    paths = [path for word in re.split("( )", line) for path in _paths(word)]
    styles = list(zip(paths, _scripts(line), _levels(line), strict=True))
    ordered: list[TextRun] = []
    insert_at = 0
    for (path, script, level), places in groupby(range(len(line)), styles.__getitem__):
        run = TextRun("".join(line[i] for i in places), path, script, level == 1)
        if level == 0:
            ordered.append(run)
            insert_at = len(ordered)
        else:
            ordered.insert(insert_at, run)
    return tuple(ordered)


def _levels(line: str) -> list[int]:
    """Unicode's levels in a left-to-right sentence: 1 is right to left, 2 a number inside that."""
    kinds = "".join(_DIRECTIONS.get(unicodedata.bidirectional(char), " ") for char in line)
    levels = [0] * len(line)
    # A number after a name goes with it, unless punctuation parts them, as in a ruling.
    for stretch in re.finditer("R(?:[^L]*R)?m*(?: ?9+)?", kinds):
        levels[stretch.start() : stretch.end()] = [1] * len(stretch[0])
        for number in re.compile("9(?:,?9)*").finditer(kinds, *stretch.span()):
            levels[number.start() : number.end()] = [2] * len(number[0])
    return levels


def _scripts(line: str) -> Iterator[str]:
    script = "Latn"
    for char in line:
        if char.isalpha():  # marks and punctuation go with the letter before
            script = _SCRIPTS.get(unicodedata.name(char, "").partition(" ")[0], "Latn")
        yield script


@lru_cache(maxsize=512)
def _paths(word: str) -> tuple[Path, ...]:
    """A font for each character. A word that needs another font is drawn in it throughout."""
    unusual = {char for char in word if not char.isascii()} - set(JOINERS + _SELECTORS)
    _find_holders(unusual - _holders.keys())
    missing = {char for char in unusual if _holders[char] != BUNDLED}
    chosen: dict[str, Path] = {}
    for path in dict.fromkeys(_holders[char] for char in word if char in missing):
        chosen = dict.fromkeys(_covered(path, word), path) | chosen
    paths: list[Path] = []
    for char in word:
        paths.append(paths[-1] if paths and char in _SELECTORS else chosen.get(char, BUNDLED))
    return tuple(paths)


def _find_holders(chars: set[str]) -> None:
    """Find and remember a font for each character. It may open every font on the machine."""
    for path in _fonts_to_try() if chars else ():
        found = _covered(path, "".join(chars))
        _holders.update(dict.fromkeys(found, path))
        chars -= found
        if not chars:
            return
    _holders.update(dict.fromkeys(chars, BUNDLED))  # our font draws an empty square for these


@lru_cache(maxsize=8)
def _face(path: Path) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(path, 12)


def _covered(path: Path, text: str) -> set[str]:
    try:
        face = _face(path)
        if _is_emoji(path) and not face.scalable:
            size = face.get_sizes()[0][0]
            return {c for c in text if c >= _FIRST_EMOJI and face.get_metrics(c, size)[0]}
        # Unlike pygame.font, this tells a missing glyph from a present one.
        return {char for char in text if face.scalable and face.get_metrics(char)[0]}
    except (OSError, pygame.error):
        return set()


def _fonts_to_try() -> Iterator[Path]:
    yield BUNDLED
    yield from _fallbacks()


@cache
def _fallbacks() -> list[Path]:
    """This machine's fonts, emoji and those most like ours first. Then pygame's, for Greek."""
    found = [path for folder in _FONT_FOLDERS for path in Path(folder).rglob("*.[ot]t[fc]")]
    found.sort(key=lambda p: ("Sans" not in p.stem, not p.stem.endswith("Bold"), len(p.stem), p))
    found.sort(key=_is_emoji, reverse=True)
    return [*found, Path(pygame.__file__).with_name(pygame.font.get_default_font())]
