"""Carrying on a game from its tape."""

from collections.abc import Callable
from functools import partial

from referee.rules._setup import RatScrewSetup
from referee.table._keys import NO, YES
from referee.table._memory import Sitter
from referee.table._menu import Choice, Menu
from referee.table._outputs import Left, Resumed
from referee.table._stage import Stage
from referee.table._views import Hint, View
from referee.table._wording import listed
from referee.table.ratatat._seating import RatATatSeating
from referee.table.ratscrew._seating import RatScrewSeating
from referee.table.records._lists import TITLES
from referee.table.records._replies import Unfinished


def carry_on(stage: Stage, game: Unfinished) -> None:
    """The game stands on its seating, as a new one does, so that a rematch can follow."""
    setup = game.setup
    stage.home()
    stage.remember(seating=_sitters(stage, game))
    stage.emit(Resumed(game))
    if isinstance(setup, RatScrewSetup):
        stage.open(ratscrew := RatScrewSeating(stage))
        ratscrew.carry_on(setup, game.events)
    else:
        stage.open(ratatat := RatATatSeating(stage))
        ratatat.carry_on(setup, game.events)


def _sitters(stage: Stage, game: Unfinished) -> tuple[Sitter, ...]:
    """For a rematch, and so by the names that they go by now."""
    setup = game.setup
    buttons = setup.buttons or range(1, len(setup.players) + 1)
    levels = dict(zip(buttons, getattr(setup, "computers", ()), strict=False))
    seated = {(sitter.button, sitter.name): sitter for sitter in stage.memory.seating}
    sitters = []
    for seat, (button, name) in enumerate(zip(buttons, setup.players, strict=True), 1):
        if not (level := levels.get(button)):
            name = game.players_now.get(seat, name) or f"Player {button}"
        sitters.append(seated.get((button, name), Sitter(button, name, computer=level)))
    return tuple(sitters)


class Offer(Menu):
    """The first screen after a game was cut off. It is made once; the game stays in the history."""

    def __init__(
        self, stage: Stage, game: Unfinished, instead: Callable[[], None] | None = None
    ) -> None:
        def decline() -> None:
            stage.emit(Left())
            stage.back()
            if instead:
                instead()

        choices = [
            Choice("Carry on", partial(carry_on, stage, game)),
            Choice("A new game" if instead else "Not now", decline),
        ]
        listing = game.listing
        what = f"{TITLES[listing.game]}: {listed(listing.players)}."
        later = "You can also carry it on later, from History."
        super().__init__(stage, "A game is not finished", lambda: choices, what, later)

    def view(self) -> View:
        return View(super().view().scene, (Hint(YES, "carry on"), Hint("1 2", "choose")))

    def key(self, key: str) -> None:
        super().key({YES: "1", NO: "2"}.get(key, key))
