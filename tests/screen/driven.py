"""The real screen process, with a wire to its keyboard: keys are posted into SDL's own queue."""

import os
from pathlib import Path

from referee.runtime.source import clock_us
from tests.waiting import is_readable


class KeyWire:
    """The test's end. Make it before the screen starts, and give the screen `environment`."""

    def __init__(self, folder):
        os.mkfifo(path := folder / "keys")
        self._pipe = os.open(path, os.O_RDWR)
        self.environment = {
            "KEY_WIRE": str(path),
            "PYTHONPATH": str(Path(__file__).parents[2]),
            "SDL_VIDEODRIVER": "dummy",
        }

    def send(self, key, action="tap", at_us=0):
        """`action` is "tap", "down" or "up"."""
        os.write(self._pipe, f"{key} {action} {at_us}\n".encode())

    def close(self):
        os.close(self._pipe)


def _take_keys_from(wire):
    """Post a key before each look at the keyboard, unless the last could still be a reader's."""
    from referee.runtime.sdl import pygame
    from referee.screen.process.loop import ScreenLoop

    kinds = {"down": [pygame.KEYDOWN], "up": [pygame.KEYUP], "tap": [pygame.KEYDOWN, pygame.KEYUP]}
    words = []

    def pump(loop, display, real=ScreenLoop._pump):
        if not words and is_readable(wire):
            words.extend(wire.readline().decode().split())
        if words and clock_us() >= int(words[2]) and loop._keyboard.due_us is None:
            key, action, _ = words
            words.clear()
            for kind in kinds[action]:
                pygame.event.post(pygame.event.Event(kind, key=ord(key), unicode=key))
        real(loop, display)

    ScreenLoop._pump = pump


if __name__ == "__main__":
    from referee.screen.process.main import main

    with Path(os.environ["KEY_WIRE"]).open("rb", buffering=0) as keys:
        _take_keys_from(keys)
        main()
