"""The fairness test: one switch on two inputs, so that any gap between them is the box's own."""

from dataclasses import replace
from statistics import median
from typing import Final

from referee.messages.inputs import SlapEdge
from referee.messages.keys import NO, YES
from referee.messages.outputs import Cue, LogLine, Signal
from referee.messages.views import Hint, ListView, Row, Tone, View
from referee.rules.ratscrew.house import RatScrewRules
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text

ENOUGH: Final = 30
_SAME_PRESS_US: Final = 20_000  # longer than any bounce, and shorter than a button's rest
_STEP_US: Final = 10
_SUSPECT_US: Final = 10 * RatScrewRules().dead_heat_us
_HOW: Final = Text(
    "Wire one switch to two buttons' inputs, then press it again and again. Both "
    "close at the same instant, so any gap is the box's own error."
)


def suggested_us(skews_us: list[int]) -> int:
    """A dead heat of twice the worst gap, since a short test misses the rarest delays."""
    return max(1, -(-2 * max(map(abs, skews_us)) // _STEP_US)) * _STEP_US


class FairnessTest(Scene):
    """The scene that measures the gap between two inputs that are wired to one switch."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._start_again()

    def _start_again(self) -> None:
        self._pair: tuple[int, int] | None = None  # the first two inputs to close together
        self._skews_us: list[int] = []  # how much later the higher-numbered one was
        self._alone: tuple[int, int] | None = None  # a button and its time, until its twin comes
        self._coarse: set[int] = set()
        self._unpaired = 0

    def edge(self, edge: SlapEdge, *, begins: bool) -> None:
        if begins and edge.resolution_us > self.stage.capabilities.wired_resolution_us:
            self._coarse.add(edge.button)
        elif begins:
            self._coarse.discard(edge.button)

    def press(self, button: int, us: int) -> None:
        if button in self._coarse:
            return
        alone, self._alone = self._alone, (button, us)
        if alone is None:
            return
        (low, low_us), (high, high_us) = sorted((alone, (button, us)))
        if low != high and abs(high_us - low_us) < _SAME_PRESS_US:
            self._pair = self._pair or (low, high)
            if self._pair == (low, high):
                self._alone = None
                self._skews_us.append(high_us - low_us)
                self.stage.emit(Cue(Signal.SEATED, self._pair))
                return
        self._unpaired += 1

    def key(self, key: str) -> None:
        if key == NO:
            self.stage.back()
        elif key == "D":
            self._start_again()
        elif key == YES and (dead_heat_us := self._suggestion_us):
            rules = replace(self.stage.settings.ratscrew, dead_heat_us=dead_heat_us)
            self.stage.remember(ratscrew=rules)
            self.stage.emit(LogLine(f"Fairness test: dead_heat_us = {dead_heat_us}"))

    def view(self) -> View:
        hints: tuple[Hint, ...] = (Hint("D", Text("start again")), Hint(NO, Text("back")))
        unpaired = (
            (Text("Presses on one input only: {presses}", presses=self._unpaired),)
            if self._unpaired
            else ()
        )
        if self._pair is None:
            return View(ListView(Text("Fairness test"), (), (), (_HOW, *unpaired)), hints[1:])
        (low, high), skews_us = self._pair, self._skews_us
        now_us = self.stage.settings.ratscrew.dead_heat_us
        rows = [
            Row((Text("Presses"), Text("{done} of {all}", done=len(skews_us), all=ENOUGH))),
            Row(
                (Text("Button {button} was first", button=low), str(sum(us > 0 for us in skews_us)))
            ),
            Row(
                (
                    Text("Button {button} was first", button=high),
                    str(sum(us < 0 for us in skews_us)),
                )
            ),
            Row((Text("Usual gap"), Text("{us:.0f} µs", us=median(map(abs, skews_us))))),
            Row((Text("Worst gap"), Text("{us} µs", us=max(map(abs, skews_us))))),
            Row((Text("Dead heat now"), Text("{us} µs", us=now_us))),
        ]
        advice = Text("Keep pressing.")
        if dead_heat_us := self._suggestion_us:
            rows.append(
                Row(
                    (Text("Suggested dead_heat_us"), Text("{us} µs", us=dead_heat_us)),
                    tone=Tone.GOOD,
                )
            )
            advice = Text("That is twice the worst gap.")
            if dead_heat_us > _SUSPECT_US:
                advice = Text("That is wide. Check that both inputs have the same filter.")
            if dead_heat_us != now_us:
                hints = (Hint(YES, Text("use it")), *hints)
        return View(ListView(Text("Fairness test"), (), tuple(rows), (advice, *unpaired)), hints)

    @property
    def _suggestion_us(self) -> int | None:
        return suggested_us(self._skews_us) if len(self._skews_us) >= ENOUGH else None
