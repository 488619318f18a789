"""From a press to its lamp, on the emulated kernel, beside gpiozero: `make bench-lamp`.

The players race on the baseline's buttons after a double's first card, and on the box's after its
second. The kernel's tracer times the lamps. A missed target exits with 1.
"""

import argparse
import contextlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import referee
from tests.benchmarks import latency_game as game
from tests.benchmarks.latency_box import BASELINE_BUTTONS, BASELINE_LAMPS
from tests.benchmarks.program import heading, verdict
from tests.kernel.board import Board

WIRINGS = {"gpiozero": (BASELINE_BUTTONS, BASELINE_LAMPS), "referee": (game.BUTTONS, game.LAMPS)}
TRACING = Path("/sys/kernel/tracing")
FIRST_PIN = 512  # the kernel's own number for the first chip's first line


@contextlib.contextmanager
def tracing_outputs():
    """Yields a list, which afterwards holds (µs, pin) for each time that a lamp was lit."""
    subprocess.run(["mount", "-t", "tracefs", "tracefs", TRACING], check=True)
    (TRACING / "trace_clock").write_text("mono")
    lamps = " || ".join(f"gpio == {FIRST_PIN + pin}" for pin in game.LAMPS + BASELINE_LAMPS)
    (TRACING / "events/gpio/gpio_value/filter").write_text(f"get == 0 && value == 1 && ({lamps})")
    (TRACING / "events/gpio/gpio_value/enable").write_text("1")
    yield (highs := [])
    lines = re.findall(r"(\d+)\.(\d{6}): gpio_value: (\d+)", (TRACING / "trace").read_text())
    highs += [(int(s + us), int(number) - FIRST_PIN) for s, us, number in lines]


def play(folder, races):
    """Returns the time of each press by wiring and round, its waits, the lamps and the frames."""
    # The clock races while the host fetches a file, so none may be fetched during the game.
    for asset in Path(referee.__file__).parent.glob("*/assets/*"):
        asset.read_bytes()
    board, presses_us = Board(), {name: {} for name in WIRINGS}
    with tracing_outputs() as highs, game.game(folder, board) as (players, frames):
        for one in game.rounds(races):
            winner, rival = one.seats
            for name, (buttons, lamps) in WIRINGS.items():
                players.turn_a_card()
                assert not board.high(lamps[winner]), "the lamp is lit already"
                presses_us[name][one] = players.race(one.load, buttons[winner], buttons[rival])
    return presses_us, players.waits_us, highs, frames


def delays_us(load, presses_us, lamps, highs):
    return [
        next(lit_us for lit_us, pin in highs if pin == lamps[one.seats[0]] and lit_us > us) - us
        for one, us in presses_us.items()
        if one.load == load
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=100, help="for each wiring and load")
    with tempfile.TemporaryDirectory() as folder:
        presses_us, waits_us, highs, frames = play(Path(folder), parser.parse_args().races)
    targets, tails = {}, {}
    heading(*game.COLUMNS)
    for load in game.AFTER_THE_CARD_US:
        (baseline, _), (median, tail) = (
            game.figures(f"{name}'s lamp", load, delays_us(load, presses_us[name], lamps, highs))
            for name, (_, lamps) in WIRINGS.items()
        )
        ours_us = (us for one, us in presses_us["referee"].items() if one.load == load)
        game.figures("the end of its waits", load, [waits_us[us] for us in ours_us])
        game.screen_figures(load, presses_us["referee"], frames)
        tails[load] = tail
        ratio = median / baseline
        targets[f"{load}: median {ratio:.2f} of gpiozero's, at most 0.47"] = round(ratio, 2) <= 0.47
        targets[f"{load}: 99th percentile within gpiozero's median"] = tail <= baseline
    targets["99th percentile while animating within 1 ms of idle"] = (
        tails["animating"] <= tails["idle"] + 1000
    )
    print()
    game.count_animations(presses_us["referee"], frames)
    met = [verdict(*target) for target in targets.items()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
