"""The menus that both games have, so that the same job has the same key in each."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from referee.messages.keys import NO, YES
from referee.messages.views import Epilogue, Hint
from referee.table.shared.help import Chapters, HelpBook
from referee.table.shared.sound_menu import sound_choice
from referee.table.shared.story.pages import open_records
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.text.wording import Text, Wording

_Act = Callable[[], object]


def open_game_menu(
    stage: Stage,
    *,
    over: bool,
    put_right: _Act,
    players: _Act,
    house_rules: _Act,
    look_back: Choice,
    how_to_play: Chapters,
    end: _Act,
    rematch: _Act,
    awards: _Act,
    more: Sequence[Choice] | Callable[[], Sequence[Choice]] = (),
) -> None:
    """Open a game's menu. `more` has up to two choices that only this game has."""

    the_evening = Choice(Text("The evening"), partial(open_records, stage, evening=True))

    def choices() -> list[Choice]:
        places = [
            Choice(Text("Put something right"), put_right),
            Choice(Text("Awards"), awards) if over else Choice(Text("Players"), players),
            the_evening if over else Choice(Text("House rules"), house_rules),
            look_back,
            Choice(Text("Help"), lambda: stage.open(HelpBook(stage, how_to_play))),
            sound_choice(stage),
            Choice(Text("Main menu"), stage.home) if over else Choice(Text("End the game"), end),
            *(more() if callable(more) else more),
        ]
        keyed = [replace(c, key=str(place)) for place, c in enumerate(places, 1)]
        return [*keyed, Choice(Text("Rematch"), rematch, key="A")] if over else keyed

    title, back = (Text("Game over"), Text("back")) if over else (Text("Paused"), Text("play on"))
    stage.open(Menu(stage, title, choices, back=back))


def game_over_hints(look_back: Wording, epilogue: Epilogue) -> tuple[Hint, ...]:
    """The keys once a game is over. None is a digit, so a stray one leaves the result up."""
    again = Text("next game") if epilogue.match and not epilogue.match.decided else Text("rematch")
    jobs = (
        again,
        look_back,
        Text("put right"),
        Text("change players"),
        Text("awards, menu"),
        Text("undo"),
    )
    return tuple(map(Hint, (*"ABCD", YES, NO), jobs))
