"""`referee records`: each player's wins, bests and rating."""

import json
from argparse import Namespace

from referee.cli.columns import print_columns
from referee.cli.stored import stored
from referee.messages.summary import Timed
from referee.rules.players import name_key
from referee.store.database.across_games import rivalries
from referee.store.database.history import check_all_results
from referee.store.database.ratings import ratings
from referee.store.database.records import add_up
from referee.table.shared.story.lists import how_many, record_lists
from referee.table.shared.story.scoreboards import rating_lists, rivalry_lists, scoreboard
from referee.text.language import english


def run(arguments: Namespace) -> int:
    with stored(arguments) as database:
        check_all_results(database)
        records = add_up(database, evening=arguments.evening)
        rated = ratings(database)
        rivals = () if arguments.json or arguments.evening else rivalries(database)
    if arguments.json:
        points = {(rating.game, name_key(rating.player)): rating.points for rating in rated}
        rows = (
            _as_json(r._asdict()) | {"rating": points.get((r.game, name_key(r.player)))}
            for r in records.records
        )
        print(json.dumps(list(rows)))
        return 0
    if arguments.evening:
        lists = *scoreboard(records), *record_lists(records, "The evening")
    else:
        lists = (
            *record_lists(records, "Records"),
            *rating_lists(rated),
            *rivalry_lists(rivals),
        )
    for view in lists:
        print(english(view.title))
        print_columns([view.columns, *(row.cells for row in view.rows)])
        print(*map(english, view.text), "", sep="\n")
    print(english(how_many(records)))
    return 0


def _as_json(values: dict[str, object]) -> dict[str, object]:
    return {name: v._asdict() if isinstance(v, Timed) else v for name, v in values.items()}
