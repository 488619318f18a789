"""`referee replay`: rule on a tape again."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from referee.config import load_config
from referee.rules._ratscrew import RatScrew
from referee.store._results import ratscrew_results
from referee.store._tape import read_tape
from referee.table.ratscrew._words import line, outcome
from referee.timing._timeline import replayed


def run(arguments: Namespace) -> int:
    if arguments.config:
        load_config(arguments.config)  # a tape carries its own rules, but a bad file is still bad
    tape = read_tape(arguments.path)
    if tape.warning:
        print(f"referee: warning: {tape.warning}", file=sys.stderr)
    timeline = replayed(tape.setup, tape.events)
    timeline.run_out()
    if arguments.json:
        print(json.dumps(ratscrew_results(timeline.game)))
    else:
        sys.stdout.writelines(f"{text}\n" for text in _ratscrew_lines(timeline.game))
    return 0


def _ratscrew_lines(game: RatScrew) -> Iterator[str]:
    position = game.position
    for ruling in game.rulings:
        yield f"{ruling.us / 1e6:11.6f}  {line(ruling, position)}"
    if position.winners:
        yield " ".join(outcome(position))
    else:
        held = (f"{p.name} {'?' if p.cards is None else p.cards}" for p in position.players)
        yield f"Not finished. Cards held: {', '.join(held)}"
