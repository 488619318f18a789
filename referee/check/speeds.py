"""This machine's own speed, for a report. Each line holds only figures.

No pin or screen is touched, so it can run beside the service.
"""

import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import cycle
from random import Random
from threading import Thread
from typing import Final

from referee.app.box import Box
from referee.app.devices import Devices
from referee.config import Config
from referee.devices.gpiod_buttons import DELIVERY_US
from referee.errors import RefereeError
from referee.messages.capabilities import Capabilities
from referee.messages.inputs import SlapEdge
from referee.messages.outputs import Lit
from referee.messages.settings import Settings, Sitter
from referee.messages.views import Badge, Banner, RatScrewView, SeatView, Tone, View
from referee.rules.cards import DECK
from referee.rules.ratscrew.card_source import CardSource
from referee.runtime.sdl import pygame
from referee.runtime.source import Mailbox, Report, clock_us
from referee.screen.process.modes import largest_size
from referee.screen.scenes.painter import Painter
from referee.table.ratscrew.seating import RatScrewSeating
from referee.table.shell.home import open_home
from referee.table.table import Table
from referee.table.ui.stage import Stage
from referee.text.wording import Text
from referee.vision.messages import NO_EXTRA

_PLAYERS: Final = {number: f"Player {number}" for number in range(1, 5)}
_SLAPS: Final = 20
_SETTLING_S: Final = 0.05
_LONGEST_SLAP_S: Final = 2
_WATCHING_S: Final = 3


def frames(config: Config) -> Iterator[str]:
    surface = pygame.Surface(config.screen.size or largest_size(), depth=32)
    seats = tuple(SeatView(Badge(*player), 13) for player in _PLAYERS.items())
    table, painter, spare = RatScrewView(seats, ()), Painter(), surface.copy()
    began_s = time.monotonic()
    painter.draw(surface, View(table))
    first_s = time.monotonic() - began_s
    while painter.draw_ahead(1):
        pass
    draws_s, blits_s = [], []
    for scene in _each_card_played(seats):
        began_s = time.monotonic()
        painter.draw(surface, View(scene))
        drawn_s = time.monotonic()
        spare.blit(surface)
        draws_s.append(drawn_s - began_s)
        blits_s.append(time.monotonic() - drawn_s)
    yield f"Frames at {surface.width}×{surface.height}, without the upload to the screen:"
    yield f"  the first: {first_s * 1000:.0f} ms"
    yield f"  a new card, turn and ruling at once: {_spread(draws_s)}"
    yield f"  a full-screen blit: {_spread(blits_s)}"


def _each_card_played(seats: tuple[SeatView, ...]) -> Iterator[RatScrewView]:
    """A table for each card of the deck, with a new turn and a new ruling too."""
    for size, (card, due, tone) in enumerate(zip(DECK, cycle(seats), cycle(Tone)), 1):
        yield RatScrewView(
            tuple(replace(seat, due=seat is due, count=size) for seat in seats),
            (card,) * min(5, size),
            pile_size=size,
            bottom=card,
            turn=due.badge.name,
            banner=Banner(due.badge.name, f"{size}.0 ms", tone, due.badge, (card, card)),
        )


class _Seat(Mailbox):
    """A button that vouches for time as the kernel's lines do, and the lamp beside it."""

    name, hears, may_block = "lamp", Lit, False
    lit_us: int | None = None

    def collect(self, now_us: int) -> Report:
        return Report(super().collect(now_us).inputs, now_us - DELIVERY_US)

    def take(self, lit: Lit) -> None:
        if lit.buttons and self.lit_us is None:
            self.lit_us = clock_us()


def lamp(_: Config) -> Iterator[str]:
    waits_s = [_one_slap() for _ in range(_SLAPS)]
    yield f"Press to lamp, through the real loop but no pins: {_spread(waits_s)}"


def _one_slap() -> float:
    sitters = tuple(Sitter(*player) for player in _PLAYERS.items())
    settings = Settings(seating=sitters, source=CardSource.ASK)
    stage = Stage(Capabilities(wired_buttons=len(sitters)), settings, Random(), clock_us())
    open_home(stage)
    stage.open(seating := RatScrewSeating(stage))
    seating.deal()
    with (
        closing(_Seat()) as seat,
        closing(Box(Table(stage), Devices(stage.capabilities, [seat], [seat]), ())) as box,
    ):
        (loop := Thread(target=box.run)).start()
        time.sleep(_SETTLING_S)
        seat.lit_us, pressed_us = None, clock_us()
        seat.put(SlapEdge(pressed_us, 1, closed=True))
        while seat.lit_us is None and clock_us() - pressed_us < _LONGEST_SLAP_S * 1e6:
            time.sleep(_SETTLING_S)
        box.stop()
        loop.join()
    if seat.lit_us is None:
        raise RefereeError(
            Text("no lamp lit within {longest_slap_s} s of a press", longest_slap_s=_LONGEST_SLAP_S)
        )
    return (seat.lit_us - pressed_us) / 1e6


def camera(config: Config) -> Iterator[str]:
    if config.camera.source is None:
        yield "Camera: none is set up"
        return
    try:
        from referee.vision.capture.frames import live
        from referee.vision.recognition.model import Model
        from referee.vision.watcher import Watcher
    except ImportError:
        raise RefereeError(NO_EXTRA) from None
    watcher, taken_us, reads_s = Watcher(Model()), [], []
    with closing(live(config.camera.source)) as pictures:
        for frame in pictures:
            began_s = time.monotonic()
            watcher.see(frame)
            reads_s.append(time.monotonic() - began_s)
            taken_us.append(frame.us)
            if frame.us - taken_us[0] > _WATCHING_S * 1e6:
                break
    rate = (len(taken_us) - 1) * 1e6 / max(1, taken_us[-1] - taken_us[0])
    height, width = frame.picture.shape[:2]
    yield f"Camera: {rate:.1f} frames a second at {width}×{height}, read in {_spread(reads_s)}"


def _spread(seconds: Sequence[float]) -> str:
    median, worst = statistics.median(seconds) * 1000, max(seconds) * 1000
    return f"{median:.1f} ms (median of {len(seconds)}; worst {worst:.1f} ms)"


MEASURES: Final = {"frames": frames, "lamp": lamp, "camera": camera}
