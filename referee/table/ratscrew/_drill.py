"""Practice for one player: their times by pattern, and their progress over the weeks."""

from collections.abc import Sequence
from functools import partial
from statistics import median
from typing import Final

from referee.messages._keys import NO, YES
from referee.messages._settings import DrillTime, Sitter
from referee.messages._views import Hint, Item, ListView, MenuView, Row, Tone, View
from referee.rules._players import is_among
from referee.rules.ratscrew._patterns import picture
from referee.table._menu import Choice, Menu
from referee.table._stage import Scene, Stage
from referee.table.ratscrew._spotting import Attempt, Spotting, patterns_to_spot

_PILES: Final = 12
_MOST_KEPT: Final = 2000  # times, of all players: years of a drill a day
_ROWS: Final = 8
_COLUMNS: Final = 4  # patterns that fit beside a week


def open_practice(stage: Stage) -> None:
    def drill(name: str) -> None:
        button = next((s.button for s in stage.settings.seating if is_among(name, [s.name])), 1)
        stage.open(Drill(stage, Sitter(button, name)))

    if names := stage.settings.players:
        choices = [Choice(name, partial(drill, name)) for name in (*names, "Guest")]
        stage.open(Menu(stage, "Who is practising?", lambda: choices))
    else:
        drill("Guest")


def pattern_items(stage: Stage) -> tuple[Item, ...]:
    """Pictures of what to look for, as many as fit on a menu."""
    return tuple(Item("", name, cards=picture(name)) for name in patterns_to_spot(stage)[:9])


class Drill(Scene):
    """The scene before and after a drill: what to look for, the times, and the weeks."""

    def __init__(self, stage: Stage, sitter: Sitter) -> None:
        super().__init__(stage)
        self._sitter = sitter
        self._attempts: Sequence[Attempt] = ()
        self._earlier: Sequence[DrillTime] = ()
        self._by_week = False

    def view(self) -> View:
        scene: MenuView | ListView
        if self._by_week:
            return View(self._weeks(), (Hint(NO, "back"),))
        if self._attempts:
            scene = self._times()
        else:
            text = ("Slap any button as soon as one of these shows, and not before.",)
            scene = MenuView(f"Practice for {self._sitter.name}", pattern_items(self.stage), text)
        start = Hint(YES, "again" if self._attempts else "start")
        return View(scene, (start, Hint("A", "progress"), Hint(NO, "back")))

    def key(self, key: str) -> None:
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
            DrillTime(self._sitter.name, stage.week, pattern, round(median(times_ms)))
            for pattern in patterns_to_spot(stage)
            if (times_ms := self._times_ms(pattern))
        )
        stage.remember(drills=(*stage.settings.drills, *times)[-_MOST_KEPT:])

    def _times_ms(self, pattern: str) -> list[float]:
        return [a.us / 1000 for a in self._attempts if a.pattern == pattern and a.us is not None]

    def _times(self) -> ListView:
        rows = []
        for pattern in patterns_to_spot(self.stage):
            times_ms = self._times_ms(pattern)
            before_ms = [time.ms for time in self._earlier if time.pattern == pattern]
            better = times_ms and before_ms and round(median(times_ms)) < min(before_ms)
            shown = sum(attempt.pattern == pattern for attempt in self._attempts)
            cells = pattern, f"{len(times_ms)} of {shown}", _typical(times_ms)
            best = _typical(sorted(before_ms)[:1])
            rows.append(Row((*cells, best), tone=Tone.GOOD if better else Tone.PLAIN))
        columns = "", "spotted", "typical", "best before"
        too_soon = sum(attempt.too_soon for attempt in self._attempts)
        text = (f"Slapped too soon: {too_soon} of {_PILES}.",)
        return ListView(f"Practice for {self._sitter.name}", columns, tuple(rows[:_ROWS]), text)

    def _weeks(self) -> MenuView | ListView:
        title, kept = f"Progress of {self._sitter.name}", self._kept
        if not kept:
            return MenuView(title, text=("Finish a drill, and its times will be here.",))
        # In the order in which they were played, because the box's date can be wrong.
        weeks = list(dict.fromkeys(time.week for time in kept))[-_ROWS:]
        patterns = patterns_to_spot(self.stage)[:_COLUMNS]

        def row(week: str) -> Row:
            own = [time for time in kept if time.week == week]
            each = (_typical([t.ms for t in own if t.pattern == name]) for name in patterns)
            return Row((week, *each, _typical([time.ms for time in own])))

        return ListView(title, ("week of", *patterns, "all"), tuple(map(row, weeks)))


def _typical(times_ms: Sequence[float]) -> str:
    return f"{median(times_ms):.0f} ms" if times_ms else "–"
