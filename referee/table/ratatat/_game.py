"""The scene in which Rat-a-Tat Cat is scored: what each key means, and what is on the screen."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from referee.messages._keys import NO, YES
from referee.messages._outputs import LogLine, Signal
from referee.messages._views import Hint, RatATatView, SheetView, View
from referee.rules._events import Event, Undo
from referee.rules.ratatat._entries import Call, Hand
from referee.rules.ratatat._setup import RatATatSetup
from referee.table._clock import minutes_and_seconds
from referee.table._stage import Scene, Stage
from referee.table.ratatat import _picture as picture
from referee.table.ratatat._keying import HandEntry
from referee.table.ratatat._live import LiveRatATat
from referee.table.ratatat._menus import Menus
from referee.table.ratatat._pages import whole_sheet


class RatATatGame(Scene):
    """The scene in which a game of Rat-a-Tat Cat is scored."""

    def __init__(
        self,
        stage: Stage,
        setup: RatATatSetup,
        rematch: Callable[[], None],
        past: Sequence[Event] | None = None,
    ) -> None:
        super().__init__(stage)
        self.live = LiveRatATat(stage, setup, past)
        self._game, self._rematch = self.live.game, rematch
        self._menus = Menus(self, self.live, rematch)
        self._keying = self._next_hand()

    def _next_hand(self) -> HandEntry | None:
        """The entry for the next hand that is owed, or None once the game is over."""
        waiting = self._game.waiting
        return HandEntry(self.live, waiting[0]) if waiting else None

    def _tell(self, event: Event) -> bool:
        taken = self.live.tell(event)
        self._keying = self._next_hand()
        return taken

    def key(self, key: str) -> None:
        keying = self._keying
        if key == NO and (keying is None or keying.blank):
            if self._game.steps:
                self._tell(Undo(self.live.us))
        elif key == YES and self._yes_is_menu():
            self._menus.open()
        elif keying is None:
            self._after_the_game(key)
        elif hand := keying.key(key):
            self._tell(hand)

    def _yes_is_menu(self) -> bool:
        """Whether yes opens the menu. Between hands, a first press may only mean "nothing"."""
        keying = self._keying
        if keying is None:
            return True
        return keying.blank and (bool(keying.complaint) or not self._game.rounds[-1].hands)

    def _after_the_game(self, key: str) -> None:
        # Digits do nothing here, so that a stray one after the last hand leaves the result up.
        if key == "A":
            self._rematch()
        elif key == "B":
            self.stage.open(whole_sheet(self.live))
        elif key == "C":
            self._menus.correct()
        elif key == "D":
            self.stage.back()

    def press(self, button: int, us: int) -> None:
        """Take a button's press as a call, unless the cards are already being shown."""
        seat = self.live.seat_at(button)
        showing = self._keying is None or not self._keying.blank or self._game.rounds[-1].hands
        if seat and not showing and self._tell(Call(self.live.us, seat)):
            self.live.cue(Signal.FIRST, [seat])
            self.stage.emit(LogLine(f"{self.name_at(button)} calls"))

    def run(self) -> None:
        self.live.run()

    @property
    def deadline_us(self) -> int | None:
        return self.live.deadline_us

    def name_at(self, button: int) -> str | None:
        seat = self.live.seat_at(button)
        return self._game.players[seat - 1].name if seat else None

    def covered(self) -> None:
        self.live.clock.pause(self.stage.now_us)

    def uncovered(self) -> None:
        self.live.clock.resume(self.stage.now_us)
        self._keying = self._next_hand()

    def view(self) -> View:
        game, keying = self._game, self._keying
        if keying is None:
            keys = map(Hint, "ABCD#", ("rematch", "sheet", "correct", "change players", "menu"))
            winner = picture.winner_view(game)
            winner = replace(winner, reason=self._and_saving(winner.reason))
            return View(winner, (*keys, *self._undo_hint()))
        number = len(game.rounds)
        rows = picture.rows(game, number, (number, keying.seat))
        limit, aside = game.setup.rules.limit, self._and_saving(self._aside())
        sheet = SheetView(picture.title(game), picture.columns(game), rows, limit, aside)
        scene = RatATatView(sheet, picture.deal(game), picture.banner(game), keying.view())
        menu = Hint(YES if self._yes_is_menu() else f"{YES} {YES}", "menu")
        return View(scene, keying.hints(menu, *self._undo_hint()))

    def _and_saving(self, text: str) -> str:
        return " · ".join(filter(None, (text, self.live.saving)))

    def _aside(self) -> str:
        if (left_us := self.live.left_us) is not None:
            return minutes_and_seconds(left_us) if left_us > 0 else "last round"
        limit = self._game.setup.rules.limit
        return f"out at {limit}" if limit else ""

    def _undo_hint(self) -> list[Hint]:
        match self._game.steps[-1:]:
            case []:
                return []
            case [step] if step.closed:
                return [Hint(NO, "reopen round")]
            case [step] if isinstance(step.entry, Hand) and step.entry.round is None:
                return [Hint(NO, "undo hand")]
        return [Hint(NO, "undo")]
