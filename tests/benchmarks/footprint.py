"""Memory, start-up and idle cost in a 1080p window, beside bare pygame: `make bench-footprint`.

A missed target exits with 1.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.program import (
    FULL_HD,
    HEIGHT,
    IDLE_SCREENS,
    REFEREE,
    WIDTH,
    desktop,
    family_megabytes,
    has_sound,
    heading,
    options,
    percent_of_a_core,
    processor_s,
    row,
    running,
    verdict,
    with_bytecode,
)

BARE_PYGAME = f"""
import os, pygame
os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"
pygame.init()
pygame.display.set_mode(({WIDTH}, {HEIGHT})).fill("darkgreen")
clock = pygame.time.Clock()
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    pygame.display.flip()
    clock.tick(60)
"""
STARTS = 9
SETTLING_S, IDLE_S = 5, 10
MOST_GROWTH_MB = 3  # the allocator and the picture caches wander by about this much


def memory(games, environment, settings):
    command = sys.executable, "-m", "tests.benchmarks.footprint_games", str(games)
    demo = "demo", "--seed", "1", "--speed", "inf", "--json", *settings
    lines = subprocess.check_output([*command, *demo], env=environment).splitlines()[:-1]
    held, peaks = zip(*(map(float, line.split()) for line in lines), strict=True)
    stored = json.loads(subprocess.check_output([*REFEREE, "history", "--json", *settings]))
    assert len(held) == sum(bool(game["finished"]) for game in stored) == games

    fifth = games // 5
    means = [statistics.mean(held[at * fifth : (at + 1) * fifth]) for at in range(5)]
    heading("games", "memory, mean")
    for at, mean in enumerate(means):
        row(f"{at * fifth + 1} to {(at + 1) * fifth}", f"{mean:.1f} MB")
    print()
    growth = means[-1] - means[1]  # the caches fill during the first fifth
    return [
        verdict(f"Peak of {peaks[-1]:.0f} MB, under 170", peaks[-1] < 170),
        verdict(f"Flat: {growth:+.1f} MB, under {MOST_GROWTH_MB}", growth < MOST_GROWTH_MB),
    ]


def lit(picture):
    """Whether the bottom row of the X server's own picture is anything but black."""
    with picture.open("rb") as pixels:
        pixels.seek(-4 * WIDTH, 2)
        return any(pixels.read())


def start(command, environment, picture):
    """Seconds until its first frame is on the screen: by the clock, and of processor time."""
    while lit(picture):
        time.sleep(0.01)
    began_s = time.monotonic()
    with running(command, environment) as process:
        while process.poll() is None and not lit(picture):
            time.sleep(0.005)
        return time.monotonic() - began_s, processor_s(process)


def starts(commands, environment, picture):
    rounds = [
        [start(command, environment, picture) for command in commands.values()]
        for _ in range(1 + STARTS)
    ][1:]  # the first leaves the bytecode
    heading("start to first frame", "median", "worst", "processor time, median")
    medians = []
    for name, times in zip(commands, zip(*rounds, strict=True), strict=True):
        clock, processor = zip(*times, strict=True)
        medians.append(statistics.median(clock))
        row(name, *(f"{s:.2f} s" for s in (medians[-1], max(clock), statistics.median(processor))))
    print()
    return [verdict("Start to menu under 1 s", medians[0] < 1)]


def idling(commands, environment):
    heading("idle", "of a core", "memory")
    percents = {}
    for name, command in commands.items():
        with running(command, environment) as process:
            time.sleep(SETTLING_S)
            assert has_sound(process)
            percents[name] = percent_of_a_core(process, IDLE_S)
            row(name, f"{percents[name]:.2f}%", f"{family_megabytes(process.pid, 'VmHWM'):.0f} MB")
    print()
    return [verdict(f"Idle {name} under 2%", percents[name] < 2) for name in IDLE_SCREENS]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder, desktop("-fbdir", folder) as environment:
        folder = Path(folder)
        environment, settings = with_bytecode(environment, folder), options(folder, FULL_HD)
        ours = {name: (*REFEREE, *words, *settings) for name, words in IDLE_SCREENS.items()}
        bare = {"bare pygame at 60 Hz": (sys.executable, "-c", BARE_PYGAME)}
        met = memory(games, environment, settings)  # first, so that the rest have games on file
        met += starts({"menu": ours["menu"], **bare}, environment, folder / "Xvfb_screen0")
        met += idling(ours | bare, environment)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
