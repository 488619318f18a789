"""The menu that pauses a game of Rat Screw."""

from collections.abc import Callable, Mapping
from functools import partial

from referee.rules._players import MOST_SEATS
from referee.rules.ratscrew import _events as events
from referee.table._help import open_help
from referee.table._menu import Choice, Menu
from referee.table._names import choose_name
from referee.table._stage import Scene, Stage
from referee.table.ratscrew._fixes import Fixes
from referee.table.ratscrew._live import LiveRatScrew
from referee.table.ratscrew._options import beat_choice, teaching_choice
from referee.table.ratscrew._photo_finish import PhotoFinish
from referee.table.set_up._menu import sound_choice


def open_pause_menu(
    game: Scene,
    live: LiveRatScrew,
    fixes: Fixes,
    frames_us: Mapping[int, int],
    rematch: Callable[[], None],
) -> None:
    stage = game.stage

    def submenu(title: str, *choices: Choice) -> Choice:
        return Choice(title, lambda: stage.open(Menu(stage, title, lambda: choices)))

    def end_now() -> None:
        fixes.tell(events.End, True)
        if not live.position.leaders:
            fixes.count(live.position.still_in)

    def choices() -> list[Choice]:
        position = live.position
        photo = Choice("Photo finish", lambda: stage.open(PhotoFinish(stage, live, frames_us)))
        if position.winners:
            return [
                photo,
                Choice("Rematch", rematch),
                Choice("Overturn the last slap", partial(fixes.tell, events.Overturn)),
                Choice("Main menu", stage.home),
            ]
        for_source = [teaching_choice(stage)]
        if position.source.deals:
            for_source.append(beat_choice(stage))
        elif not position.source.follows_play:
            for_source = [Choice("A player is out of cards", partial(_out_of_cards, live, fixes))]
        unseen_end = position.last_pile and position.pile.partial  # it may have been claimed
        return [
            photo,
            Choice("Put something right", fixes.open),
            Choice("Help", partial(open_help, stage, position.rules)),
            submenu(
                "Players",
                Choice("Someone joins", partial(_join, stage, live, fixes)),
                fixes.player_choice("Someone leaves", events.Leave),
            ),
            submenu(
                "End the game",
                Choice("After this pile: most cards wins", partial(fixes.tell, events.End)),
                Choice("Now: most cards wins", end_now),
                fixes.player_choice("Say who has won", events.Winner),
                Choice("Leave it unfinished", stage.home),
            ),
            sound_choice(stage),
            *for_source,
            *([Choice("The last pile is finished", end_now)] if unseen_end else []),
        ]

    over = live.position.winners
    title, back = ("Game over", "back") if over else ("Paused", "play on")
    stage.open(Menu(stage, title, choices, back=back))


def _out_of_cards(live: LiveRatScrew, fixes: Fixes) -> None:
    def toggle(seat: int) -> None:
        fixes.tell(events.Count, seat, 0 if live.position.has_cards(seat) else None)

    fixes.choose_player("Who has run out, or has cards again?", live.position.still_in, toggle)


def _join(stage: Stage, live: LiveRatScrew, fixes: Fixes) -> None:
    position = live.position
    seated = {position[seat].button: seat for seat in position.order if not position[seat].gone}

    def at(button: int) -> None:
        # Buttons are numbered clockwise, so the latecomer follows the nearest lower one.
        after = seated[max((other for other in seated if other < button), default=max(seated))]
        taken = [position[seat].name for seat in seated.values()]
        choose_name(stage, "Who joins?", taken, lambda n: fixes.tell(events.Join, n, after, button))

    room = len(position.players) < MOST_SEATS
    free = [b for b in range(1, MOST_SEATS + 1) if room and b not in seated]
    choices = [
        Choice(f"Button {b}", partial(at, b), stage.capabilities.slap_key(b), key=str(b))
        for b in free
    ]
    text = () if choices else (f"A game has room for {MOST_SEATS} players.",)
    stage.open(Menu(stage, "At which button?", lambda: choices, *text))
