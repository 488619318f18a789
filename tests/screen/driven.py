"""The real screen process, with a wire to its keyboard: keys are posted into SDL's own queue."""

import os
import threading
import time
from pathlib import Path

from referee._source import clock_us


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


def _type_keys():
    from referee._sdl import pygame

    kinds = {"down": [pygame.KEYDOWN], "up": [pygame.KEYUP], "tap": [pygame.KEYDOWN, pygame.KEYUP]}
    while not (pygame.display.get_init() and pygame.display.get_surface()):
        time.sleep(0.01)
    with Path(os.environ["KEY_WIRE"]).open() as wire:
        for key, action, at_us in map(str.split, wire):
            time.sleep(max(0, int(at_us) - clock_us()) / 1e6)
            for kind in kinds[action]:
                pygame.event.post(pygame.event.Event(kind, key=ord(key), unicode=key))
            if not int(at_us):
                time.sleep(0.045)  # any faster is a card reader


if __name__ == "__main__":
    import referee._sdl  # noqa: F401 - before two threads race to import it
    from referee.screen._process import main

    threading.Thread(target=_type_keys, daemon=True).start()
    main()
