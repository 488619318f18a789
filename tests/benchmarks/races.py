"""Who was first? Bouncy races on the emulated kernel, read four ways: `make bench-races`.

Every reader has its own pair of lines, and is given the same races in turn by a real-time process,
which notes the clock just before each edge. That is the truth. A missed target exits with 1.
"""

import argparse
import contextlib
import gc
import itertools
import random
import select
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from referee.devices.chip import find_chip
from referee.devices.gpiod_buttons import GpiodButtons
from referee.devices.gpiozero_buttons import GpiozeroButtons
from referee.devices.pins import open_pin_factory
from referee.rules.ratscrew.house import RatScrewRules
from referee.runtime.sdl import pygame
from referee.runtime.source import clock_us
from referee.screen.scenes.painter import Painter
from tests.benchmarks.races_readers import BounceTime, Polling, Referee
from tests.kernel.board import Board, bouncing
from tests.screen.gallery import GALLERY

PINS = {
    "referee, gpiod": (4, 5),
    "referee, gpiozero": (6, 7),
    "gpiozero, `bounce_time` 10 ms": (8, 9),
    "polling at 1 kHz": (10, 11),
}
TURN_US = 16_000
ROUND_US = TURN_US * len(PINS)
HELD_US = 20_000
GAPS_US = (50, 5_000)
DEAD_HEAT_US = RatScrewRules().dead_heat_us
TARGET_US = 20


def press(races, start_us):
    """Play the races. Returns, for each reader and race, when seats 1 and 2 truly pressed."""
    rng, edges, firsts = random.Random(1), [], {name: [] for name in PINS}
    for race in range(races):
        gap_us = round(GAPS_US[0] * (GAPS_US[1] / GAPS_US[0]) ** rng.random())
        presses = [
            bouncing(rng, seat, us, HELD_US) for seat, us in enumerate(rng.sample((0, gap_us), 2))
        ]
        for turn, (name, pins) in enumerate(PINS.items()):
            at_us = race * ROUND_US + turn * TURN_US
            own = [[(at_us + us, pins[seat], shut) for us, seat, shut in one] for one in presses]
            edges += itertools.chain(*own)
            firsts[name].append([one[0][:2] for one in own])
    assert clock_us() < start_us, "the races began before they were ready"
    made = Board().play(edges, start_us)
    # A bounce that is held open for milliseconds turns the edges before it into noise.
    if late := sum(true_us - start_us - us > 1_000 for (us, _), true_us in made.items()):
        print(f"\n{late} of {len(made):,} edges were played over 1 ms late.", flush=True)
    return {name: [(made[one], made[two]) for one, two in firsts[name]] for name in PINS}


def frames():
    """Paint at 1080p with no rest, by turns two scenes that have no part in common."""
    painter, surface = Painter(), pygame.Surface((1920, 1080))
    for name in itertools.cycle(("table-2", "table-8")):
        painter.draw(surface, GALLERY[name])
        yield


def run(races, drawing):
    """Returns the truth, each reader's calls, and how long the main loop's turns took."""
    if drawing:
        for _ in itertools.islice(drawing, 2):  # fonts and card faces are made once
            pass
    with contextlib.ExitStack() as stack:

        def opened(device):
            return stack.enter_context(contextlib.closing(device))

        # The clock races while the host fetches files, so load everything before setting a time.
        fingers = stack.enter_context(ProcessPoolExecutor(1, get_context("fork")))
        fingers.submit(gc.disable).result()
        chip, pins = find_chip(), list(PINS.values())
        factory = opened(open_pin_factory("lgpio", chip))
        by_gpiod = opened(GpiodButtons(chip, pins[0], {}))
        by_gpiozero = opened(GpiozeroButtons(factory, pins[1], {}))

        start_us = clock_us() + 3_000_000 + 2_000 * races
        end_us = start_us + races * ROUND_US
        starts_us = [range(start_us + turn * TURN_US, end_us, ROUND_US) for turn in range(4)]
        truth = fingers.submit(press, races, start_us)
        readers = [
            Referee(by_gpiod, starts_us[0]),
            Referee(by_gpiozero, starts_us[1]),
            opened(BounceTime(factory, pins[2], starts_us[2])),
            opened(Polling(chip, pins[3], starts_us[3])),
        ]
        assert clock_us() < start_us, "the races began before the readers were ready"
        turns = []
        while (us := clock_us()) < end_us + 1_000_000:
            if drawing:
                next(drawing)
            else:
                select.select([by_gpiod, by_gpiozero], [], [], 0.002)
            for reader in readers[:2]:
                reader.step()
            turns.append(clock_us() - us)
    return truth.result(), [reader.calls() for reader in readers], turns


def score(name, truth, calls):
    """Print a row of the table, and return whether it meets the target."""
    wrong = tied = 0
    errors_us, delays_us = [], []
    for race, (one_us, two_us) in enumerate(truth):
        if (call := calls.get(race)) is None:
            continue
        errors_us.append(abs(call.margin_us - (two_us - one_us)))
        if call.ruled_us:
            delays_us.append(call.ruled_us - min(one_us, two_us))
        if abs(two_us - one_us) > DEAD_HEAT_US:
            tied += call.winner is None
            wrong += call.winner == (2 if one_us < two_us else 1)
    missed, over = len(truth) - len(errors_us), sum(us > TARGET_US for us in errors_us)
    delay = f"{statistics.median(delays_us) / 1000:.1f} ms" if delays_us else ""
    print(
        f"| {name} | {wrong} | {tied} | {missed} | {statistics.median(errors_us):,.0f} µs "
        f"| {max(errors_us):,} µs | {over} | {delay} |"
    )
    return wrong == missed == over == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=1_000)
    races, met = parser.parse_args().races, True
    for load, drawing in ("idle", None), ("drawing", frames()):
        truth, calls, turns = run(races, drawing)
        clear = sum(abs(two - one) > DEAD_HEAT_US for one, two in truth["referee, gpiod"])
        print(
            f"\n{races} races, {clear} of them outside the dead heat; {load}, "
            f"{statistics.median(turns) / 1000:.1f} ms a turn of the main loop\n\n"
            "| reader | wrong winner | false tie | missed | margin's error, median | worst "
            f"| over {TARGET_US} µs | ruled after, median |\n{'| --- ' * 8}|"
        )
        rows = [score(name, truth[name], own) for name, own in zip(PINS, calls, strict=True)]
        met = met and rows[0]
    print(f"\nTarget (gpiod: none wrong or missed, margins to {TARGET_US} µs):", end=" ")
    print("met" if met else "MISSED")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
