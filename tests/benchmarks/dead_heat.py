"""A wired button against a key 5 ms behind it, through the real screen: `make bench-dead-heat`.

The baseline is a key 30 ms behind, which must lose. It runs in real time, on an idle machine.
"""

import sys
import tempfile
from pathlib import Path

from tests.app.live_box import live_box
from tests.benchmarks.program import heading, row, verdict

RACES = 50


def main():
    heading("the key is behind by", f"dead heats in {RACES}")
    heats = {}
    with tempfile.TemporaryDirectory() as folder, live_box(Path(folder)) as live:
        for behind_us in 5_000, 30_000:
            heats[behind_us] = 0
            for _ in range(RACES):
                live.turn_cards(2)
                heats[behind_us] += bool(live.slap(behind_us).tied)
            row(f"{behind_us // 1000} ms", heats[behind_us])
    met = heats[5_000] >= 0.9 * RACES and not heats[30_000]
    return 0 if verdict("9 in 10 of the close races, and none of the others", met) else 1


if __name__ == "__main__":
    sys.exit(main())
