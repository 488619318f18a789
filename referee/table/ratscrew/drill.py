"""Practice for one player: their times by pattern, and their progress over the weeks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import median
from typing import Final

from referee.batches import batched
from referee.messages.dates import is_dated
from referee.messages.keys import NO, YES
from referee.messages.settings import DrillTime, Sitter
from referee.messages.views import LIST_ROWS, Hint, Item, ListView, MenuView, Row, Tone, View
from referee.rules.players import is_among
from referee.rules.ratscrew.patterns import PATTERNS, picture
from referee.table.ratscrew.spotting import Attempt, Spotting, patterns_to_spot
from referee.table.shared.times import in_ms
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text, When, Wording, listed

_GUEST: Final = "Guest"  # the name under which a guest's times are kept, in every language
_PILES: Final = 12
_MOST_KEPT: Final = 2000  # times, of all players: years of a drill a day
_PICTURES: Final = 9
_COLUMNS: Final = 4  # patterns that fit beside a week


def open_practice(stage: Stage) -> None:
    def drill(name: str) -> None:
        button = next((s.button for s in stage.settings.seating if is_among(name, [s.name])), 1)
        stage.open(Drill(stage, Sitter(button, name)))

    if names := stage.settings.players:
        choices = [Choice(name, partial(drill, name)) for name in names]
        choices.append(Choice(Text("Guest"), partial(drill, _GUEST)))
        stage.open(Menu(stage, Text("Who is practising?"), lambda: choices))
    else:
        drill(_GUEST)


def what_to_look_for(stage: Stage, title: Wording, text: Wording) -> MenuView:
    """Pictures of as many patterns as fit on a menu, and the names of the rest."""
    patterns = patterns_to_spot(stage)
    items = tuple(
        Item("", PATTERNS[name].name, cards=picture(name)) for name in patterns[:_PICTURES]
    )
    rest = [PATTERNS[name].name for name in patterns[_PICTURES:]]
    also = (Text("Also {patterns}.", patterns=listed(rest)),) if rest else ()
    return MenuView(title, items, (text, *also))


class Drill(Scene):
    """The scene before and after a drill: what to look for, the times, and the weeks."""

    def __init__(self, stage: Stage, sitter: Sitter) -> None:
        super().__init__(stage)
        self._sitter = sitter
        self._name = Text("Guest") if sitter.name == _GUEST else sitter.name
        self._title = Text("Practice for {name}", name=self._name)
        self._attempts: Sequence[Attempt] = ()
        self._earlier: Sequence[DrillTime] = ()
        self._by_week = False
        self._page = 0

    def view(self) -> View:
        pages = self._pages()
        at = self._page % len(pages)
        scene = pages[at]
        hints: list[Hint] = []
        if not self._by_week:
            hints += (
                Hint(YES, Text("again") if self._attempts else Text("start")),
                Hint("A", Text("progress")),
            )
        if len(pages) > 1:
            scene = replace(scene, page=f"{at + 1}/{len(pages)}")
            hints.append(Hint("B", Text("more")))
        return View(scene, (*hints, Hint(NO, Text("back"))))

    def _pages(self) -> Sequence[MenuView | ListView]:
        if self._by_week:
            return self._weeks()
        if self._attempts:
            return self._times()
        text = Text("Slap any button as soon as one of these shows, and not before.")
        return [what_to_look_for(self.stage, self._title, text)]

    def key(self, key: str) -> None:
        self._page = self._page + 1 if key == "B" else 0
        if self._by_week:
            self._by_week = key not in (YES, NO)
        elif key == "A":
            self._by_week = True
        elif key == YES:
            self.stage.open(Spotting(self.stage, [self._sitter], _PILES, self._finished))
        elif key == NO:
            self.stage.back()

    @property
    def _kept(self) -> list[DrillTime]:
        return [t for t in self.stage.settings.drills if is_among(t.player, [self._sitter.name])]

    def _finished(self, attempts: Sequence[Attempt]) -> None:
        self._attempts, self._earlier, stage = attempts, self._kept, self.stage
        times = (
            DrillTime(self._sitter.name, stage.today.week, pattern, round(median(times_ms)))
            for pattern in patterns_to_spot(stage)
            if (times_ms := self._times_ms(pattern))
        )
        stage.remember(drills=(*stage.settings.drills, *times)[-_MOST_KEPT:])

    def _times_ms(self, pattern: str) -> list[float]:
        return [a.us / 1000 for a in self._attempts if a.pattern == pattern and a.us is not None]

    def _times(self) -> list[ListView]:
        rows = []
        for pattern in patterns_to_spot(self.stage):
            times_ms = self._times_ms(pattern)
            before_ms = [time.ms for time in self._earlier if time.pattern == pattern]
            better = times_ms and before_ms and round(median(times_ms)) < min(before_ms)
            shown = sum(attempt.pattern == pattern for attempt in self._attempts)
            spotted = Text("{number} of {total}", number=len(times_ms), total=shown)
            cells = PATTERNS[pattern].name, spotted, _typical(times_ms)
            best = _typical(sorted(before_ms)[:1])
            rows.append(Row((*cells, best), tone=Tone.GOOD if better else Tone.PLAIN))
        columns = "", Text("spotted"), Text("typical"), Text("best before")
        too_soon = sum(attempt.too_soon for attempt in self._attempts)
        text = (Text("Slapped too soon: {number} of {total}.", number=too_soon, total=_PILES),)
        return [ListView(self._title, columns, page, text) for page in batched(rows, LIST_ROWS)]

    def _weeks(self) -> Sequence[MenuView | ListView]:
        title, kept = Text("Progress of {name}", name=self._name), self._kept
        if not kept:
            return [MenuView(title, text=(Text("Spot a pattern, and its time will be here."),))]
        # In the order in which they were played, because not all have a date.
        weeks = list(dict.fromkeys(time.week for time in kept))[-LIST_ROWS:]

        def row(patterns: Sequence[str], week: str) -> Row:
            own = [time for time in kept if time.week == week]
            each = (_typical([t.ms for t in own if t.pattern == name]) for name in patterns)
            label = When(week) if is_dated(week) else Text("no date")
            return Row((label, *each, _typical([time.ms for time in own])))

        def page(patterns: Sequence[str]) -> ListView:
            columns = Text("week of"), *(PATTERNS[name].name for name in patterns), Text("all")
            return ListView(title, columns, tuple(row(patterns, week) for week in weeks))

        return [page(patterns) for patterns in batched(patterns_to_spot(self.stage), _COLUMNS)]


def _typical(times_ms: Sequence[float]) -> Wording:
    return in_ms(round(median(times_ms))) if times_ms else "–"
