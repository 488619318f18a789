"""Draws any view: the notices above, the keys below, and its scene between them."""

import time
from collections.abc import Callable, Iterator
from math import ceil
from typing import Any, Final

from referee.messages import views
from referee.runtime.sdl import pygame
from referee.screen.drawing.cache import give_back_memory, keep_pictures_off_the_heap
from referee.screen.drawing.canvas import Canvas, FrameAt
from referee.screen.drawing.layout import CENTRE, Region
from referee.screen.drawing.motion import Motion, Moves
from referee.screen.drawing.theme import AMBER, INK, RAIL
from referee.screen.drawing.widgets import draw_hint, hint_width
from referee.screen.scenes.camera import draw_camera
from referee.screen.scenes.confetti import draw_confetti
from referee.screen.scenes.entry import draw_entry
from referee.screen.scenes.epilogue import draw_awards
from referee.screen.scenes.game_over import draw_game_over
from referee.screen.scenes.help import draw_help
from referee.screen.scenes.list import draw_list
from referee.screen.scenes.menu import draw_menu
from referee.screen.scenes.photo_finish import draw_photo_finish
from referee.screen.scenes.ratatat import draw_ratatat, draw_winner
from referee.screen.scenes.ratscrew import draw_ratscrew, prepare_deck
from referee.screen.scenes.seating import draw_seating
from referee.screen.scenes.sheet import draw_whole_sheet
from referee.text.language import ENGLISH
from referee.text.wording import Wording

# A new scene needs a file with its `draw(canvas, region, view)`, and a line here.
SCENES: Final[dict[type[views.SceneView], Callable[[Canvas, Region, Any], None]]] = {
    views.AwardsView: draw_awards,
    views.CameraView: draw_camera,
    views.EntryView: draw_entry,
    views.GameOverView: draw_game_over,
    views.HelpView: draw_help,
    views.ListView: draw_list,
    views.MenuView: draw_menu,
    views.PhotoFinishView: draw_photo_finish,
    views.RatATatView: draw_ratatat,
    views.RatScrewView: draw_ratscrew,
    views.SeatingView: draw_seating,
    views.SheetView: draw_whole_sheet,
    views.WinnerView: draw_winner,
}

_MARGIN: Final = 3  # many TVs crop the picture's edge
_NOTICES_ACROSS: Final = 3


class Painter:
    """Turns each view into pixels, and animates the change from the last one."""

    def __init__(
        self, frame_at: FrameAt | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        """`frame_at(us)` gives the camera's picture from that instant, if there is one."""
        keep_pictures_off_the_heap()
        self._frame_at, self._clock = frame_at, clock
        self._motion = Motion()
        self._canvas: Canvas | None = None
        self._format: object = None
        self._last_fingerprint: object = None  # of the surface as the last frame left it
        self._last_kind: type[views.SceneView] | None = None
        self._deck_for: object = None  # the region and language in which the deck is drawn ahead
        self._deck_steps: Iterator[None] = iter(())
        self._has_freed_memory = False
        self.language = ENGLISH  # of every frame from the next one on
        self.moving = False  # an animation is under way, so the same view wants drawing again

    def draw(self, surface: pygame.Surface, view: views.View) -> list[pygame.Rect]:
        """Show the view. Only the areas returned are repainted, so nothing else may draw here."""
        surface_format = (surface.size, surface.get_masks())
        if self._canvas is None or surface_format != self._format:
            self._canvas, self._format = Canvas(surface, self._frame_at), surface_format
            self._last_fingerprint = self._deck_for = None
            self._deck_steps = iter(())
        canvas = self._canvas
        moves = self._motion.follow(view.scene, self._clock())
        canvas.begin(self.language, view.device, moves)
        if moves.cheering is not None:
            draw_confetti(canvas, moves.cheering)

        rail, region = canvas.region.cut_bottom(8)
        canvas.part(_hints, rail, view.hints)
        if view.notices:
            rows = ceil(len(view.notices) / _NOTICES_ACROSS)
            strip, region = region.cut_top(1.5 + min(4.5 * rows, 11))
            canvas.part(_notices, strip, view.notices)
        region = region.inset(_MARGIN, 1.6)
        self._plan_ahead(canvas, region, view.scene)
        SCENES[type(view.scene)](canvas, region, view.scene)
        changed = canvas.finish(surface, _fingerprint(surface) == self._last_fingerprint)
        self._last_fingerprint, self.moving = _fingerprint(surface), moves != Moves()
        return changed

    def forget(self) -> None:
        """Paint the next view whole, because something else has drawn on the surface."""
        self._last_fingerprint, self.moving = None, False

    def draw_ahead(self, seconds: float) -> bool:
        """Spend about this much idle time on caching the deck. Returns whether more remains."""
        until_s = time.monotonic() + seconds
        for _ in self._deck_steps:
            self._has_freed_memory = True
            if time.monotonic() > until_s:
                return True
        if self._has_freed_memory:  # giving it back takes milliseconds
            self._has_freed_memory = False
            give_back_memory()
        return False

    def _plan_ahead(self, canvas: Canvas, region: Region, scene: views.SceneView) -> None:
        """Start on the deck while seats are taken, and drop it for a game that does not use it."""
        if type(scene) is not self._last_kind:
            self._last_kind, self._has_freed_memory = type(scene), True
        if isinstance(scene, views.SeatingView | views.RatScrewView):
            if self._deck_for != (region, self.language):
                self._deck_for = region, self.language
                self._deck_steps = prepare_deck(canvas, region)
        elif isinstance(scene, views.RatATatView) and self._deck_for:
            canvas.forget_the_deck()
            self._deck_for, self._deck_steps = None, iter(())


def _fingerprint(surface: pygame.Surface) -> object:
    """A value that changes if the surface is replaced, or is wiped as a resized window's is."""
    return surface, surface.get_at((0, 0)), surface.get_at((0, surface.height - 1))


def _hints(canvas: Canvas, region: Region, hints: tuple[views.Hint, ...]) -> None:
    canvas.panel(region, RAIL, 0)
    region = region.inset(_MARGIN, 0).moved(0, -0.2)
    for height in (5.2, 4.8, 4.4, 4, 3.6):
        widths = [hint_width(canvas, hint, height) for hint in hints]
        gaps = 0.7 * height * (len(hints) - 1)
        if sum(widths) + gaps <= region.w:
            _hint_row(canvas, region, hints, height)
            return
    half = ceil(len(hints) / 2)
    for row, some in zip(region.inset(0, 0.4).rows(2), (hints[:half], hints[half:]), strict=True):
        _hint_row(canvas, row, some, 3.3)


def _hint_row(canvas: Canvas, region: Region, hints: tuple[views.Hint, ...], height: float) -> None:
    widths = [hint_width(canvas, hint, height) for hint in hints]
    gap = 0.7 * height
    gaps = gap * (len(hints) - 1)
    squeeze = min(1, (region.w - gaps) / max(1, sum(widths)))
    region = region.place(sum(widths) + gaps, height)
    for hint, width in zip(hints, widths, strict=True):
        spot, region = region.cut_left(width * squeeze, gap)
        draw_hint(canvas, spot, hint)


def _notices(canvas: Canvas, region: Region, notices: tuple[Wording, ...]) -> None:
    canvas.panel(region, AMBER, 0)
    rows = region.inset(_MARGIN, 0.5).moved(0, 0.3).rows(ceil(len(notices) / _NOTICES_ACROSS))
    for index, row in enumerate(rows):
        some = notices[index :: len(rows)]
        widths = [canvas.text_width(notice, 3.5) + 4 for notice in some]
        stretch = row.w / sum(widths)
        for place, (notice, width) in enumerate(zip(some, widths, strict=True)):
            spot, row = row.cut_left(width * stretch)
            if place:
                canvas.panel(spot.inset(0, 0.6)._replace(w=0.25), INK, 0)
            canvas.text(spot.inset(1.2, 0), notice, 3.5, INK, CENTRE)
