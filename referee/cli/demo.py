"""`referee demo`: watch three computers play."""

import json
from argparse import Namespace

from referee.app.demo import run_demo
from referee.config import load_config
from referee.store.tape.results import ratscrew_results


def run(arguments: Namespace) -> int:
    game = run_demo(
        load_config(arguments.config),
        seed=arguments.seed,
        speed=arguments.speed,
        folder=arguments.data,
        tape=arguments.tape,
        logged=not arguments.json,
    )
    if arguments.json:
        print(json.dumps(ratscrew_results(game)))
    return 0
