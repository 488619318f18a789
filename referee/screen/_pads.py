"""USB arcade encoders and game pads, through SDL's joystick events."""

import contextlib
import itertools
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from referee._sdl import pygame
from referee.messages._inputs import Input, PadButton, PadEdge, PadPlugged
from referee.screen._event_stamper import EventStamper


@dataclass
class _Pad:
    """A pad that is plugged in."""

    number: int
    model: str
    joystick: pygame.joystick.JoystickType  # SDL reports only those that are held open
    held: set[int] = field(default_factory=set)


class Pads:
    """Numbers each pad as it comes. One that returns has its old number, if that is beyond doubt.

    Cheap encoders have no serial number. So when two of one model are away at once, they return as
    strangers, and their players press again: a guess could swap their seats.
    """

    def __init__(self, known: Mapping[int, str] = {}) -> None:
        """`known` is what an earlier screen process knew: each pad's model, by its number."""
        self.known = dict(known)
        self._present: dict[int, _Pad] = {}  # by SDL's number, which is new at each plugging
        self._away: dict[str, list[int]] = {}  # by model
        for number, model in known.items():
            self._away.setdefault(model, []).append(number)
        self._numbers = itertools.count(max(known, default=0) + 1)
        self._stamper: EventStamper[PadButton] = EventStamper()
        self._started = False

    def start(self) -> None:
        """It needs a display. Pads that are already there then arrive as events."""
        if self._started:
            return
        self._started = True
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        with contextlib.suppress(pygame.error):  # the keys and the wired buttons still work
            pygame.joystick.init()

    def close(self) -> None:
        pygame.joystick.quit()

    def translate(self, events: Iterable[pygame.event.Event], now_us: int) -> list[Input]:
        """Call after every pump, even an empty one."""
        self._stamper.ran(now_us)
        inputs: list[Input] = []
        for event in events:
            pad = self._present.get(getattr(event, "instance_id", -1))
            if event.type == pygame.JOYDEVICEADDED:
                inputs += self._arrive(event.device_index, now_us)
            elif pad and event.type == pygame.JOYDEVICEREMOVED:
                inputs += self._leave(self._present.pop(event.instance_id), now_us)
            elif pad and event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
                inputs += self._move(pad, event.button, closed=event.type == pygame.JOYBUTTONDOWN)
        return inputs

    def let_go(self, now_us: int) -> list[Input]:
        """The display is closing, and events with it."""
        self._stamper.ran(now_us)
        return [edge for pad in self._present.values() for edge in self._release(pad)]

    def _arrive(self, index: int, now_us: int) -> Iterator[Input]:
        try:
            joystick = pygame.joystick.Joystick(index)
        except pygame.error:  # it has gone again
            return
        if joystick.get_instance_id() not in self._present:
            model = joystick.get_guid()
            away = self._away.pop(model, [])
            number = away[0] if len(away) == 1 else next(self._numbers)
            self.known = {n: m for n, m in self.known.items() if n not in away} | {number: model}
            self._present[joystick.get_instance_id()] = _Pad(number, model, joystick)
            yield PadPlugged(now_us, number, present=True)

    def _leave(self, pad: _Pad, now_us: int) -> Iterator[Input]:
        yield from self._release(pad)
        pad.joystick.quit()
        self._away.setdefault(pad.model, []).append(pad.number)
        yield PadPlugged(now_us, pad.number, present=False)

    def _release(self, pad: _Pad) -> Iterator[Input]:
        for button in sorted(pad.held):
            yield from self._move(pad, button, closed=False)

    def _move(self, pad: _Pad, index: int, *, closed: bool) -> Iterator[Input]:
        if closed != (index in pad.held):
            pad.held ^= {index}
            button = PadButton(pad.number, index + 1)
            us = self._stamper.stamp(button, closed=closed)
            yield PadEdge(us, button, closed, self._stamper.resolution_us)
