"""Seating for Rat-a-Tat Cat, and agreeing how long to play."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from referee.messages._views import Badge
from referee.rules._events import Event
from referee.rules.ratatat._setup import MOST_PLAYERS, RatATatRules, RatATatSetup
from referee.table._entry import NumberEntry
from referee.table._menu import Choice, Menu
from referee.table._seating import Seating
from referee.table._stage import Stage
from referee.table.ratatat._game import RatATatGame
from referee.table.ratatat._words import TITLE, length


class RatATatSeating(Seating):
    """The seating scene for Rat-a-Tat Cat, with its options."""

    title = TITLE
    most = MOST_PLAYERS

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._deals_passed = 0  # the first deal passes left with each rematch

    @property
    def _dealer(self) -> int:
        return self._deals_passed % len(self.sitters) + 1

    def _start(self) -> None:
        stage, sitters = self.stage, self.sitters
        names, buttons = tuple(s.name for s in sitters), tuple(s.button for s in sitters)
        setup = RatATatSetup(names, self._dealer, stage.settings.ratatat, buttons)
        stage.open(RatATatGame(stage, setup, rematch=self.start))
        self._deals_passed += 1

    def carry_on(self, setup: RatATatSetup, past: Sequence[Event]) -> None:
        self.stage.open(RatATatGame(self.stage, setup, self.start, past))
        self._deals_passed = setup.dealer

    def summary(self) -> str:
        rules = self.stage.settings.ratatat
        penalty = f" A beaten caller pays {rules.caller_penalty}." if rules.caller_penalty else ""
        return f"{length(rules).capitalize()}. Hands are keyed as {self._entry()}.{penalty}"

    def _entry(self) -> str:
        return "totals" if self.stage.settings.by_totals else "four cards"

    def open_options(self) -> None:
        stage = self.stage

        def set_penalty(points: int) -> None:
            stage.remember(ratatat=replace(stage.settings.ratatat, caller_penalty=points))

        def choices() -> list[Choice]:
            settings = stage.settings
            penalty = "Points for a caller whom someone beats", range(100), set_penalty
            options = [
                Choice("Length", self._choose_length, length(settings.ratatat)),
                Choice(
                    "Key each hand as",
                    lambda: stage.remember(by_totals=not settings.by_totals),
                    self._entry(),
                ),
                self._number("Caller's penalty", *penalty, str(settings.ratatat.caller_penalty)),
            ]
            if self.sitters:
                dealer = self.sitters[self._dealer - 1].name
                options.append(Choice("First dealer", self._choose_dealer, dealer))
            return options

        stage.open(Menu(stage, f"{TITLE} options", choices))

    def _choose_length(self) -> None:
        stage = self.stage

        def agree(ending: str | None = None, value: int = 0) -> None:
            penalty = stage.settings.ratatat.caller_penalty
            rules = RatATatRules(**({ending: value} if ending else {}), caller_penalty=penalty)
            stage.remember(ratatat=rules)
            stage.back()

        choices = [
            Choice("One deal each", agree),
            self._number("Rounds", "How many rounds?", range(1, 100), partial(agree, "rounds")),
            self._number("Minutes", "How many minutes?", range(1, 1000), partial(agree, "minutes")),
            self._number(
                "A limit",
                "Out at what total? 100 is usual",
                range(1, 1000),
                partial(agree, "limit"),
            ),
        ]
        stage.open(Menu(stage, "How long a game?", lambda: choices))

    def _choose_dealer(self) -> None:
        def choose(place: int) -> None:
            self._deals_passed = place
            self.stage.back()

        choices = [
            Choice(sitter.name, partial(choose, place), badge=Badge(sitter.button, sitter.name))
            for place, sitter in enumerate(self.sitters)
        ]
        self.stage.open(Menu(self.stage, "Who deals first?", lambda: choices))

    def _number(
        self, label: str, prompt: str, allowed: range, done: Callable[[int], None], now: str = ""
    ) -> Choice:
        stage = self.stage
        return Choice(
            label, lambda: stage.open(NumberEntry(stage, label, prompt, allowed, done)), now
        )

    def objection(self) -> str | None:
        if any(sitter.computer for sitter in self.sitters):
            return "A computer cannot hold real cards: key its seat's number to free it"
        return super().objection()
