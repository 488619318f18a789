"""The box's first menu."""

from functools import partial
from typing import Final

from referee.messages.inputs import DateChanged, FromStore, Input
from referee.messages.outputs import GameLeft
from referee.messages.queries import Found, Reload, Saved
from referee.messages.settings import Settings
from referee.messages.stick import StickNews
from referee.messages.views import View
from referee.rules.ratatat.deck import PowerCard
from referee.table.ratatat.seating import RatATatSeating
from referee.table.ratscrew.drill import open_practice
from referee.table.ratscrew.seating import RatScrewSeating
from referee.table.shared.seating import Seating
from referee.table.shell.help_menu import EMBLEMS, open_help
from referee.table.shell.history.menu import open_history
from referee.table.shell.set_up.cameras import camera_lines, hear_about_cameras
from referee.table.shell.set_up.date import settle_the_evening
from referee.table.shell.set_up.language import language_choice
from referee.table.shell.set_up.menu import open_set_up, open_switch_off
from referee.table.shell.set_up.stick import hear_about_sticks, home_lines
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.text.wording import Text

GAMES: Final[dict[str, type[Seating]]] = {"ratscrew": RatScrewSeating, "ratatat": RatATatSeating}


def open_home(stage: Stage) -> None:
    def seat(game: type[Seating]) -> None:
        settle_the_evening(stage, lambda: stage.open(game(stage)))

    def choices() -> list[Choice]:
        return [
            *(
                Choice(game.title, partial(seat, game), cards=EMBLEMS[game.game])
                for game in GAMES.values()
            ),
            Choice(Text("Help"), lambda: open_help(stage), cards=(PowerCard.PEEK,)),
            Choice(Text("Set-up"), lambda: open_set_up(stage)),
            Choice(Text("History"), lambda: open_history(stage)),
            Choice(Text("Practice"), lambda: open_practice(stage)),
            Choice(Text("Switch off"), lambda: open_switch_off(stage)),
            language_choice(stage),
        ]

    stage.open(_Home(stage, "referee", choices))


class _Home(Menu):
    """The home menu. It lies under every other scene, and so knows when a game is left."""

    _to_save = 0  # the stage's `to_save` when this menu was last on top

    def view(self) -> View:
        self._text = *camera_lines(self.stage), *home_lines(self.stage.sticks)
        return super().view()

    def hear(self, heard: Input) -> None:
        stage = self.stage
        hear_about_cameras(stage, heard)
        match heard:
            case StickNews():
                hear_about_sticks(stage, heard)
            case FromStore(_, Saved(count)):
                stage.saved = count
            case FromStore(_, Found(Reload(), Settings() as reloaded)):
                stage.settings = reloaded
                stage.remember()
            case DateChanged(_, today):
                stage.today = today

    def uncovered(self) -> None:
        if self._to_save != self.stage.to_save:
            self._to_save = self.stage.to_save
            self.stage.emit(GameLeft())
