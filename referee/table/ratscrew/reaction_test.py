"""The reaction test: everyone spots the same patterns, and handicaps are proposed."""

from collections.abc import Sequence
from statistics import median
from typing import Final

from referee.messages.keys import NO, YES
from referee.messages.views import Badge, Hint, ListView, MenuView, Row, View
from referee.rules.ratscrew.house import MOST_HANDICAP_MS
from referee.table.ratscrew.drill import Drill, what_to_look_for
from referee.table.ratscrew.spotting import Attempt, Spotting
from referee.table.shared.people import remember_handicap
from referee.table.shared.times import in_ms, margin
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Term, Text, Wording

_TITLE: Final = Text("Reaction test")
_PILES: Final = 6


def open_reaction_test(stage: Stage) -> None:
    """Open the test, or the drill if only one person is seated."""
    people = [sitter for sitter in stage.settings.seating if not sitter.computer]
    stage.open(Drill(stage, people[0]) if len(people) == 1 else ReactionTest(stage))


class ReactionTest(Scene):
    """The scene before and after the test: what to look for, and then the head starts."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._sitters = [sitter for sitter in stage.settings.seating if not sitter.computer]
        self._attempts: Sequence[Attempt] = ()

    def view(self) -> View:
        if self._attempts:
            keys = (
                Hint(YES, Text("use these")),
                Hint("A", Text("again")),
                Hint(NO, Text("leave as they were")),
            )
            return View(self._results(), keys)
        if not self._sitters:
            return View(
                MenuView(_TITLE, text=(Text("Take your seats first."),)), (Hint(NO, Text("back")),)
            )
        text = Text("Everyone slap as soon as one of these shows, and not before.")
        scene = what_to_look_for(self.stage, _TITLE, text)
        return View(scene, (Hint(YES, Text("start")), Hint(NO, Text("back"))))

    def key(self, key: str) -> None:
        if key == NO:
            self.stage.back()
        elif key == YES and self._attempts:
            self._adopt()
        elif key == ("A" if self._attempts else YES) and self._sitters:
            self.stage.open(Spotting(self.stage, self._sitters, _PILES, self._finished))

    def _finished(self, attempts: Sequence[Attempt]) -> None:
        self._attempts = attempts

    def _times_us(self, button: int) -> list[int]:
        return [each.us for each in self._attempts if each.button == button and each.us is not None]

    def _proposals_ms(self) -> dict[int, int]:
        """The head starts that bring everyone level with the quickest, to the nearest 10 ms."""
        typical_us = {
            sitter.button: median(times_us)
            for sitter in self._sitters
            if (times_us := self._times_us(sitter.button))
        }
        quickest_us = min(typical_us.values(), default=0)
        return {
            button: min(MOST_HANDICAP_MS, round((us - quickest_us) / 10_000) * 10)
            for button, us in typical_us.items()
        }

    def _results(self) -> ListView:
        rows, proposals_ms = [], self._proposals_ms()
        for sitter in self._sitters:
            button = sitter.button
            figures: tuple[Wording, Wording] = "–", Text("unchanged")
            if times_us := self._times_us(button):
                typical = margin(
                    round(median(times_us)), self.stage.capabilities.resolution_us(button)
                )
                ms = proposals_ms[button]
                figures = typical, in_ms(ms) if ms else Term("head start", "none")
            spotted = Text("{number} of {total}", number=len(times_us), total=_PILES)
            rows.append(Row((sitter.name, spotted, *figures), Badge(button, sitter.name)))
        text = (Text("A head start is taken off each slap, only to decide who was first."),)
        return ListView(
            _TITLE, ("", Text("spotted"), Text("typical"), Text("head start")), tuple(rows), text
        )

    def _adopt(self) -> None:
        proposals_ms = self._proposals_ms()
        for sitter in self._sitters:
            if sitter.button in proposals_ms:
                remember_handicap(self.stage, sitter.name, -proposals_ms[sitter.button])
        self.stage.back()
