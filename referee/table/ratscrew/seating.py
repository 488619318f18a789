"""Seating for Rat Screw, and the deal."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from referee.messages.problems import Device
from referee.messages.settings import Sitter
from referee.rules.events import Event
from referee.rules.ratscrew.setup import RatScrewSetup, deal
from referee.rules.ratscrew.skill import LEVELS
from referee.table.ratscrew.card_devices import device_of
from referee.table.ratscrew.game import RatScrewGame
from referee.table.ratscrew.house_rules import rules_sentence
from referee.table.ratscrew.options import SOURCES, open_options, source_of
from referee.table.shared.head_start import ask_head_start, handicap_note, head_start_words
from referee.table.shared.seating import Seating
from referee.table.shared.titles import RAT_SCREW
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.text.wording import Text, Wording, joined


class RatScrewSeating(Seating):
    """The seating scene for Rat Screw, which also makes each game's set-up."""

    game = "ratscrew"
    title = RAT_SCREW

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._games = 0

    def _start(self) -> None:
        self.deal()

    def deal(self) -> RatScrewGame:
        game = RatScrewGame(self.stage, self._setup(), rematch=self.start)
        self.stage.open(game)
        self._games += 1
        return game

    def carry_on(self, setup: RatScrewSetup, past: Sequence[Event]) -> None:
        if setup.source in self.stage.capabilities.sources:  # for a rematch
            self.stage.remember(source=setup.source)
        self.stage.open(RatScrewGame(self.stage, setup, self.start, past))
        self._games = setup.first

    @property
    def needs(self) -> Device | None:
        return device_of(source_of(self.stage))  # so that it is ready for the first card

    def open_options(self) -> None:
        open_options(self.stage)

    def summary(self) -> Wording:
        source, rules = SOURCES[source_of(self.stage)], rules_sentence(self.stage.settings.ratscrew)
        return joined(". ", (source, rules))

    def objection(self) -> Wording | None:
        computers = any(sitter.computer for sitter in self.sitters)
        if computers and not source_of(self.stage).deals:
            return Text("A computer can play only when the box deals: see the options")
        return super().objection()

    def note(self, sitter: Sitter) -> Wording:
        handicap_ms = self._handicap_ms(sitter)
        level = LEVELS[sitter.computer].name if sitter.computer else ""
        return joined(", ", (level, handicap_note(handicap_ms)))

    def seat_choices(self, sitter: Sitter) -> list[Choice]:
        stage = self.stage

        def sit(changed: Sitter) -> None:
            self.sit(changed)
            stage.back_to(self)

        now_ms = self._handicap_ms(sitter)
        head_start = partial(ask_head_start, stage, sitter.name, now_ms, lambda _: sit(sitter))
        computer = Sitter(sitter.button, f"Computer {sitter.button}")
        levels = [
            Choice(skill.title, partial(sit, replace(computer, computer=level)))
            for level, skill in LEVELS.items()
        ]
        return [
            Choice(
                Text("A computer"),
                lambda: stage.open(Menu(stage, Text("How good?"), lambda: levels)),
                key="B",
            ),
            Choice(Text("Head start"), head_start, head_start_words(now_ms), key="C"),
        ]

    def _handicap_ms(self, sitter: Sitter) -> int:
        return self.stage.settings.handicap_ms(sitter.name, sitter.button)

    def _setup(self) -> RatScrewSetup:
        stage, sitters, source = self.stage, self.sitters, source_of(self.stage)
        handicaps = tuple(map(self._handicap_ms, sitters))
        rules = stage.settings.ratscrew.for_source(source)
        rules = replace(rules, handicap_ms=handicaps if any(handicaps) else ())
        first = self._games % len(sitters) + 1  # the lead passes left with each rematch
        stacks = deal(rules, len(sitters), first, stage.chance)
        people = (sitter for sitter in sitters if not sitter.computer)
        computers = tuple(sitter.computer for sitter in sitters)
        match = self.matches.match
        return RatScrewSetup(
            players=tuple(sitter.name for sitter in sitters),
            source=source,
            stacks=stacks if source.deals else (),
            counts=tuple(map(len, stacks)) if source.sees_real_cards else (),
            first=first,
            rules=rules,
            asks_ok=not source.deals,
            resolution_us=max(
                (stage.capabilities.resolution_us(s.button) for s in people), default=1
            ),
            quiet_ms=stage.capabilities.quiet_ms,
            buttons=tuple(sitter.button for sitter in sitters),
            computers=computers if any(computers) else (),
            best_of=match.best_of,
            match_game=match.next_game,
        )
