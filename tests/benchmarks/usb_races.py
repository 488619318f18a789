"""Who was first on USB? Races through uinput on the emulated kernel: `make bench-usb-races`.

A real-time process presses a pad against a keyboard, and notes the clock just before each report.
That is the truth. The box is kept from reading for 16 to 100 ms at a time, as if by slow frames.
The baseline dates the same presses by when they were read, as a window must. A missed
target exits with 1.
"""

import argparse
import contextlib
import gc
import itertools
import random
import select
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from referee.config import Config
from referee.controls.pads import SETTLE_US
from referee.devices.usb.controls import UsbControls
from referee.messages.capabilities import USB_RESOLUTION_US
from referee.messages.inputs import PadEdge, PadPlugged, SlapEdge
from referee.runtime.source import Report, clock_us
from tests.benchmarks.races_readers import Referee
from tests.kernel import uinput
from tests.kernel.board import BELOW_INTERRUPTS, priority

GAPS_US = (50, 50_000)
HELD_US = 60_000
ROUND_US = 400_000
_gadgets = []  # the pressing process inherits these


def press(races, start_us):
    """Play the races. Returns, for each, when seats 1 and 2 truly pressed."""
    rng, truth = random.Random(1), []
    keys = list(zip(_gadgets, (uinput.BTN_JOYSTICK, uinput.KEY_P), strict=True))
    with priority(BELOW_INTERRUPTS):
        for race in range(races):
            gap_us = round(GAPS_US[0] * (GAPS_US[1] / GAPS_US[0]) ** rng.random())
            at_us, pressed_us = start_us + race * ROUND_US, [0, 0]
            for seat, us in zip(rng.sample((0, 1), 2), (at_us, at_us + gap_us), strict=True):
                time.sleep(max(0, us - clock_us() - 100) / 1e6)
                while clock_us() < us:
                    pass
                pressed_us[seat] = keys[seat][0].set(keys[seat][1], 1)
            time.sleep(HELD_US / 1e6)
            for gadget, code in keys:
                gadget.set(code, 0)
            truth.append(pressed_us)
    return truth


class Seats:
    """The pad is seat 1 and the P key is seat 2. It also notes when each press was read."""

    def __init__(self, controls):
        self._controls, self.read_us = controls, {1: [], 2: []}

    def collect(self, now_us):
        inputs, through_us = self._controls.collect(now_us)
        edges = [
            SlapEdge(each.us, 1, each.closed, each.resolution_us) if type(each) is PadEdge else each
            for each in inputs
            if isinstance(each, PadEdge | SlapEdge)
        ]
        for edge in edges:
            self.read_us[edge.button] += [now_us] * edge.closed
        return Report(edges, through_us)


def run(races, between_reads):
    """Returns the truth, the box's calls, and the baseline's margins."""
    with contextlib.ExitStack() as stack:
        _gadgets[:] = (
            stack.enter_context(contextlib.closing(make()))
            for make in (uinput.keyboard, uinput.pad)
        )
        _gadgets.reverse()
        fingers = stack.enter_context(ProcessPoolExecutor(1, get_context("fork")))
        fingers.submit(gc.disable).result()
        controls = stack.enter_context(contextlib.closing(UsbControls(Config())))
        while not any(isinstance(i, PadPlugged) for i in controls.collect(clock_us()).inputs):
            select.select([controls], [], [], 1)
        start_us = clock_us() + SETTLE_US + 3_000_000
        end_us = start_us + races * ROUND_US
        referee = Referee(seats := Seats(controls), range(start_us, end_us, ROUND_US))
        truth = fingers.submit(press, races, start_us)
        assert clock_us() < start_us, "the races began before the box was ready"
        while clock_us() < end_us:
            between_reads()
            referee.step()
    late = [two - one for one, two in zip(*seats.read_us.values(), strict=True)]
    return truth.result(), referee.calls(), late


def score(truth, margins_us, winners):
    """Wrong winners, false ties and missed races beyond the resolution, and each margin's error."""
    wrong = tied = missed = 0
    errors_us = []
    for race, (one_us, two_us) in enumerate(truth):
        if race not in margins_us:
            missed += 1
            continue
        errors_us.append(abs(margins_us[race] - (two_us - one_us)))
        wrong += winners[race] == (2 if one_us < two_us else 1)
        tied += winners[race] is None and abs(two_us - one_us) > USB_RESOLUTION_US + 100
    return wrong, tied, missed, errors_us


def score_calls(truth, calls):
    margins_us = {race: call.margin_us for race, call in calls.items()}
    return score(truth, margins_us, {race: call.winner for race, call in calls.items()})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=1_000)
    races, frames = parser.parse_args().races, itertools.cycle((0.016, 0.033, 0.1))
    truth, calls, late = run(races, lambda: time.sleep(next(frames)))
    winners = [None if abs(us) <= USB_RESOLUTION_US else 1 if us > 0 else 2 for us in late]
    rows = {
        "the kernel's stamp": score_calls(truth, calls),
        "the time of reading": score(truth, dict(enumerate(late)), winners),
    }
    clear = sum(abs(two - one) > USB_RESOLUTION_US for one, two in truth)
    print(f"{races} races, {clear} of them outside the dead heat\n")
    print("| dated by | wrong winner | false tie | missed | margin's error, median | worst |")
    print(f"{'| --- ' * 6}|")
    for name, (wrong, tied, missed, errors_us) in rows.items():
        errors = f"{statistics.median(errors_us):,.0f} µs | {max(errors_us):,} µs"
        print(f"| {name} | {wrong} | {tied} | {missed} | {errors} |")
    met = rows["the kernel's stamp"][:3] == (0, 0, 0)
    print("\nTarget (none wrong, falsely tied or missed):", "met" if met else "MISSED")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
