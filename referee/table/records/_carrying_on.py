"""Carrying on a game from its tape."""

from collections.abc import Callable
from functools import partial

from referee._wording import listed
from referee.messages._keys import NO, YES
from referee.messages._outputs import GameLeft, GameResumed
from referee.messages._queries import Unfinished
from referee.messages._settings import Sitter
from referee.messages._views import Hint, View
from referee.rules.ratscrew._setup import RatScrewSetup
from referee.table._menu import Choice, Menu
from referee.table._stage import Stage
from referee.table.ratatat._seating import RatATatSeating
from referee.table.ratscrew._seating import RatScrewSeating
from referee.table.records._lists import TITLES


def carry_on(stage: Stage, game: Unfinished) -> None:
    """Open a stored game on top of its seating scene, so that a rematch can follow."""
    setup = game.setup
    stage.home()
    stage.remember(seating=_sitters(stage, game))
    stage.emit(GameResumed(game))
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
            name = game.players_now.get(seat, name) or f"Player {button}"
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
