"""What scenes draw on. They speak in layout units; pixels and caching stay here.

A scene describes the whole frame each time. Each call only notes a cached picture and its place,
and `finish` repaints the places where that list differs from the last frame's.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from math import ceil
from typing import Final, TypeVarTuple

from referee.rules._cards import Card
from referee.screen import _faces, _shapes, _text
from referee.screen._cache import SurfaceCache
from referee.screen._cat_faces import cat_face
from referee.screen._layout import CENTRE, LEFT, MIN_HEIGHT, MIN_WIDTH, Box
from referee.screen._motion import Moves
from referee.screen._sdl import pygame
from referee.screen._theme import CREAM, Colour
from referee.table._keys import KeyDevice
from referee.table._views import Face

FrameAt = Callable[[int], pygame.Surface | None]
_Args = TypeVarTuple("_Args")
_Layer = tuple[pygame.Surface, tuple[int, int]]

_LEAST_TEXT: Final = 2.4  # units: 12 pixels at 800×480
_LEAST_FULL_FACE: Final = 17  # units of width
_MOST_CACHE_BYTES: Final = 64 << 20
_BAND_PIXELS: Final = 100_000


class Canvas:
    """Serves surfaces of one size and pixel format."""

    def __init__(self, surface: pygame.Surface, frame_at: FrameAt | None = None) -> None:
        self._frame_at = frame_at
        self.device = KeyDevice.KEYPAD
        self.moves = Moves()
        self.unit = min(surface.width / MIN_WIDTH, surface.height / MIN_HEIGHT)
        self.box = Box(0, 0, surface.width / self.unit, surface.height / self.unit)
        self._felt = _shapes.felt(surface)
        screenful = 4 * surface.width * surface.height
        # Apart, so that ever-changing words cannot push the deck out.
        self._cards = SurfaceCache(min(5 * screenful // 4, _MOST_CACHE_BYTES))
        self._stock = SurfaceCache(min(7 * screenful // 4, _MOST_CACHE_BYTES))
        self._sprites = SurfaceCache(min(3 * screenful // 4, _MOST_CACHE_BYTES))
        self._parts: dict[Hashable, _Layer] = {}
        self._last_parts: dict[Hashable, _Layer] = {}
        self._layers: list[_Layer] = []
        self._shown: set[_Layer] = set()

    def begin(self, device: KeyDevice, moves: Moves) -> None:
        """Start a frame, on bare felt."""
        self.device, self.moves, self._layers = device, moves, []
        self._last_parts, self._parts = self._parts, {}

    def finish(self, surface: pygame.Surface, intact: bool, give_way: Callable[[], None]) -> None:
        """Put the frame on the surface, which is `intact` if it still holds the last one."""
        layers = set(self._layers)
        areas = [surface.get_rect()]
        if intact:
            areas = _merged([image.get_rect(topleft=at) for image, at in layers ^ self._shown])
        stack = [(self._felt, (0, 0)), *self._layers]
        rects = [image.get_rect(topleft=at) for image, at in stack]
        for area in (band for whole in areas for band in _bands(whole)):
            visible: list[_Layer] = []
            for index in reversed(area.collidelistall(rects)):
                visible.append(stack[index])
                if rects[index].contains(area) and _opaque(stack[index][0]):
                    break  # it hides all below
            surface.set_clip(area)
            for layer in reversed(visible):
                give_way()
                surface.blit(*layer)
        surface.set_clip(None)
        self._shown, self._last_parts = layers, {}

    def rect(self, box: Box) -> pygame.Rect:
        return pygame.Rect(_pixels(box, self.unit))

    def part(self, paint: Callable[["Canvas", Box, *_Args], None], box: Box, *args: *_Args) -> None:
        """Call `paint(canvas, box, *args)`, or reuse what it painted in the last frame.

        It must be a plain function that keeps to its box and ignores `moves`. It hides all below.
        """
        key = (paint, box, self.device, args)
        layer = self._last_parts.get(key) or self._flattened(paint, box, *args)
        self._parts[key] = layer
        self._layers.append(layer)

    def stock(
        self, paint: Callable[["Canvas", Box, *_Args], None], box: Box, *args: *_Args
    ) -> None:
        """A `part` that comes and goes all through a game, and so is kept while it is away."""
        key = (paint, box, args)
        flat = self._stock.get(key)
        if flat is None:
            self._stock.put(key, flat := self._flattened(paint, box, *args)[0])
        self._layers.append((flat, self._on_felt(box).topleft))

    def _on_felt(self, box: Box) -> pygame.Rect:
        return self.rect(box).clip(self._felt.get_rect()) or pygame.Rect()

    def _flattened(
        self, paint: Callable[["Canvas", Box, *_Args], None], box: Box, *args: *_Args
    ) -> _Layer:
        rect, first = self._on_felt(box), len(self._layers)
        if rect:
            paint(self, box, *args)
        layers, self._layers = self._layers[first:], self._layers[:first]
        covered = layers and _opaque(layers[0][0]) and layers[0][0].size == rect.size
        flat = (layers.pop(0)[0] if covered else self._felt.subsurface(rect)).copy()
        for image, (x, y) in layers:
            flat.blit(image, (x - rect.x, y - rect.y))
        return flat, rect.topleft

    def panel(self, box: Box, colour: Colour, radius: float = 1.6, outline: float = 0) -> None:
        """A rounded rectangle, or its outline. A large radius gives a pill or a disc."""
        rect = self.rect(box)
        shape = (rect.size, round(radius * self.unit), colour, ceil(outline * self.unit))
        self._layers.append((_made(self._sprites, _shapes.rounded, *shape), rect.topleft))

    def shadow(self, box: Box, radius: float, reach: float) -> None:
        """What a rounded rectangle casts all round itself."""
        rect, margin = self.rect(box), int(reach * self.unit)
        shape = (rect.size, round(radius * self.unit), margin)
        at = rect.x - margin, rect.y - margin
        self._layers.append((_made(self._sprites, _shapes.shadow, *shape), at))

    def hatch(self, box: Box, colour: Colour) -> None:
        rect = self.rect(box)
        stripes = _made(self._sprites, _shapes.hatched, rect.size, self._px(1.6), colour)
        self._layers.append((stripes, rect.topleft))

    def text(
        self, box: Box, text: str, size: float, colour: Colour = CREAM, align: float = LEFT
    ) -> Box:
        """Draw text inside the box, at `size` or as near as fits. Returns the room it took."""
        rect = self.rect(box)
        if not text or not rect:
            return box.place(0, 0, align)
        px, least_px = self._px(size), self._px(max(_LEAST_TEXT, size * 0.45))
        block = _made(self._sprites, _text.fitted, text, rect.size, px, least_px, colour, align)
        x = rect.x + round((rect.w - block.width) * align)
        self._layers.append((block, (x, rect.y + (rect.h - block.height) // 2)))
        return box.place(block.width / self.unit, block.height / self.unit, align)

    def text_width(self, text: str, size: float) -> float:
        """The width of a box that holds this on one line."""
        return (_text.width(_text.clean(text), self._px(size)) + 1) / self.unit

    def wrap(self, text: str, size: float, width: float) -> list[str]:
        return _text.wrap(_text.clean(text), self._px(size), round(width * self.unit))

    def card(self, box: Box, card: Face) -> None:
        """A card, or for None a back, as wide as the box."""
        rect = self.rect(box)
        if card is None:
            self._layers.append((_made(self._cards, _faces.back, rect.w), rect.topleft))
        elif not isinstance(card, Card):
            self._layers.append((_made(self._cards, cat_face, card, rect.w), rect.topleft))
        else:
            self._layers.append((_made(self._cards, _faces.blank, rect.w), rect.topleft))
            face = _faces.face if box.w >= _LEAST_FULL_FACE else _faces.small_face
            self._print(rect, face(card, rect.w))

    def card_index(self, box: Box, card: Card) -> None:
        """Only the corner of the card that would fill the box."""
        rect = self.rect(box)
        self._print(rect, _faces.index(card, rect.w))

    def _print(self, card: pygame.Rect, pieces: tuple[_faces.Piece, ...]) -> None:
        left, top, width, _ = card
        for x, y, make, args in pieces:
            picture = _made(self._cards, make, *args)
            w, h = picture.size
            at = left + round(x * width) - w // 2, top + round(y * width) - h // 2
            self._layers.append((picture, at))

    def lines(self, box: Box, lines: tuple[_shapes.Line, ...], thickness: float) -> None:
        """Each point is a share of the box's width and height."""
        rect, margin = self.rect(box), self._px(thickness)
        picture = _made(self._sprites, _shapes.lines, rect.size, lines, margin)
        self._layers.append((picture, (rect.x - margin, rect.y - margin)))

    def icon(self, box: Box, name: str) -> None:
        rect = self.rect(box.fit(1))
        self._layers.append((_shapes.icon(name, rect.w), rect.topleft))

    def frame(self, us: int | None) -> pygame.Surface | None:
        """The camera's picture from that instant, if there is one."""
        return self._frame_at(us) if self._frame_at and us is not None else None

    def photo(self, box: Box, photo: pygame.Surface, align: float = CENTRE) -> Box:
        """A picture of any size and format, as large as fits. Returns the room it took."""
        box = box.fit(photo.width / photo.height, align)
        rect = self.rect(box)
        smooth = photo.get_bitsize() >= 24
        scale = pygame.transform.smoothscale if smooth else pygame.transform.scale
        self._layers.append((scale(photo, rect.size), rect.topleft))
        return box

    def _px(self, size: float) -> int:
        return max(1, round(size * self.unit))


@lru_cache(maxsize=512)
def _pixels(box: Box, unit: float) -> tuple[int, int, int, int]:
    x, y, w, h = (round(length * unit) for length in box)
    return x, y, max(0, w), max(0, h)


def _merged(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    """Rectangles that cover these and do not overlap."""
    merged: list[pygame.Rect] = []
    for rect in rects:
        while (index := rect.collidelist(merged)) >= 0:
            rect.union_ip(merged.pop(index))
        merged.append(rect)
    return merged


def _opaque(image: pygame.Surface) -> bool:
    return not image.get_flags() & pygame.SRCALPHA


def _bands(area: pygame.Rect) -> Iterator[pygame.Rect]:
    """A blit holds the interpreter, which the referee's thread may need, so each is kept short."""
    height = max(1, _BAND_PIXELS // max(1, area.w))
    for y in range(area.top, area.bottom, height):
        yield pygame.Rect(area.x, y, area.w, min(height, area.bottom - y))


def _made(
    cache: SurfaceCache, make: Callable[[*_Args], pygame.Surface], *args: *_Args
) -> pygame.Surface:
    key: Hashable = (make, args)
    surface = cache.get(key)
    if surface is None:
        surface = make(*args)
        cache.put(key, surface)
    return surface
