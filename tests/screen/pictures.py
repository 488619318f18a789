"""The manual's pictures: `make pictures`. The real table plays, and the real painter draws."""

import sys
from pathlib import Path

from PIL import Image

from referee.runtime.sdl import pygame
from referee.screen.scenes.painter import Painter
from tests.table.evening import Evening, seated
from tests.table.ratscrew.games import stacked

FRAME_MS = 50
ANN, BOB = 1, 2


class Television:
    """A screen that follows an evening, in its virtual time."""

    def __init__(self, evening, size):
        self.evening = evening
        self.painter = Painter(clock=lambda: evening.us / 1e6)
        self.surface = pygame.Surface(size, depth=32)

    def picture(self):
        self.painter.draw(self.surface, self.evening.view)
        return Image.frombytes("RGB", self.surface.size, pygame.image.tobytes(self.surface, "RGB"))

    def watch(self, ms):
        for _ in range(ms // FRAME_MS):
            self.evening.wait(FRAME_MS)
            yield self.picture()


def ruling():
    """The frames of a double, on which Bob's bouncy press beats Ann's by 23.4 ms."""
    evening = stacked("4D 7H" + " 2S" * 16, "2H 7S" + " 3S" * 15, "8H" + " 5S" * 16)
    television = Television(evening, (640, 360))
    evening.keys("111", gap_ms=400)
    yield from television.watch(800)
    evening.keys("1", gap_ms=0)
    yield from television.watch(1_000)
    evening.keys("1", gap_ms=0)
    evening.press(BOB, after_ms=612.3)
    evening.press(ANN, after_ms=635.7)
    yield from television.watch(4_500)


def help_page(game, page):
    """A page of Help, without its title or the keys that turn it."""
    evening = Evening()
    evening.choose("Help", game)
    evening.keys(str(page))
    return Television(evening, (512, 288)).picture().crop((13, 47, 499, 261))


def scoring():
    """The third round of Rat-a-Tat Cat, with half of Bob's hand keyed."""
    evening = Evening(seating=seated("Ann", "Bob", "Cy"))
    evening.choose("Rat-a-Tat Cat")
    evening.keys("#")
    for cards in "3072 1504 9260 #", "0213 8841 5306 #", "4120 63":
        evening.wait(90_000)
        evening.keys(cards)
    return Television(evening, (640, 360)).picture()


def save_animation(frames, path):
    """All frames share one palette, so that only what moves is stored again."""
    samples = frames[:: len(frames) // 8]
    sheet = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for place, frame in enumerate(samples):
        sheet.paste(frame, (0, place * frame.height))
    palette = sheet.quantize(255, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


def main(folder):
    Path(folder).mkdir(parents=True, exist_ok=True)
    save_animation(list(ruling()), Path(folder, "ruling.gif"))
    stills = {
        "patterns": help_page("Rat Screw", 2),
        "challenges": help_page("Rat Screw", 3),
        "power-cards": help_page("Rat-a-Tat Cat", 3),
        "scoring": scoring(),
    }
    for name, picture in stills.items():
        small = picture.quantize(method=Image.Quantize.FASTOCTREE)
        small.save(Path(folder, f"{name}.png"), optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
