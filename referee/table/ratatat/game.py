"""The scene in which Rat-a-Tat Cat is scored: what each key means, and what is on the screen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from referee.messages.inputs import Input
from referee.messages.keys import NO, YES
from referee.messages.outputs import LogLine, Signal
from referee.messages.views import (
    Banner,
    GuideView,
    HandsView,
    HandView,
    Hint,
    RatATatView,
    SheetView,
    View,
)
from referee.rules.events import Event, Redo, Undo
from referee.rules.ratatat.entries import Call, Hand
from referee.rules.ratatat.game import Step
from referee.rules.ratatat.setup import RatATatSetup
from referee.table.ratatat import picture, words
from referee.table.ratatat.keying import HandEntry
from referee.table.ratatat.live import LiveRatATat
from referee.table.ratatat.mending import SILENCE_US, Mending, SpareKeyWatch
from referee.table.ratatat.menus import Menus
from referee.table.ratatat.pages import whole_sheet
from referee.table.ratatat.spare_keys import KeyedDigit
from referee.table.shared.clock import minutes_and_seconds
from referee.table.shared.game_menu import game_over_hints
from referee.table.shared.story.course import ratatat_course
from referee.table.shared.story.story import Story
from referee.table.ui.confirm import Proposal, ask_to_undo
from referee.table.ui.menu import Choice
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text, Wording, joined

_CHEERING_US: Final = 10_000_000  # a press this soon after a round is a cheer, and not a call
_CHECKING_US: Final = 20_000_000  # a round's hands stay up while the cards are gathered
_KEYING_US: Final = 10_000_000  # a key this recent means that scoring has begun
_FORGOTTEN_US: Final = 60_000_000  # part of a first hand, left this long, was a knock on the keypad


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
        self.live = LiveRatATat(self, setup, past)
        self._game, self._rematch = self.live.game, rematch
        self._story = Story("ratatat", self.live, ratatat_course)
        self.live.on_summary = self._story.run
        self._menus = Menus(self, self.live, rematch)
        self._keying = self._next_hand()
        self._key_us = stage.now_us  # of the last key
        self._closed_us: int | None = None  # when keying last closed or mended a round
        self._watch = SpareKeyWatch(self.live, self._menus.key_again, self._start_a_hand)
        self._checked = 0  # the round whose hands show
        self._checking, self._forgetting = self.timers.add(), self.timers.add(self._forget_a_knock)
        self._seen = self._last_step

    @property
    def _last_step(self) -> Step | None:
        return self._game.steps[-1] if self._game.steps else None

    def _next_hand(self) -> HandEntry | None:
        """The entry for the next hand that is owed, or None once the game is over."""
        waiting = self._game.waiting
        return HandEntry(self.live, waiting[0]) if waiting else None

    # Keys

    def key(self, key: str) -> None:
        self._key_us = self.stage.now_us
        self._forgetting.start(_FORGOTTEN_US)
        keying, offer = self._keying, self._watch.offer
        if offer and not key.isdigit():
            self._answer(offer, key)
            return
        self._watch.key(key)
        if key == NO and (keying is None or keying.blank):
            self._ask_to_undo()
        elif key == YES and self._yes_is_menu():
            self._open_menu()
        elif keying is None:
            self._after_the_game(key)
        elif hand := keying.key(key):
            self._enter(hand, keying.strokes)

    def _yes_is_menu(self) -> bool:
        """Whether yes opens the menu. Between hands, a first press may only mean "nothing"."""
        keying = self._keying
        if keying is None:
            return True
        return keying.blank and (bool(keying.complaint) or not self._game.rounds[-1].hands)

    def _enter(self, hand: Hand, strokes: Sequence[KeyedDigit]) -> None:
        self.live.tell(hand)
        self._follow_the_record()
        self._watch.entered(hand, strokes)
        self.stage.answered()  # a hand of cards needs no yes, but people add one
        if self._game.steps[-1].closed:
            self._closed_us = self.stage.now_us

    def _answer(self, offer: Mending, key: str) -> None:
        if offer.key(key):
            self._watch.forget()
            self._follow_the_record()
            if key == YES and not self._game.rounds[-1].caller:
                self._closed_us = self.stage.now_us  # the round may have a new winner to cheer
            if key in (YES, NO):
                self.stage.answered(key)

    def _open_menu(self) -> None:
        def mend() -> None:
            self.stage.back()
            self._watch.bring_up()

        doubt = self._watch.doubt
        more = [Choice(f"Mend round {doubt.number}", mend)] if doubt else []
        self._menus.open(*more, awards=self._story.open_awards)

    def _just_closed(self, within_us: int) -> bool:
        return self._closed_us is not None and self.stage.now_us - self._closed_us < within_us

    def _after_the_game(self, key: str) -> None:
        if self._just_closed(SILENCE_US) and not self.stage.settings.by_totals:
            return  # the key was meant for a power card in the last hand
        if key == "A":
            self._rematch()
        elif key == "B":
            self.stage.open(whole_sheet(self.live))
        elif key == "C":
            self._menus.correct()
        elif key == "D":
            self.stage.back()

    def _ask_to_undo(self) -> None:
        def change(steps: Sequence[Step], kind: type[Undo | Redo]) -> Proposal | None:
            return Proposal(words.step(steps[-1]), partial(tell, kind)) if steps else None

        def tell(kind: type[Undo | Redo]) -> None:
            self.live.tell(kind(self.live.us))
            self._follow_the_record()

        ask_to_undo(self.stage, change(self._game.steps, Undo), change(self._game.undone, Redo))

    def _follow_the_record(self) -> None:
        """After any change, ask for the next hand, and show the round that the change touched."""
        self._keying = self._next_hand()
        step, rows = self._last_step, len(self._game.sheet.rows)
        if step is self._seen:
            return
        self._seen = step
        self._checking.stop()
        if step and step.at < rows:
            self._checked = step.at + 1
            self._checking.start(_CHECKING_US)

    # Calls

    def press(self, button: int, us: int) -> None:
        """Take a button's press as a call, or say why it is none."""
        seat, game = self.live.seats.get(button), self._game
        if game.over:
            return
        if self._just_closed(_CHEERING_US) and not game.rounds[-1].hands:
            self.stage.notify("That was a cheer: it is too soon after the round for a call")
        elif seat is None:
            self.stage.refuse(f"Nobody is playing at button {button}", button)
        elif why := self._why_no_call(seat):
            self.stage.refuse(why, button)
        elif seat != game.rounds[-1].caller:
            self.live.tell(Call(self.live.us, seat))
            self._follow_the_record()
            self._watch.put_aside()
            self.live.cue(Signal.FIRST, [seat])
            self.stage.emit(LogLine(f"{self.name_at(button)} calls"))

    def _why_no_call(self, seat: int) -> str | None:
        game, keying = self._game, self._keying
        entered, playing = game.rounds[-1], game.sheet.lineup.playing
        if seat not in playing:
            return f"{words.name(game, seat)} is out, and cannot call"
        if entered.caller and entered.caller in playing:
            caller = words.name(game, entered.caller)
            return None if entered.caller == seat else f"{caller} has already called"
        keying_now = keying and not keying.blank and self.stage.now_us - self._key_us < _KEYING_US
        if entered.hands or keying_now:
            return "Scoring has begun, so that is no call. The menu can name the caller"
        return None

    def hear(self, heard: Input) -> None:
        self._story.hear(heard)

    def _forget_a_knock(self) -> None:
        if self._keying and not self._game.rounds[-1].hands:
            self._start_a_hand()

    def _start_a_hand(self) -> None:
        self._keying = self._next_hand()

    @property
    def in_play(self) -> bool:
        return not self._game.over

    def name_at(self, button: int) -> str | None:
        seat = self.live.seats.get(button)
        return self._game.players[seat - 1].name if seat else None

    def covered(self) -> None:
        self.live.clock.pause(self.stage.now_us)
        self._watch.stop()

    def uncovered(self) -> None:
        self.live.clock.resume(self.stage.now_us)
        self._follow_the_record()

    # The screen

    def view(self) -> View:
        if offer := self._watch.offer:
            return View(self._scene(offer.banner(), offer.view()), offer.hints())
        view = self._usual_view()
        if doubt := self._watch.doubt:
            notice = f"Round {doubt.number} had a key too many. The menu can mend it"
            return replace(view, notices=(notice,))
        return view

    def _usual_view(self) -> View:
        game, keying = self._game, self._keying
        if keying is None:
            winner, told = picture.winner_view(game), self._story.epilogue(self.stage.summary)
            winner = replace(winner, reason=self._and_saving(winner.reason), epilogue=told)
            *keys, menu, undo = game_over_hints(Text("sheet"), told)
            if game.sheet.lineup.can_play_on:
                menu = Hint(YES, "one more round, menu")
            return View(winner, (*keys, menu, undo))
        menu = Hint(YES if self._yes_is_menu() else f"{YES} {YES}", "menu")
        if game.rounds[-1].hands or not keying.blank or keying.complaint:
            scene = self._scene(picture.banner(game), keying.view(), keying.seat)
            return View(scene, keying.hints(menu, *self._undo_hint()))
        task = picture.shown(game, self._checked) if self._checking.running else picture.guide(game)
        score = Hint("0-9", f"score, from {words.name(game, keying.seat)}")
        hints = score, keying.mode_hint(), menu, *self._undo_hint()
        banner = picture.banner(game)
        if (record := self._story.news) and not game.rounds[-1].caller:
            banner = replace(banner, detail=joined(" ", [record.headline, record.detail]))
        return View(self._scene(banner, task), hints)

    def _scene(
        self, banner: Banner, task: HandView | HandsView | GuideView, seat: int | None = None
    ) -> RatATatView:
        game = self._game
        number = picture.last_row(game)
        rows = picture.rows(game, number, (number, seat) if seat else None)
        aside = self._and_saving(self._aside())
        sheet = SheetView(picture.title(game), picture.columns(game), rows, game.rules.limit, aside)
        return RatATatView(sheet, picture.deal(game), banner, task)

    def _and_saving(self, text: Wording) -> Wording:
        return joined(" · ", [text, self.live.saving])

    def _aside(self) -> str:
        if (left_us := self.live.left_us) is not None:
            return minutes_and_seconds(left_us) if left_us > 0 else "last round"
        limit = self._game.rules.limit
        return f"out at {limit}" if limit else ""

    def _undo_hint(self) -> list[Hint]:
        step = self._last_step
        if step and isinstance(step.entry, Call):
            return [Hint(NO, "take the call back")]
        if self._game.undone:
            return [Hint(NO, "undo, redo" if step else "redo")]
        return [Hint(NO, "undo")] if step else []
