"""`referee history`: the stored games, one game, or its tape."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence

from referee.cli.columns import print_columns
from referee.cli.data_folder import data_folder
from referee.cli.stored import stored
from referee.errors import RefereeError
from referee.messages.queries import PastGame
from referee.messages.summary import Summary
from referee.store.database.history import past_game, past_games, tape_lines, with_its_tape
from referee.store.database.summaries import sheet_of
from referee.table.shared.story.awards import Award, awards
from referee.table.shared.story.course import stored_course
from referee.table.shared.story.lists import name_now, standings
from referee.table.shared.titles import TITLES
from referee.text.language import english
from referee.text.plain_english import escaped
from referee.text.wording import joined


def run(arguments: Namespace) -> int:
    if arguments.id is None and arguments.as_tape:
        raise RefereeError(
            "--tape: of which game? Give its number, as in `referee history 3 --tape`"
        )
    if arguments.id is None:
        _list(arguments)
    elif arguments.as_tape:
        with stored(arguments) as database:
            lines = tape_lines(database, arguments.id)
        sys.stdout.buffer.writelines(f"{escaped(line)}\n".encode() for line in lines)
    else:
        with stored(arguments) as database:
            past = past_game(database, arguments.id)
            tape = with_its_tape(database, arguments.id) if past.summary.finished else None
        given = awards(past.summary, stored_course(past, tape)) if tape else ()
        if arguments.json:
            won = [{"award": a.feat, "seat": a.seat, "figure": english(a.figure)} for a in given]
            print(json.dumps(_as_json(past) | sheet_of(past.summary) | {"awards": won}))
        else:
            show(past, given)
    return 0


def _list(arguments: Namespace) -> None:
    with stored(arguments) as database:
        found = past_games(database, deleted=arguments.deleted)
        games = [(_row(past), _as_json(past)) for past in found]
    if arguments.json:
        print(json.dumps([values for _, values in games]))
    elif games:
        heading = "id", "began", "game", "players", "result"
        print_columns([heading, *(row for row, _ in games)])
    else:
        which = "deleted games" if arguments.deleted else "games"
        print(f"No {which} are stored in {data_folder(arguments)}")


def _row(past: PastGame) -> tuple[str, ...]:
    game, _, now = past
    names = (now.get(seat) or name for seat, name in enumerate(game.players, 1))
    title, players = english(TITLES[game.game]), ", ".join(names)
    return str(game.id), game.minute or "unknown", title, players, english(game.headline)


def _as_json(past: PastGame) -> dict[str, object]:
    listing, summary, _ = past
    tallies = sorted(summary.tallies, key=lambda tally: tally.seat)
    starts, places = [t.start for t in tallies], [t.place for t in tallies]
    where_known = {
        name: each for name, each in (("starts", starts), ("places", places)) if any(each)
    }
    return {
        "id": listing.id,
        "game": listing.game,
        "finished": listing.finished,
        "began": listing.began,
        "dated": listing.dated,
        "evening": listing.evening,
        "players": listing.players,
        "winners": [tally.seat for tally in tallies if tally.won],
        "totals" if listing.game == "ratatat" else "counts": [tally.score for tally in tallies],
        "result": english(joined(" ", (summary.headline, summary.reason))),
        "players_now": [past.players_now[tally.seat] for tally in tallies],
        "deleted": listing.deleted,
        **where_known,
    }


def show(past: PastGame, given: Sequence[Award] = ()) -> None:
    listing, summary, _ = past
    view = standings(past)
    deleted = " (deleted)" if listing.deleted else ""
    title = english(joined(", ", [TITLES[listing.game], listing.minute]))
    print(f"Game {listing.id}: {title}{deleted}")
    print(f"{english(view.headline)} {english(view.reason)}\n")
    print_columns([("", *view.columns), *((s.name, *s.figures) for s in view.standings)])
    if given:
        names = {tally.seat: name_now(past, tally) for tally in summary.tallies}
        print()
        print_columns([(award.feat.label, names[award.seat], award.figure) for award in given])
    if summary.rounds:
        print()
        _print_sheet(summary)
    if summary.rulings:
        print()
        print(*(f"{us / 1e6:11.6f}  {said}" for us, said in summary.rulings), sep="\n")


def _print_sheet(summary: Summary) -> None:
    names = {tally.seat: tally.name for tally in summary.tallies}
    rows = [("round", *names.values(), "")]
    if any(tally.start for tally in summary.tallies):
        rows.append(("start", *(str(tally.start or "") for tally in summary.tallies), ""))
    for number, row in enumerate(summary.rounds, 1):
        notes = [
            f"{names[row.dealer]} dealt",
            *([f"{names[row.caller]} called"] if row.caller else []),
            *([f"and paid {row.penalty}"] if row.penalty else []),
            *(f"{names[seat]} missed it" for seat in row.missed),
        ]
        scores = (str(row.scores.get(seat, "")) for seat in names)
        rows.append((str(number), *scores, "void" if row.void else ", ".join(notes)))
    print_columns(rows)
