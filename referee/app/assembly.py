"""Puts a box together from a configuration, and runs it."""

import logging
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Final

from referee import __version__
from referee.app.alphabet import Alphabet
from referee.app.box import Box
from referee.app.calendar import Calendar
from referee.app.checker import Checker
from referee.app.devices import open_devices
from referee.app.listeners import Listener
from referee.app.log import Log
from referee.app.running import open_store, tape_files
from referee.app.way_out import WayOut
from referee.config import Config
from referee.controls.keyboard import button_keys
from referee.devices.service import LOGIN_STATUS
from referee.errors import RefereeError
from referee.messages.capabilities import Capabilities
from referee.messages.queries import Unfinished
from referee.messages.settings import Settings, Sitter
from referee.rules.events import Tick
from referee.rules.ratscrew.card_source import CardSource
from referee.runtime.safe_fields import Safe
from referee.runtime.source import clock_us
from referee.runtime.wall_clock import WallClock
from referee.screen.process.link import ScreenLink
from referee.stick.watcher import StickWatcher
from referee.store.store import Store
from referee.table.shared.names import know
from referee.table.shell.history.carrying_on import CarryOnOffer
from referee.table.shell.home import GAMES, open_home
from referee.table.table import Table
from referee.table.ui.stage import Stage

_LOG: Final = logging.getLogger(__name__)


class NoScreenError(RefereeError):
    """There is no screen, and nothing else to play with."""


@dataclass(frozen=True)
class Opening:
    """How the box starts. By default it is at its menu."""

    game: str | None = None  # go to this game's seating
    players: tuple[str, ...] = ()  # and start it with these
    source: CardSource | None = None
    seed: int | None = None
    tape: Path | None = None
    config_file: Path | None = None  # if one was named


def run_box(config: Config, folder: Path, opening: Opening, screen: ScreenLink) -> int:
    """Referee until the box is stopped, and return the exit status. Games are kept in `folder`."""
    button_keys(config.keyboard)  # a wrong name is refused here, with or without a keyboard
    clock = WallClock()
    with WayOut() as cleanup:
        saving = cleanup.enter_context(ExitStack())
        # Before the devices, so that a second box is told of the first, and not of busy pins.
        store = open_store(folder, configured_settings(config), clock, saving, people=True)
        _LOG.info("Version %s started", Safe(__version__))
        devices = open_devices(config, store.settings, folder, cleanup)
        if (source := opening.source) and source not in devices.capabilities.sources:
            how = "choose one in Set-up, or " if source is CardSource.CAMERA else ""
            raise RefereeError(
                f"--cards {source}: none is set up; {how}add [{source}] to the configuration"
            )
        if not devices.can_do_without_a_screen and (problem := screen.first_problem()):
            raise NoScreenError(problem)
        if devices.camera:
            screen.jpeg_at = devices.camera.jpeg_at
        calendar = cleanup.enter_context(closing(Calendar(clock, folder)))
        devices.sources += [screen, store, calendar]
        listeners: list[Listener] = [screen, store, calendar, Log()]
        listeners += tape_files(opening.tape, cleanup)
        answering = (  # each hears the table's requests, and is the source of its own answers
            cleanup.enter_context(
                closing(StickWatcher(folder, config.stick.folder, opening.config_file))
            ),
            cleanup.enter_context(closing(Checker(folder, opening.config_file))),
            cleanup.enter_context(closing(Alphabet())),
        )
        devices.sources += answering
        listeners += answering
        table = _set_the_table(devices.capabilities, store, opening)
        cleanup.push(saving.pop_all())  # the store closes before the devices, which could hang
        box = cleanup.enter_context(closing(Box(table, devices, listeners)))
        cleanup.stop_on_signals(box.stop)
        box.run()
    _LOG.info("The box stopped, as it was asked to")
    return LOGIN_STATUS if box.login_wanted else 0


def configured_settings(config: Config) -> Settings:
    """The settings as the configuration alone would have them."""
    ratscrew = config.ratscrew
    return Settings(
        config.players,
        ratscrew=ratscrew.rules,
        source=ratscrew.cards,
        beat_ms=ratscrew.beat_ms,
        ratatat=config.ratatat.rules,
        by_totals=config.ratatat.entry == "totals",
        language=config.language,
        volume=config.sound.volume or Settings().volume,
        muted=config.sound.volume == 0,
        camera=config.camera.source,
    )


def _set_the_table(capabilities: Capabilities, store: Store, opening: Opening) -> Table:
    stage = Stage(capabilities, store.settings, Random(opening.seed), clock_us())
    stage.saved, stage.last_play = 0, store.last_play
    open_home(stage)
    # This also tells every listener the settings that the box starts with.
    stage.remember(source=opening.source or stage.settings.source)
    begin = partial(_begin, stage, opening.game, opening.players) if opening.game else None
    if (cut_off := store.unfinished) and (not begin or _is_meant(cut_off, opening)):
        stage.open(CarryOnOffer(stage, cut_off, begin))
    elif begin:
        begin()
    return Table(stage)


def _is_meant(game: Unfinished, opening: Opening) -> bool:
    """Whether `referee play` may be the same command again, after a crash."""
    return (
        opening.game == game.listing.game
        and opening.players in ((), game.setup.players)
        and opening.source in (None, getattr(game.setup, "source", None))
        and not all(isinstance(event, Tick) for event in game.events)
    )


def _begin(stage: Stage, game: str, names: tuple[str, ...]) -> None:
    seating = GAMES[game](stage)
    stage.open(seating)
    if names:
        know(stage, *names)
        stage.remember(seating=tuple(Sitter(button, name) for button, name in enumerate(names, 1)))
        seating.start()
