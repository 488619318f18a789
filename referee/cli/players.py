"""`referee players`: list the players, or rename, merge, remove or bring back one."""

import json
import sqlite3
from argparse import Namespace
from shlex import quote

from referee.cli.columns import print_columns
from referee.cli.data_folder import data_folder
from referee.cli.stored import changing, stored
from referee.config import load_config, player_name
from referee.errors import RefereeError
from referee.messages.queries import (
    BringBack,
    ChangePlayer,
    MergePlayer,
    Person,
    RemovePlayer,
    RenamePlayer,
)
from referee.messages.settings import Settings
from referee.rules.players import is_among, read_name
from referee.store.data_folder import stored_settings
from referee.store.database.files import NAME
from referee.store.database.players import change_player, people
from referee.table.shell.history.players import standing
from referee.text.plain_english import counted


def run(arguments: Namespace) -> int:
    configured = Settings(load_config(arguments.config).players)

    def known(database: sqlite3.Connection) -> tuple[str, ...]:
        return stored_settings(database, configured)[0].players

    if change := _change(arguments):
        if not ((folder := data_folder(arguments)) / NAME).exists():
            raise RefereeError(f"no games are stored in {folder}; name their folder with --data")
        with changing(arguments) as database:
            before = people(database, known(database))
            change_player(database, change, known(database))
        print(_what_changed(change, before))
        return 0
    with stored(arguments) as database:
        everyone = sorted(people(database, known(database)), key=lambda person: person.is_gone)
    if arguments.json:
        print(json.dumps([person._asdict() for person in everyone]))
    elif everyone:
        rows = ((p.name, str(p.games), standing(p) if p.is_gone else "") for p in everyone)
        print_columns([("name", "games", ""), *rows])
    else:
        print(f"No players are stored in {data_folder(arguments)}")
    return 0


def _change(arguments: Namespace) -> ChangePlayer | None:
    if arguments.rename:
        return RenamePlayer(read_name(arguments.rename[0]), player_name(arguments.rename[1]))
    if arguments.merge:
        return MergePlayer(*map(read_name, arguments.merge))
    if arguments.remove is not None:
        return RemovePlayer(read_name(arguments.remove))
    if arguments.bring_back is not None:
        return BringBack(read_name(arguments.bring_back))
    return None


def _what_changed(change: ChangePlayer, before: tuple[Person, ...]) -> str:
    named = (person for person in before if is_among(person.name, [change.name]))
    name, count, *_ = next(p for p in named if p.is_gone == isinstance(change, BringBack))
    games, way_back = counted(count, "game"), f"`referee players --bring-back {quote(name)}`"
    match change:
        case RenamePlayer(_, new):
            return f"{name} is now called {new}, and has {games}."
        case MergePlayer(_, into):
            done = f"{name} is merged into {into}, who gains {games}"
            return f"{done}. Ratings are worked out again. {way_back} undoes it."
        case RemovePlayer():
            done = f"{name} has left the records, with {games}"
            return f"{done}. No other rating moves. {way_back} undoes it."
    return f"{name} is back, with {games}."
