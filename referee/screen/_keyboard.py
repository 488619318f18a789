"""A keyboard or USB numpad, through pygame's events: the sixteen keys, and stand-in buttons."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from referee._errors import RefereeError
from referee._sdl import pygame
from referee.config import KeyboardSection
from referee.messages._inputs import FlipEdge, Input, KeyPress, SlapEdge, Typed
from referee.messages._keys import NO, YES, KeyDevice
from referee.screen._event_stamper import EventStamper

_KEYBOARD: Final = {
    **{ord(char): char.upper() for char in "0123456789abcd#*"},
    pygame.K_RETURN: YES,
    pygame.K_BACKSPACE: NO,
    pygame.K_ESCAPE: NO,
}
_NUMPAD: Final = {
    **{getattr(pygame, f"K_KP{digit}"): digit for digit in "0123456789"},
    pygame.K_KP_DIVIDE: "A",
    pygame.K_KP_MINUS: "B",
    pygame.K_KP_PLUS: "C",
    pygame.K_KP_PERIOD: "D",
    pygame.K_KP_ENTER: YES,
    pygame.K_KP_MULTIPLY: NO,
    # With NumLock off, some numpads send the navigation keys themselves.
    pygame.K_INSERT: "0",
    pygame.K_END: "1",
    pygame.K_DOWN: "2",
    pygame.K_PAGEDOWN: "3",
    pygame.K_LEFT: "4",
    pygame.K_CLEAR: "5",
    pygame.K_RIGHT: "6",
    pygame.K_HOME: "7",
    pygame.K_UP: "8",
    pygame.K_PAGEUP: "9",
    pygame.K_DELETE: "D",
}


class _Button(NamedTuple):
    """A slap or flip button, for which a key stands in."""

    slaps: bool  # or else it flips
    number: int

    def __str__(self) -> str:
        if not self.number:
            return "the shared flip key"
        return f"the {'slap' if self.slaps else 'flip'} key of button {self.number}"


class Keyboard:
    """Turns SDL's key events into the table's inputs."""

    def __init__(self, slap_keys: Sequence[str], flip_keys: Sequence[str]) -> None:
        """Keys by pygame's names, or "" for none.

        `slap_keys[0]` is button 1. `flip_keys[0]` is shared, and `flip_keys[1]` is button 1's.
        """
        self._buttons: dict[int, _Button] = {}
        for number, name in enumerate(slap_keys, 1):
            self._assign(name, _Button(True, number))
        for number, name in enumerate(flip_keys):
            self._assign(name, _Button(False, number))
        self._held: set[_Button] = set()
        self._stamper: EventStamper[_Button] = EventStamper()

    def _assign(self, name: str, button: _Button) -> None:
        if not name:
            return
        code = _key_code(name)
        if code is None:
            fault = "is not a key; use a name such as 'q', 'space' or 'left shift'"
        elif code in _KEYBOARD or code in _NUMPAD:
            fault = "already stands for one of the keypad's sixteen keys; choose another"
        elif code in self._buttons:
            fault = f"is also {self._buttons[code]}; give each its own key"
        else:
            self._buttons[code] = button
            return
        raise RefereeError(f"keyboard: {name[:30]!r}, {button}, {fault}")

    def translate(self, events: Iterable[pygame.event.Event], now_us: int) -> list[Input]:
        """Call after every pump, even an empty one: SDL cannot say when between two a key moved."""
        self._stamper.ran(now_us)
        inputs: list[Input] = []
        for event in events:
            moved: list[_Button] = []
            if event.type == pygame.KEYDOWN:  # pygame has already dropped the auto-repeats
                button = self._buttons.get(event.key)
                if button in self._held:
                    continue
                text = getattr(event, "unicode", "")
                if text and text.isprintable() and event.key not in _NUMPAD:
                    inputs.append(Typed(now_us, text))
                if button:
                    moved = [button]
                elif press := _key_press(event.key, text, now_us):
                    inputs.append(press)
            elif event.type == pygame.KEYUP and self._buttons.get(event.key) in self._held:
                moved = [self._buttons[event.key]]
            elif event.type == pygame.WINDOWFOCUSLOST:
                moved = sorted(self._held)
            inputs += [self._toggle(button) for button in moved]
        return inputs

    def let_go(self, now_us: int) -> list[Input]:
        """The display is closing, so the keys that are down will never be seen to come up."""
        return self.translate([pygame.event.Event(pygame.WINDOWFOCUSLOST)], now_us)

    def _toggle(self, button: _Button) -> Input:
        self._held ^= {button}
        closed = button in self._held
        us = self._stamper.stamp(button, closed=closed)
        if button.slaps:
            return SlapEdge(us, button.number, closed, self._stamper.resolution_us)
        return FlipEdge(us, button.number, closed)


def keyboard_for(keys: KeyboardSection) -> Keyboard:
    """Raises if a key's name is wrong, which only SDL can tell."""
    return Keyboard(keys.slaps, (keys.flip, *keys.flips))


def _key_press(code: int, text: str, us: int) -> KeyPress | None:
    if code in _NUMPAD:
        return KeyPress(us, _NUMPAD[code], KeyDevice.NUMPAD)
    # What was typed comes first: on many layouts # is Shift and 3.
    key = text if text in (YES, NO) else _KEYBOARD.get(code)
    return KeyPress(us, key, KeyDevice.KEYBOARD) if key else None


def _key_code(name: str) -> int | None:
    """Like `pygame.key.key_code`, which needs a screen."""
    name = name.strip().lower()
    if len(name) == 1 and name.isprintable():
        return ord(name)
    codes: list[int] = [code for label, code in vars(pygame).items() if label.startswith("K_")]
    return next((code for code in codes if code and pygame.key.name(code).lower() == name), None)
