"""A window's keyboard and pads, through SDL's events."""

import string
from collections.abc import Mapping, Sequence
from typing import Final

from referee.config import Config
from referee.controls.bursts import IN_A_WINDOW
from referee.controls.keyboard import Keyboard
from referee.controls.strokes import Stroke
from referee.messages.capabilities import USB_RESOLUTION_US
from referee.messages.inputs import Input
from referee.runtime.sdl import pygame
from referee.screen.process.pads import Pads

# SDL's scancodes are USB's own numbers for the places on a keyboard.
_PLACES: Final = {
    **dict(enumerate(string.ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\", pygame.KSCAN_MINUS)),
    **dict(enumerate(";'`,./", pygame.KSCAN_SEMICOLON)),
}


class WindowControls:
    """Turns SDL's events into the table's inputs.

    SDL cannot say when between two pumps a key moved, so each is dated by the pump that brought it.
    """

    def __init__(self, config: Config, known_pads: Mapping[int, str] = {}) -> None:
        self.keyboard = Keyboard(config, IN_A_WINDOW)
        self.pads = Pads(known_pads)
        self._pumped_us: int | None = None

    def translate(self, events: Sequence[pygame.event.Event], now_us: int) -> list[Input]:
        """The inputs for these events. Call it after every pump, even an empty one."""
        unseen_us = 0 if self._pumped_us is None else now_us - self._pumped_us
        self._pumped_us, resolution_us = now_us, max(USB_RESOLUTION_US, unseen_us)
        strokes = [
            _stroke(event, now_us, resolution_us, unseen_us)
            for event in events
            if event.type in (pygame.KEYDOWN, pygame.KEYUP)  # pygame has dropped the auto-repeats
        ]
        inputs = self.keyboard.hear(strokes, now_us)
        if any(event.type == pygame.WINDOWFOCUSLOST for event in events):
            inputs += self.keyboard.let_go(now_us, resolution_us)
        return inputs + self.pads.translate(events, now_us, resolution_us, unseen_us)

    def let_go(self, now_us: int) -> list[Input]:
        """Release all that is held down, because a closing display will report no release."""
        return [
            *self.keyboard.let_go(now_us, USB_RESOLUTION_US),
            *self.pads.let_go(now_us, USB_RESOLUTION_US),
        ]


def _stroke(event: pygame.event.Event, us: int, resolution_us: int, unseen_us: int) -> Stroke:
    # pygame has no name for a letter outside ASCII, whose code is the letter itself.
    name = pygame.key.name(event.key).lower() or chr(event.key & 0xFFFF)
    place = _PLACES.get(getattr(event, "scancode", 0), name)
    text = getattr(event, "unicode", "")
    return Stroke(us, event.type == pygame.KEYDOWN, name, place, text, resolution_us, unseen_us)
