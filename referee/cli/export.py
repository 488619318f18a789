"""`referee export`: the stored games as CSV."""

import sys
from argparse import Namespace

from referee.cli.stored import stored
from referee.store.database.export import as_csv, round_rows, seat_rows


def run(arguments: Namespace) -> int:
    with stored(arguments) as database:
        content = as_csv(round_rows(database) if arguments.rounds else seat_rows(database))
    sys.stdout.buffer.write(content)
    return 0
