"""`referee check`: a line for each thing looked at, and under each fault its remedy."""

import os
from argparse import Namespace
from pathlib import Path

from referee import config as configuration
from referee.check.checks import findings
from referee.check.finding import ok
from referee.check.machine import Machine
from referee.cli.data_folder import data_folder
from referee.controls.keyboard import button_keys
from referee.messages.check import Finding, Verdict


def run(arguments: Namespace) -> int:
    path = arguments.config or next(filter(Path.is_file, configuration.usual_paths()), None)
    config = configuration.load_config(path)
    button_keys(config.keyboard)  # refuses a wrong name
    _print("config", ok(str(path or "no file, so the defaults")))
    faults = 0
    for topic, finding in findings(Machine(Path("/"), os.environ), config, data_folder(arguments)):
        _print(topic, finding)
        faults += finding.verdict is Verdict.FAULT
    print(f"\n{faults or 'No'} fault{'' if faults == 1 else 's'}.")
    return 1 if faults else 0


def _print(topic: str, finding: Finding) -> None:
    print(f"{finding.verdict:<5}  {topic:<7}  {finding.text}", flush=True)
    if finding.remedy:
        print(f"{'':<16}remedy: {finding.remedy}", flush=True)
