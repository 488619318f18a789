"""`referee replay --json` on long tapes, beside json.loads of every line: `make bench-replay`."""

import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from pathlib import Path

from referee.rules.cards import DECK
from referee.rules.ratscrew.events import Down, Flip, Up
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.rules.ratscrew.timeline import Timeline
from referee.store.tape.lines import event_line, setup_line
from tests.benchmarks.program import REFEREE, heading, row, with_bytecode

CARDS = tuple(random.Random(1).sample(4 * DECK, 4 * len(DECK)))
SETUP = RatScrewSetup(("Ann", "Bob"), stacks=(CARDS[::2], CARDS[1::2]))
LOADS = (sys.executable, "-c", "import json, sys; [json.loads(line) for line in open(sys.argv[1])]")


def endless_game(bounces):
    """A card every two seconds. Both slap each pattern, the one with fewer cards first."""
    rng, timeline = random.Random(1), Timeline(SETUP)
    for us in count(0, 2_000_000):
        events = [Flip(us)]
        timeline.add(events[0])
        timeline.run_until(us)
        position = timeline.game.position
        seats = sorted((1, 2), key=lambda seat: position[seat].cards)
        if not position.showing.patterns:  # now and then, the one who can spare a card errs
            seats = seats[1:] if rng.random() < 0.1 else []
        for place, seat in enumerate(seats, 1):
            for kinds in (Down, Up), (Up, Down):
                at_us = us + 200_000 * place + (kinds[0] is Up) * 80_000
                for edge in range(1 + 2 * rng.randint(0, bounces)):
                    events.append(kinds[edge % 2](at_us + 400 * edge, seat))
                    timeline.add(events[-1])
        assert not position.winners
        yield from events


def write_tape(path, length, bounces):
    events = islice(endless_game(bounces), length)
    with path.open("w") as tape:
        print(setup_line(SETUP), file=tape)
        tape.writelines(f"{event_line(event)}\n" for event in events)


def cost(command, environment):
    """Seconds of processor time, and the most megabytes held."""
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def main():
    heading("events", "presses", "replay", "an event", "memory", "json.loads", "its memory")
    with tempfile.TemporaryDirectory() as folder:
        tape, environment = Path(folder, "tape.jsonl"), with_bytecode(os.environ, Path(folder))
        write_tape(tape, 0, 0)
        for command in LOADS, (*REFEREE, "replay"):
            cost([*command, tape], environment)
        for events in 100_000, 1_000_000:
            for presses, bounces in ("bouncing", 3), ("clean", 0):
                # A child's peak memory starts from its parent's, so a third process writes.
                with ProcessPoolExecutor(1) as writer:
                    writer.submit(write_tape, tape, events, bounces).result()
                ours_s, ours_mb = cost([*REFEREE, "replay", "--json", tape], environment)
                plain_s, plain_mb = cost([*LOADS, tape], environment)
                row(
                    f"{events:,}",
                    presses,
                    f"{ours_s:.2f} s",
                    f"{ours_s / events * 1e6:.1f} µs",
                    f"{ours_mb:.0f} MB",
                    f"{plain_s:.2f} s",
                    f"{plain_mb:.0f} MB",
                )


if __name__ == "__main__":
    main()
