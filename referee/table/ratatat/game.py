"""The scene in which Rat-a-Tat Cat is scored: what each key means, and what is on the screen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from referee.messages.inputs import Input
from referee.messages.keys import AGAIN, AGAIN_AMONG_DIGITS, NO, YES
from referee.messages.outputs import LogLine, Signal
from referee.messages.views import (
    Banner,
    GuideView,
    HandsView,
    Hint,
    RatATatView,
    SheetView,
    Tone,
    View,
)
from referee.rules.events import Event, Redo, Undo
from referee.rules.ratatat.entries import Call, CloseRound
from referee.rules.ratatat.game import Step
from referee.rules.ratatat.setup import RatATatSetup
from referee.table.ratatat import keying_view, picture, words
from referee.table.ratatat.help import PEEK_AND_POWERS
from referee.table.ratatat.keying import RoundKeying
from referee.table.ratatat.live import LiveRatATat
from referee.table.ratatat.menus import Menus
from referee.table.ratatat.pages import whole_sheet
from referee.table.shared.clock import minutes_and_seconds
from referee.table.shared.game_menu import game_over_hints
from referee.table.shared.story.course import ratatat_course
from referee.table.shared.story.story import Story
from referee.table.ui.confirm import Proposal, ask_to_undo
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text, Wording, joined

_THIS_ROUND: Final = "C"
_RULES: Final = "D"


class RatATatGame(Scene):
    """The scene in which a game of Rat-a-Tat Cat is scored.

    A round is played until its scoring begins, and is then open until `#` closes it. A button is a
    call in the first state, and marks its player's hand in the second.
    """

    def __init__(
        self,
        stage: Stage,
        setup: RatATatSetup,
        rematch: Callable[[], None],
        past: Sequence[Event] | None = None,
    ) -> None:
        super().__init__(stage)
        self.live = LiveRatATat(self, setup, past)
        self._game, self._rematch = self.live.game, rematch
        self._story = Story("ratatat", self.live, ratatat_course)
        self.live.on_summary = self._story.run
        self._menus = Menus(self, self.live, rematch, self._story.open_awards)
        self._keying = RoundKeying(self.live)
        self._shows_rules = not self._game.sheet.rows

    # Keys

    def key(self, key: str) -> None:
        keying = self._keying
        if key == NO:
            if self._game.over or not keying.erase():
                self._ask_to_undo()
        elif self._game.over:
            self._after_the_game(key)
        elif key == YES:
            self._yes()
        elif key == _THIS_ROUND:
            self._menus.this_round()
        elif key == _RULES and not keying.begun:
            self._shows_rules = not self._shows_rules
        else:
            keying.key(key)

    def _yes(self) -> None:
        if not self._keying.begun:
            self._menus.open()
        elif self._keying.ready:
            self._tell(CloseRound)
            self._shows_rules = False
            self.stage.answered()
        else:
            self._keying.end_hand()

    def _after_the_game(self, key: str) -> None:
        if key == YES:
            self._menus.open()
        elif key == "A":
            self._rematch()
        elif key == "B":
            self.stage.open(whole_sheet(self.live))
        elif key == "C":
            self._menus.correct()
        elif key == "D":
            self.stage.back()

    def _ask_to_undo(self) -> None:
        def change(steps: Sequence[Step], kind: type[Undo | Redo]) -> Proposal | None:
            return Proposal(words.step(steps[-1]), partial(self._tell, kind)) if steps else None

        ask_to_undo(self.stage, change(self._game.steps, Undo), change(self._game.undone, Redo))

    def _tell(self, kind: type[CloseRound | Undo | Redo]) -> None:
        self.live.tell(kind(self.live.us))
        self._keying.follow()

    # Buttons

    def press(self, button: int, us: int) -> None:
        game, seat = self._game, self.live.seats.get(button)
        if game.over:
            return
        if seat is None:
            self.stage.refuse(Text("Nobody is playing at button {number}", number=button), button)
        elif seat not in game.sheet.lineup.playing:
            self.stage.refuse(Text("{name} is out", name=words.name(game, seat)), button)
        elif self._keying.begun:
            self._mark(seat, button)
        else:
            self._call(seat, button)

    def _mark(self, seat: int, button: int) -> None:
        keying = self._keying
        if seat == keying.mark:
            return
        if keying.mark and keying.digits:  # or a drumming child would tear hands in two
            why = Text("Buttons wait while {name}'s hand is being keyed")
            self.stage.refuse(why.given(name=words.name(self._game, keying.mark)), button)
        else:
            keying.mark_hand(seat)

    def _call(self, seat: int, button: int) -> None:
        game, caller = self._game, self._game.rounds[-1].caller
        if self.live.tell(Call(self.live.us, seat)):
            self.live.cue(Signal.FIRST, [seat])
            self.stage.emit(LogLine(f"{words.name(game, seat)} calls"))
        elif caller and caller != seat:
            why = Text("{name} has already called", name=words.name(game, caller))
            self.stage.refuse(why, button)

    # The stage

    def hear(self, heard: Input) -> None:
        self._story.hear(heard)

    @property
    def in_play(self) -> bool:
        return not self._game.over

    @property
    def commentated(self) -> bool:
        """It is, until the hands are wrong or complete."""
        scoring = self._keying.begun and not self._game.over
        return not scoring or keying_view.banner(self._keying).tone is Tone.PLAIN

    @property
    def again_keys(self) -> str:
        return AGAIN if self._game.over else AGAIN_AMONG_DIGITS

    def name_at(self, button: int) -> str | None:
        seat = self.live.seats.get(button)
        return words.name(self._game, seat) if seat else None

    def covered(self) -> None:
        self.live.clock.pause(self.stage.now_us)

    def uncovered(self) -> None:
        self.live.clock.resume(self.stage.now_us)
        self._keying.follow()

    # The screen

    def view(self) -> View:
        if self._game.over:
            return self._winner_view()
        return self._scoring_view() if self._keying.begun else self._playing_view()

    def _playing_view(self) -> View:
        game, banner = self._game, picture.banner(self._game)
        if (record := self._story.news) and not game.rounds[-1].caller:
            banner = replace(banner, detail=joined(" ", [record.headline, record.detail]))
        other_picture = Hint(_RULES, Text("graph") if self._shows_rules else Text("rules"))
        hints = (
            Hint("0-9", Text("score, from {name}", name=words.name(game, game.waiting[0]))),
            *([] if self.stage.settings.reads_screens else [other_picture]),
            Hint(YES, Text("menu")),
            *self._undo_hint(),
        )
        guide = GuideView(PEEK_AND_POWERS) if self._shows_rules else None
        return View(self._scene(banner, guide), hints)

    def _scoring_view(self) -> View:
        keying = self._keying
        more = Hint(_THIS_ROUND, Text("swap, caller, menu"))
        hints = keying_view.hints(keying, Text("end the round"), self._undo_hint(), more)
        return View(self._scene(keying_view.banner(keying), keying_view.hands(keying)), hints)

    def _winner_view(self) -> View:
        winner, told = picture.winner_view(self._game), self._story.epilogue(self.stage.summary)
        winner = replace(winner, reason=self._and_saving(winner.reason), epilogue=told)
        *keys, menu, undo = game_over_hints(Text("sheet"), told)
        if self._game.sheet.lineup.can_play_on:
            menu = Hint(YES, Text("one more round, menu"))
        return View(winner, (*keys, menu, undo))

    def _scene(self, banner: Banner, task: HandsView | GuideView | None) -> RatATatView:
        game, mark = self._game, self._keying.mark
        number = picture.last_row(game)
        rows = picture.rows(game, number, (number, mark) if mark else None)
        aside = self._and_saving(self._aside())
        sheet = SheetView(picture.title(game), picture.columns(game), rows, game.rules.limit, aside)
        return RatATatView(sheet, picture.deal(game), banner, task)

    def _and_saving(self, text: Wording) -> Wording:
        return joined(" · ", [text, self.live.saving])

    def _aside(self) -> Wording:
        if (left_us := self.live.left_us) is not None:
            return minutes_and_seconds(left_us) if left_us > 0 else Text("last round")
        limit = self._game.rules.limit
        return Text("out at {limit}", limit=limit) if limit else ""

    def _undo_hint(self) -> list[Hint]:
        steps = self._game.steps
        if steps and isinstance(steps[-1].entry, Call):
            return [Hint(NO, Text("take the call back"))]
        if self._game.undone:
            return [Hint(NO, Text("undo, redo") if steps else Text("redo"))]
        return [Hint(NO, Text("undo"))] if steps else []
