"""USB arcade encoders and game pads, through SDL's joystick events."""

import contextlib
import os
from collections.abc import Iterable, Mapping

from referee.controls.pads import Pad, PadRoll
from referee.messages.inputs import Input
from referee.runtime.sdl import pygame


class Pads:
    """The pads that SDL has found."""

    def __init__(self, known: Mapping[int, str]) -> None:
        self.roll = PadRoll(known)
        # Both are by SDL's number, which is new at each plugging.
        self._pads: dict[int, Pad] = {}
        self._joysticks: dict[int, pygame.joystick.JoystickType] = {}  # only open ones report
        self._started = False

    def start(self) -> None:
        """Start listening, once there is a display. Pads already plugged in arrive as events."""
        if self._started:
            return
        self._started = True
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        with contextlib.suppress(pygame.error):  # the keys and the wired buttons still work
            pygame.joystick.init()

    def close(self) -> None:
        pygame.joystick.quit()

    def translate(
        self, events: Iterable[pygame.event.Event], us: int, resolution_us: int, unseen_us: int
    ) -> list[Input]:
        inputs: list[Input] = []
        for event in events:
            pad = self._pads.get(getattr(event, "instance_id", -1))
            if event.type == pygame.JOYDEVICEADDED:
                inputs += self._arrive(event.device_index, us)
            elif pad and event.type == pygame.JOYDEVICEREMOVED:
                self._joysticks.pop(event.instance_id).quit()
                inputs += self.roll.leave(self._pads.pop(event.instance_id), us, resolution_us)
            elif pad and event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
                button, closed = event.button + 1, event.type == pygame.JOYBUTTONDOWN
                inputs += pad.move(button, us, resolution_us, closed=closed, unseen_us=unseen_us)
        return inputs

    def let_go(self, us: int, resolution_us: int) -> list[Input]:
        return [edge for pad in self._pads.values() for edge in pad.let_go(us, resolution_us)]

    def _arrive(self, index: int, us: int) -> list[Input]:
        try:
            joystick = pygame.joystick.Joystick(index)
        except pygame.error:  # it has gone again
            return []
        if (number := joystick.get_instance_id()) in self._pads:
            return []
        self._joysticks[number] = joystick
        self._pads[number], plugged = self.roll.arrive(joystick.get_guid(), us)
        return [plugged]
