"""Seeded damages to the database and its log, beside what SQLite makes of them by itself."""

import sys
from argparse import ArgumentParser
from collections import Counter
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.cli import command_line
from tests.store.damage import Family, Outcome, trial


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--damages", type=int, default=1008)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    arguments = parser.parse_args()
    command_line._parser = cache(command_line._parser)  # building it is a third of each trial
    outcomes = []
    with TemporaryDirectory() as name:
        family = Family.made_in(Path(name), evenings=8)
        for seed in range(arguments.first, arguments.first + arguments.damages):
            try:
                outcome = trial(family, seed, Path(name) / "damaged")
            except Exception as error:  # noqa: BLE001 - it is counted, and the rest go on
                outcome = Outcome("?", "unknown", faults=(repr(error)[:200],))
            outcomes.append(outcome)
            if outcome.faults:
                print(f"seed {seed}: {outcome}", flush=True)
    print(
        f"{len(outcomes)} damages. SQLite alone: {dict(Counter(o.sqlite_alone for o in outcomes))}"
    )
    noticed, changed = sum(o.noticed for o in outcomes), sum(bool(o.changed) for o in outcomes)
    print(f"The box noticed {noticed}. A game was lost, in whole or in part, in {changed}.")
    faults = Counter(fault for outcome in outcomes for fault in outcome.faults)
    print(f"Faults (target: none): {dict(faults) or 'none'}")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
