"""`referee` and `referee play`: the box itself."""

import re
from argparse import Namespace
from contextlib import ExitStack, closing
from functools import partial
from random import Random

from referee._errors import RefereeError
from referee._front import Front
from referee.app import Box
from referee.cli._running import open_store, print_what_is_said, recorders, stop_on_signals, warn
from referee.cli._stored import data_folder
from referee.config import Config, load_config, player_name
from referee.devices._fittings import open_fittings
from referee.devices._source import clock_us
from referee.rules._events import Tick
from referee.rules._house import CardSource
from referee.table._home import GAMES, open_home
from referee.table._inputs import Status
from referee.table._memory import Memory, Sitter
from referee.table._names import is_among, know
from referee.table._stage import Stage
from referee.table._table import Table
from referee.table.records._carrying_on import Offer
from referee.table.records._replies import Unfinished


def run(arguments: Namespace) -> int:
    config = load_config(arguments.config)
    names = _names(arguments.players, arguments.game)
    if arguments.game == "ratatat" and arguments.cards:
        raise RefereeError("--cards: Rat-a-Tat Cat is played with its own deck; leave it out")
    with ExitStack() as cleanup:
        folder = data_folder(arguments)
        # First, so that a second box is told of the first, and not of busy pins.
        store = open_store(folder, _memory(config), cleanup, people=True)
        fittings = open_fittings(config, store.memory, folder / "clips", cleanup)
        source = CardSource(arguments.cards) if arguments.cards else None
        if source and source not in fittings.kit.sources:
            raise RefereeError(
                f"--cards {source}: none is set up; add [{source}] to the configuration"
            )
        front = cleanup.enter_context(
            closing(Front(config, fittings.camera.jpeg_at if fittings.camera else None))
        )
        if front.problem and not fittings.sources:
            return _without_screen_or_buttons(arguments, front.problem)

        fittings.sources.append(store)
        stage = Stage(fittings.kit, store.memory, Random(arguments.seed), clock_us())
        stage.saved = 0
        table = Table(stage)
        for device, problem in fittings.problems.items():
            table.add(Status(device, problem))
        open_home(stage)
        stage.remember(source=source or stage.memory.source)  # the devices learn the rest by it too
        begin = partial(_begin, stage, arguments.game, names) if arguments.game else None
        if (cut_off := store.unfinished) and (not begin or _is_meant(cut_off, arguments, names)):
            stage.open(Offer(stage, cut_off, begin))
        elif begin:
            begin()
        box = Box(table, fittings, [store.take, print_what_is_said, *recorders(arguments, cleanup)])
        stop_on_signals(box.stop, cleanup)
        box.run(front.run)
    return 0


def _without_screen_or_buttons(arguments: Namespace, problem: str) -> int:
    from referee.cli import _demo

    if arguments.game:
        raise RefereeError(f"{problem}; `referee demo` needs none")
    warn("there is no screen and there are no GPIO buttons, so here is the demo, as text")
    return _demo.run(Namespace(**vars(arguments) | {"data": None}, speed=None, json=False))


def _memory(config: Config) -> Memory:
    ratscrew = config.ratscrew
    return Memory(
        config.players,
        ratscrew=ratscrew.rules,
        source=ratscrew.cards,
        beat_ms=ratscrew.beat_ms,
        ratatat=config.ratatat.rules,
        by_totals=config.ratatat.entry == "totals",
        volume=config.sound.volume or Memory().volume,
        muted=config.sound.volume == 0,
    )


def _is_meant(game: Unfinished, arguments: Namespace, names: list[str]) -> bool:
    """Whether `referee play` may be the same command again, after a crash."""
    return (
        arguments.game == game.listing.game
        and names in ([], list(game.setup.players))
        and arguments.cards in (None, getattr(game.setup, "source", None))
        and not all(isinstance(event, Tick) for event in game.events)
    )


def _names(players: str | None, game: str) -> list[str]:
    if players is None:
        return []
    try:
        names = [player_name(name) for name in re.split("[,\uff0c\u3001\u060c]", players)]
    except RefereeError as error:
        raise RefereeError(f"--players: {error}") from None
    most = GAMES[game].most
    if not 2 <= len(names) <= most:
        raise RefereeError(f"--players: {len(names)} given; name 2 to {most}, with commas between")
    for at, name in enumerate(names):
        if is_among(name, names[:at]):
            raise RefereeError(f"--players: {name} is there twice; give each their own name")
    return names


def _begin(stage: Stage, game: str, names: list[str]) -> None:
    seating = GAMES[game](stage)
    stage.open(seating)
    if names:
        know(stage, *names)
        stage.remember(seating=tuple(Sitter(button, name) for button, name in enumerate(names, 1)))
        seating.start()
