"""`referee` and `referee play`: the box itself."""

import re
from argparse import Namespace
from contextlib import closing

from referee.cli.data_folder import data_folder
from referee.config import load_config, player_name
from referee.errors import RefereeError
from referee.rules.players import is_among
from referee.rules.ratscrew.card_source import CardSource
from referee.runtime.fault_log import keeping_a_fault_log
from referee.runtime.loading import loading_for_good
from referee.screen.process.link import ScreenLink


def run(arguments: Namespace) -> int:
    with keeping_a_fault_log(data_folder(arguments)):
        return _play(arguments)


def _play(arguments: Namespace) -> int:
    config = load_config(arguments.config)
    names = tuple(_names(arguments.players, arguments.game))
    if arguments.game == "ratatat" and arguments.cards:
        raise RefereeError("--cards: Rat-a-Tat Cat is played with its own deck; leave it out")
    source = CardSource(arguments.cards) if arguments.cards else None
    with closing(ScreenLink(config)) as screen:
        # Imported here, so that the screen's process starts up meanwhile.
        with loading_for_good():
            from referee.app.assembly import NoScreenError, Opening, run_box

        opening = Opening(
            arguments.game, names, source, arguments.seed, arguments.tape, arguments.config
        )
        try:
            return run_box(config, data_folder(arguments), opening, screen)
        except NoScreenError as error:
            if arguments.game:
                raise RefereeError(f"{error}; `referee demo` needs none") from None
    return _demo_instead(arguments)


def _demo_instead(arguments: Namespace) -> int:
    from referee.app.running import warn
    from referee.cli import demo

    warn("there is no screen and there are no GPIO buttons, so here is the demo, as text")
    return demo.run(Namespace(**vars(arguments) | {"data": None}, speed=None, json=False))


def _names(players: str | None, game: str) -> list[str]:
    if players is None:
        return []
    from referee.table.shell.home import GAMES  # the whole table, which would delay the screen

    given = re.split("[,\uff0c\u3001\u060c]", players)
    for place, name in enumerate(given, 1):
        if not name.strip():
            raise RefereeError(f"--players: name {place} is empty; write it, or take out a comma")
    try:
        names = list(map(player_name, given))
    except RefereeError as error:
        raise RefereeError(f"--players: {error}") from None
    most = GAMES[game].most
    if not 2 <= len(names) <= most:
        raise RefereeError(f"--players: {len(names)} given; name 2 to {most}, with commas between")
    for at, name in enumerate(names):
        if is_among(name, names[:at]):
            raise RefereeError(f"--players: {name} is there twice; give each their own name")
    return names
