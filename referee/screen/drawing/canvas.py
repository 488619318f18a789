"""The canvas on which scenes draw. It turns layout units into pixels, and wording into words.

A scene describes the whole frame each time. Each call only notes a cached picture and its place,
and `finish` repaints the places where that list differs from the last frame's.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from math import ceil
from typing import Final, TypeVarTuple

from referee.messages.keys import KeyDevice
from referee.messages.views import Face
from referee.rules.card_words import rank_index
from referee.rules.cards import Card
from referee.runtime.sdl import pygame
from referee.screen.drawing import faces, shapes, typesetting
from referee.screen.drawing.cache import SurfaceCache
from referee.screen.drawing.cat_faces import cat_face, cat_label
from referee.screen.drawing.layout import CENTRE, LEFT, MIN_HEIGHT, MIN_WIDTH, Region
from referee.screen.drawing.motion import Moves
from referee.screen.drawing.theme import CREAM, Colour
from referee.text.language import ENGLISH, Language
from referee.text.wording import Wording

FrameAt = Callable[[int], pygame.Surface | None]
_Args = TypeVarTuple("_Args")
_Layer = tuple[pygame.Surface, tuple[int, int]]

_LEAST_TEXT: Final = 2.4  # units: 12 pixels at 800×480
_LEAST_FULL_FACE: Final = 17  # units of width
_MOST_CACHE_BYTES: Final = 64 << 20


class Canvas:
    """A frame being described, with the cached pictures for one size and format of surface."""

    def __init__(self, surface: pygame.Surface, frame_at: FrameAt | None = None) -> None:
        self._frame_at = frame_at
        self.device = KeyDevice.KEYPAD
        self.language = ENGLISH
        self.moves = Moves()
        self.unit = min(surface.width / MIN_WIDTH, surface.height / MIN_HEIGHT)
        self.region = Region(0, 0, surface.width / self.unit, surface.height / self.unit)
        self._felt = shapes.felt(surface)
        screenful = 4 * surface.width * surface.height
        # The caches are separate, so that ever-changing text cannot push the deck out.
        self._cards = SurfaceCache(min(5 * screenful // 4, _MOST_CACHE_BYTES))
        self._kept = SurfaceCache(min(7 * screenful // 4, _MOST_CACHE_BYTES))
        self._sprites = SurfaceCache(min(5 * screenful // 4, _MOST_CACHE_BYTES))
        self._parts: dict[Hashable, _Layer] = {}
        self._last_parts: dict[Hashable, _Layer] = {}
        self._layers: list[_Layer] = []
        self._shown: set[_Layer] = set()

    def begin(self, language: Language, device: KeyDevice, moves: Moves) -> None:
        """Start a frame, on bare felt."""
        self.language, self.device, self.moves, self._layers = language, device, moves, []
        self._last_parts, self._parts = self._parts, {}

    def forget_the_deck(self) -> None:
        """Drop the cached cards and kept parts, to make room for another game's."""
        self._cards.clear()
        self._kept.clear()

    def finish(self, surface: pygame.Surface, intact: bool) -> list[pygame.Rect]:
        """Put the frame on the surface, which is `intact` if it still holds the last one.

        Returns the areas that changed.
        """
        layers = set(self._layers)
        areas = [surface.get_rect()]
        if intact:
            areas = _merged([image.get_rect(topleft=at) for image, at in layers ^ self._shown])
        stack = [(self._felt, (0, 0)), *self._layers]
        rects = [image.get_rect(topleft=at) for image, at in stack]
        for area in areas:
            _repaint(surface, area, stack, rects)
        surface.set_clip(None)
        self._shown, self._last_parts = layers, {}
        return areas

    def rect(self, region: Region) -> pygame.Rect:
        return pygame.Rect(_pixels(region, self.unit))

    def part(
        self, paint: Callable[["Canvas", Region, *_Args], None], region: Region, *args: *_Args
    ) -> None:
        """Call `paint(canvas, region, *args)`, or reuse what it painted in the last frame.

        It must be a plain function that keeps to its box and ignores `moves`. It hides all below.
        """
        key = (paint, region, self.language, self.device, args)
        layer = self._last_parts.get(key) or self._flattened(paint, region, *args)
        self._parts[key] = layer
        self._layers.append(layer)

    def kept_part(
        self, paint: Callable[["Canvas", Region, *_Args], None], region: Region, *args: *_Args
    ) -> None:
        """A `part` that stays cached while it is not shown, as it recurs all through a game."""
        key = (paint, region, self.language, args)
        flat = self._kept.get(key)
        if flat is None:
            self._kept.put(key, flat := self._flattened(paint, region, *args)[0])
        self._layers.append((flat, self._on_felt(region).topleft))

    def _on_felt(self, region: Region) -> pygame.Rect:
        return self.rect(region).clip(self._felt.get_rect()) or pygame.Rect()

    def _flattened(
        self, paint: Callable[["Canvas", Region, *_Args], None], region: Region, *args: *_Args
    ) -> _Layer:
        rect, first = self._on_felt(region), len(self._layers)
        if rect:
            paint(self, region, *args)
        layers, self._layers = self._layers[first:], self._layers[:first]
        covered = layers and _opaque(layers[0][0]) and layers[0][0].size == rect.size
        flat = (layers.pop(0)[0] if covered else self._felt.subsurface(rect)).copy()
        for image, (x, y) in layers:
            flat.blit(image, (x - rect.x, y - rect.y))
        return flat, rect.topleft

    def panel(
        self, region: Region, colour: Colour, radius: float = 1.6, outline: float = 0
    ) -> None:
        """A rounded rectangle, or its outline. A large radius gives a pill or a disc."""
        rect = self.rect(region)
        shape = (rect.size, round(radius * self.unit), colour, ceil(outline * self.unit))
        self._layers.append((self._cached(self._sprites, shapes.rounded, *shape), rect.topleft))

    def shadow(self, region: Region, radius: float, reach: float) -> None:
        """The shadow all round a rounded rectangle."""
        rect, margin = self.rect(region), int(reach * self.unit)
        shape = (rect.size, round(radius * self.unit), margin)
        at = rect.x - margin, rect.y - margin
        self._layers.append((self._cached(self._sprites, shapes.shadow, *shape), at))

    def hatch(self, region: Region, colour: Colour) -> None:
        rect = self.rect(region)
        stripes = self._cached(self._sprites, shapes.hatched, rect.size, self._px(1.6), colour)
        self._layers.append((stripes, rect.topleft))

    def text(
        self,
        region: Region,
        text: Wording,
        size: float,
        colour: Colour = CREAM,
        align: float = LEFT,
    ) -> Region:
        """Draw text inside the box, at `size` or as near as fits. Returns the room it took."""
        rect, text = self.rect(region), self.language.words(text)
        if not text or not rect:
            return region.place(0, 0, align)
        px, least_px = self._px(size), self._px(max(_LEAST_TEXT, size * 0.45))
        box = typesetting.room_needed(text, rect.size, px)
        block = self._cached(
            self._sprites, typesetting.fitted, text, box, px, least_px, colour, align
        )
        x = rect.x + round((rect.w - block.width) * align)
        self._layers.append((block, (x, rect.y + (rect.h - block.height) // 2)))
        return region.place(block.width / self.unit, block.height / self.unit, align)

    def text_width(self, text: Wording, size: float) -> float:
        """The width of a box that holds this on one line."""
        return (typesetting.width(self._line(text), self._px(size)) + 1) / self.unit

    def widest_word(self, text: Wording, size: float) -> float:
        """The width of the narrowest box that holds this with no word broken."""
        return max(self.text_width(word, size) for word in self._line(text).split(" "))

    def wrap(self, text: Wording, size: float, width: float) -> list[str]:
        return typesetting.wrap(self._line(text), self._px(size), round(width * self.unit))

    def _line(self, text: Wording) -> str:
        return typesetting.clean(self.language.words(text))

    def card(self, region: Region, card: Face) -> None:
        """A card, or for None a back, as wide as the box."""
        rect = self.rect(region)
        if card is None:
            self._layers.append((self._cached(self._cards, faces.back, rect.w), rect.topleft))
        elif not isinstance(card, Card):
            label = self.language.words(cat_label(card))
            face = self._cached(self._cards, cat_face, card, label, rect.w)
            self._layers.append((face, rect.topleft))
        else:
            self._layers.append((self._cached(self._cards, faces.blank, rect.w), rect.topleft))
            self._print(rect, self._face(region, card))

    def card_index(self, region: Region, card: Card) -> None:
        """Only the corner of the card that would fill the box."""
        rect = self.rect(region)
        self._print(rect, faces.index(card, self._rank(card), rect.w))

    def prepare_card(self, region: Region, card: Card) -> Iterator[None]:
        """Cache the pictures that `card` would need, one at each step."""
        self._cached(self._cards, faces.blank, self.rect(region).w)
        yield
        for piece in self._face(region, card):
            self._cached(self._cards, piece.make, *piece.args)
            yield

    def _face(self, region: Region, card: Card) -> tuple[faces.Piece, ...]:
        face = faces.face if region.w >= _LEAST_FULL_FACE else faces.small_face
        return face(card, self._rank(card), self.rect(region).w)

    def _rank(self, card: Card) -> str:
        return self.language.words(rank_index(card.rank))

    def _print(self, card: pygame.Rect, pieces: tuple[faces.Piece, ...]) -> None:
        left, top, width, _ = card
        for x, y, make, args in pieces:
            picture = self._cached(self._cards, make, *args)
            w, h = picture.size
            at = left + round(x * width) - w // 2, top + round(y * width) - h // 2
            self._layers.append((picture, at))

    def lines(self, region: Region, lines: tuple[shapes.Line, ...], thickness: float) -> None:
        """Lines through points, each given as a share of the box's width and height."""
        rect, margin = self.rect(region), self._px(thickness)
        picture = self._cached(self._sprites, shapes.lines, rect.size, lines, margin)
        self._layers.append((picture, (rect.x - margin, rect.y - margin)))

    def icon(self, region: Region, name: str) -> None:
        rect = self.rect(region.fit(1))
        self._layers.append((shapes.icon(name, rect.w), rect.topleft))

    def frame(self, us: int | None) -> pygame.Surface | None:
        """The camera's picture from that instant, if there is one."""
        return self._frame_at(us) if self._frame_at and us is not None else None

    def photo(self, region: Region, photo: pygame.Surface, align: float = CENTRE) -> Region:
        """A picture of any size and format, as large as fits. Returns the room it took."""
        region = region.fit(photo.width / photo.height, align)
        rect = self.rect(region)
        smooth = photo.get_bitsize() >= 24
        scale = pygame.transform.smoothscale if smooth else pygame.transform.scale
        self._layers.append((scale(photo, rect.size), rect.topleft))
        return region

    def _cached(
        self, cache: SurfaceCache, make: Callable[[*_Args], pygame.Surface], *args: *_Args
    ) -> pygame.Surface:
        key: Hashable = (make, args)
        surface = cache.get(key)
        if surface is None:
            cache.put(key, surface := make(*args))
        return surface

    def _px(self, size: float) -> int:
        return max(1, round(size * self.unit))


@lru_cache(maxsize=512)
def _pixels(region: Region, unit: float) -> tuple[int, int, int, int]:
    x, y, w, h = (round(length * unit) for length in region)
    return x, y, max(0, w), max(0, h)


def _merged(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    """Rectangles that cover these and do not overlap."""
    merged: list[pygame.Rect] = []
    for rect in rects:
        while (index := rect.collidelist(merged)) >= 0:
            rect.union_ip(merged.pop(index))
        merged.append(rect)
    return merged


def _repaint(
    surface: pygame.Surface, area: pygame.Rect, stack: list[_Layer], rects: list[pygame.Rect]
) -> None:
    """Blit the layers that show in the area, and none that a large opaque one hides."""
    visible: list[_Layer] = []
    covered = area
    for index in reversed(area.collidelistall(rects)):
        visible.append(stack[index])
        if _opaque(stack[index][0]):
            overlap = area.clip(rects[index])
            if 2 * overlap.w * overlap.h > area.w * area.h:
                covered = overlap
                break
    surface.set_clip(covered)
    surface.fblits(reversed(visible))
    if covered != area and visible[-1] is not stack[0]:
        for rest in _around(covered, area):
            _repaint(surface, rest, stack, rects)


def _around(inner: pygame.Rect, outer: pygame.Rect) -> Iterator[pygame.Rect]:
    sides = (
        (outer.x, outer.y, outer.w, inner.y - outer.y),
        (outer.x, inner.bottom, outer.w, outer.bottom - inner.bottom),
        (outer.x, inner.y, inner.x - outer.x, inner.h),
        (inner.right, inner.y, outer.right - inner.right, inner.h),
    )
    return filter(None, map(pygame.Rect, sides))


def _opaque(image: pygame.Surface) -> bool:
    return not image.get_flags() & pygame.SRCALPHA
