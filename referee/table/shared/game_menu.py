"""The menus that both games have, so that the same job has the same key in each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from referee.messages.keys import NO, YES
from referee.messages.views import Epilogue, Hint
from referee.rules.players import MOST_SEATS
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


def choose_button(
    stage: Stage,
    title: Wording,
    names: Mapping[int, str],
    done: Callable[[int], object],
    *text: Wording,
    mover: int | None = None,
) -> None:
    """Open a menu of the free buttons. For the player at `mover`, others' are offered too."""

    def choice(button: int) -> Choice:
        note = Text("swap with {name}", name=names[button]) if button in names else ""
        value = note or stage.capabilities.slap_key(button)
        return Choice(
            Text("Button {number}", number=button), partial(done, button), value, key=str(button)
        )

    barred = [mover] if mover else names
    choices = [choice(button) for button in range(1, MOST_SEATS + 1) if button not in barred]
    stage.open(Menu(stage, title, lambda: choices, *text))


def seat_before(button: int, seats: Mapping[int, int]) -> int:
    """The seat to the right of a button, given each button's seat. Buttons go clockwise."""
    return seats[max((other for other in seats if other < button), default=max(seats))]
