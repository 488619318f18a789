"""`referee records`: each player's wins and bests."""

import json
from argparse import Namespace

from referee.cli._stored import print_columns, stored
from referee.messages._summary import Timed
from referee.store._history import check_all_results
from referee.store._records import add_up
from referee.table.records._lists import how_many, record_lists


def run(arguments: Namespace) -> int:
    with stored(arguments) as database:
        check_all_results(database)
        records = add_up(database, evening=arguments.evening)
    if arguments.json:
        print(json.dumps([_as_json(record._asdict()) for record in records.records]))
        return 0
    for view in record_lists(records, "The evening" if arguments.evening else "Records"):
        print(view.title)
        print_columns([view.columns, *(row.cells for row in view.rows)])
        print(*view.text, "", sep="\n")
    print(how_many(records))
    return 0


def _as_json(values: dict[str, object]) -> dict[str, object]:
    return {name: v._asdict() if isinstance(v, Timed) else v for name, v in values.items()}
