"""Seating for Rat-a-Tat Cat, and agreeing how long to play."""

from collections.abc import Sequence
from functools import partial

from referee.messages.views import Badge
from referee.rules.events import Event
from referee.rules.ratatat.setup import MOST_PLAYERS, RatATatSetup
from referee.table.ratatat.game import RatATatGame
from referee.table.ratatat.house_rules import rule_choices
from referee.table.ratatat.words import length_sentence
from referee.table.shared.seating import Seating
from referee.table.shared.titles import RAT_A_TAT
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.text.wording import Text, Wording, joined


class RatATatSeating(Seating):
    """The seating scene for Rat-a-Tat Cat, with its options."""

    game = "ratatat"
    title = RAT_A_TAT
    most = MOST_PLAYERS
    has_races = False

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._deals_passed = 0  # the first deal passes left with each rematch

    @property
    def _dealer(self) -> int:
        return self._deals_passed % len(self.sitters) + 1

    def _start(self) -> None:
        stage, sitters = self.stage, self.sitters
        names, buttons = tuple(s.name for s in sitters), tuple(s.button for s in sitters)
        rules, match = stage.settings.ratatat, self.matches.match
        setup = RatATatSetup(names, self._dealer, rules, buttons, match.best_of, match.next_game)
        stage.open(RatATatGame(stage, setup, rematch=self.start))
        self._deals_passed += 1

    def carry_on(self, setup: RatATatSetup, past: Sequence[Event]) -> None:
        self.stage.open(RatATatGame(self.stage, setup, self.start, past))
        self._deals_passed = setup.dealer

    def summary(self) -> Wording:
        settings = self.stage.settings
        sentences = [length_sentence(settings.ratatat)]
        if settings.by_totals:
            sentences.append(Text("Hands are keyed as totals."))
        else:
            sentences.append(Text("Hands are keyed as four cards."))
        if penalty := settings.ratatat.caller_penalty:
            sentences.append(Text("A beaten caller pays {points}.", points=penalty))
        return joined(" ", sentences)

    def open_options(self) -> None:
        stage = self.stage

        def choices() -> list[Choice]:
            rules = stage.settings.ratatat
            options = rule_choices(stage, rules, lambda agreed: stage.remember(ratatat=agreed))
            if self.sitters:
                dealer = self.sitters[self._dealer - 1].name
                options.append(Choice(Text("First dealer"), self._choose_dealer, dealer))
            return options

        stage.open(Menu(stage, Text("{game} options", game=RAT_A_TAT), choices))

    def _choose_dealer(self) -> None:
        def choose(place: int) -> None:
            self._deals_passed = place
            self.stage.back()

        choices = [
            Choice(s.name, partial(choose, place), badge=Badge(s.button, s.name), key=str(s.button))
            for place, s in enumerate(self.sitters)
        ]
        self.stage.open(Menu(self.stage, Text("Who deals first?"), lambda: choices))

    def objection(self) -> Wording | None:
        if any(sitter.computer for sitter in self.sitters):
            return Text("A computer cannot hold real cards: key its seat's number to free it")
        return super().objection()
