"""Carrying on a game from its tape."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Final

from referee.messages.inputs import Status
from referee.messages.keys import NO, YES
from referee.messages.outputs import GameLeft, GameResumed, LogLine
from referee.messages.problems import Device, Lifetime, ProblemKind
from referee.messages.queries import Unfinished
from referee.messages.settings import Sitter
from referee.messages.views import Hint, View
from referee.rules.players import guest_name
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.table.ratatat.seating import RatATatSeating
from referee.table.ratscrew.seating import RatScrewSeating
from referee.table.shared.titles import TITLES
from referee.table.table import Table
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.text.language import english
from referee.text.wording import Plural, Text, listed

_CUT_BACK: Final = ProblemKind(Device.PROGRAM, "cut back", Lifetime.ONE_MINUTE)
_TRIED_FOR_US: Final = 60_000_000


def carry_on(stage: Stage, game: Unfinished) -> None:
    """Open a stored game, from its last good event if a bug stops it from going further."""
    stage.home()
    if failure := _failure(stage, game):
        stage.emit(LogLine(f"The game failed when it was carried on: {failure!r}"))
        if (good := _up_to_its_last_good_event(stage, game)) is None:
            stage.emit(GameLeft())
            _say(stage, Text("That game cannot be carried on. It stays in the history"))
            return
        game = good
    if game.left_out:
        notice = Plural(
            "The game goes on without its last event, which could not be played",
            "The game goes on without its last {count} events, which could not be played",
            game.left_out,
        )
        _say(stage, notice)
    _open(stage, game)


def _up_to_its_last_good_event(stage: Stage, game: Unfinished) -> Unfinished | None:
    def first(count: int) -> Unfinished:
        left_out = game.left_out + len(game.events) - count
        return game._replace(events=game.events[:count], left_out=left_out)

    def fails(count: int) -> bool:
        return _failure(stage, first(count)) is not None

    # Each try replays the game, and the fault is usually near its end, so go back in growing steps.
    bad, step = len(game.events), 1
    while fails(good := max(0, bad - step)):
        if not good:
            return None
        bad, step = good, 2 * step
    return first(good + bisect_left(range(good + 1, bad), True, key=fails))


def _failure(stage: Stage, game: Unfinished) -> Exception | None:
    """What goes wrong if the game is shown, run and summed up, on a stage that nobody sees."""
    trial = Stage(stage.capabilities, stage.settings, Random(0), stage.now_us)
    trial.open(Menu(trial, ""))
    table = Table(trial)
    try:
        _open(trial, game)
        for us in stage.now_us, stage.now_us + _TRIED_FOR_US:
            table.run_until(us)
            table.view()
        table.close()
    except Exception as error:  # noqa: BLE001 - whatever the bug, it must not strike twice
        return error
    return None


def _say(stage: Stage, notice: Text) -> None:
    stage.problems.report(Status(_CUT_BACK, notice), stage.now_us)
    stage.emit(LogLine(english(notice)))


def _open(stage: Stage, game: Unfinished) -> None:
    """Open the game on top of its seating scene, so that a rematch can follow."""
    setup = game.setup
    stage.remember(seating=_sitters(stage, game))
    stage.emit(GameResumed(game))
    if game.match:
        stage.matches[game.listing.game] = game.match
    if isinstance(setup, RatScrewSetup):
        stage.open(ratscrew := RatScrewSeating(stage))
        ratscrew.carry_on(setup, game.events)
    else:
        stage.open(ratatat := RatATatSeating(stage))
        ratatat.carry_on(setup, game.events)


def _sitters(stage: Stage, game: Unfinished) -> tuple[Sitter, ...]:
    """The game's players, seated for a rematch under the names that they have now."""
    setup = game.setup
    buttons = setup.buttons or range(1, len(setup.players) + 1)
    levels = dict(zip(buttons, getattr(setup, "computers", ()), strict=False))
    seated = {(sitter.button, sitter.name): sitter for sitter in stage.settings.seating}
    sitters = []
    for seat, (button, name) in enumerate(zip(buttons, setup.players, strict=True), 1):
        if not (level := levels.get(button)):
            name = game.players_now.get(seat, name) or guest_name(button)
        sitters.append(seated.get((button, name), Sitter(button, name, computer=level)))
    return tuple(sitters)


class CarryOnOffer(Menu):
    """The offer to carry on a game that was cut off.

    It is made once, on the first screen. The game stays in the history either way.
    """

    def __init__(
        self, stage: Stage, game: Unfinished, instead: Callable[[], None] | None = None
    ) -> None:
        def decline() -> None:
            stage.emit(GameLeft())
            stage.back()
            if instead:
                instead()

        choices = [
            Choice(Text("Carry on"), partial(carry_on, stage, game)),
            Choice(Text("A new game") if instead else Text("Not now"), decline),
        ]
        listing = game.listing
        what = Text("{game}: {names}.", game=TITLES[listing.game], names=listed(listing.players))
        later = Text("You can also carry it on later, from History.")
        super().__init__(stage, Text("A game is not finished"), lambda: choices, what, later)

    def view(self) -> View:
        return View(
            super().view().scene, (Hint(YES, Text("carry on")), Hint("1 2", Text("choose")))
        )

    def key(self, key: str) -> None:
        super().key({YES: "1", NO: "2"}.get(key, key))
