"""`referee replay`: rule on a tape again."""

import gc
import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from referee.config import load_config
from referee.rules.ratatat.game import RatATat
from referee.rules.ratatat.setup import RatATatSetup
from referee.rules.ratscrew.game import RatScrew
from referee.rules.ratscrew.timeline import replayed
from referee.store.tape.lines import read_tape
from referee.store.tape.ratatat import played
from referee.store.tape.results import ratatat_results, ratscrew_results
from referee.table.ratatat import words as ratatat_words
from referee.table.ratscrew.words import line, outcome_line
from referee.text.language import english
from referee.text.wording import Wording


def run(arguments: Namespace) -> int:
    if arguments.config:
        load_config(arguments.config)  # a tape carries its own rules, but a bad file is still bad
    gc.disable()  # it would search a long tape's millions of objects again and again, for nothing
    try:
        _replay(arguments)
    finally:
        gc.enable()
    return 0


def _replay(arguments: Namespace) -> None:
    (tape, place), left_out = read_tape(arguments.path), None
    if isinstance(tape.setup, RatATatSetup):
        game, left_out = played(tape.setup, tape.events, place)
        lines = [json.dumps(ratatat_results(game))] if arguments.json else _ratatat_lines(game)
    else:
        timeline = replayed(tape.setup, tape.events)
        timeline.run_out()
        ruled = timeline.game
        lines = [json.dumps(ratscrew_results(ruled))] if arguments.json else _ratscrew_lines(ruled)
    if warning := "; ".join(filter(None, (left_out, tape.warning))):
        print(f"referee: warning: {warning}", file=sys.stderr)
    sys.stdout.writelines(f"{english(text)}\n" for text in lines)


def _ratatat_lines(game: RatATat) -> Iterator[Wording]:
    for number in range(1, len(game.sheet.rows) + 1):
        yield ratatat_words.round_line(game, number)
    yield ratatat_words.totals_line(game)
    yield ratatat_words.outcome_line(game)


def _ratscrew_lines(game: RatScrew) -> Iterator[Wording]:
    position = game.position
    for ruling in game.rulings:
        yield f"{ruling.us / 1e6:11.6f}  {english(line(ruling, position))}"
    if position.winners:
        yield outcome_line(position)
    else:
        held = (f"{p.name} {'?' if p.cards is None else p.cards}" for p in position.players)
        yield f"Not finished. Cards held: {', '.join(held)}"
