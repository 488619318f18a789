"""Whatever anyone does, in either game, the box carries on and its tape agrees with the game.

`make soak` runs it long.
"""

import os
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from referee.messages.inputs import CardNamed, CardSeen, SlapEdge, TagRead
from referee.messages.keys import KEYPAD_ROWS
from referee.messages.problems import CAMERA_OUT, READER_OUT
from referee.messages.queries import Unfinished
from referee.rules.cards import DECK
from referee.rules.ratatat.game import RatATat
from referee.rules.ratatat.setup import RatATatRules
from referee.rules.ratscrew import events
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import PRESETS
from referee.rules.ratscrew.timeline import replayed
from referee.runtime.sdl import pygame
from referee.screen.scenes.painter import Painter
from referee.store.tape.lines import event_line, parse_tape, setup_line
from referee.store.tape.results import ratatat_results, ratscrew_results
from referee.table.ratatat.game import RatATatGame
from referee.table.ratscrew.game import RatScrewGame
from referee.table.shell.history.carrying_on import carry_on
from tests.rules.ratscrew.game import NAMES
from tests.table.evening import WIRED, Evening, seated

SOAK = int(os.environ.get("SOAK", "0"))  # how many evenings of each kind, with fresh randomness
BOX = replace(WIRED, reader=True, camera=True)
KEYS = "".join(KEYPAD_ROWS) + "###**1122"
CARDS = [card for card in DECK if card.rank in (5, 7, 11, 13)]  # few ranks make many patterns
BUTTONS = range(1, 7)
PAUSES_MS = (0, 40, 200, 700, 1_700, 4_000)
# After any of these the box takes the table's word for how many real cards there are.
RECOUNTS = (events.Count, events.SourceChanged, events.Missed, events.TakeBack, events.Penalty)

painter, surface = Painter(), pygame.Surface((400, 240))


def results(game):
    return (ratatat_results if isinstance(game, RatATat) else ratscrew_results)(game)


def live_game(evening):
    games = (s for s in evening.stage.scenes if isinstance(s, RatScrewGame | RatATatGame))
    return next((scene.live for scene in games), None)


def taped(live):
    """Its tape, written out and read back."""
    setup, played, _ = parse_tape([setup_line(live.setup), *map(event_line, live.events)], "tape")
    return setup, tuple(played)


class AnyEvening(RuleBasedStateMachine):
    def __init__(self, source):
        super().__init__()
        self.source = source  # None for Rat-a-Tat Cat

    @initialize(
        players=st.integers(2, 5),
        ratscrew=st.sampled_from(list(PRESETS.values())),
        ratatat=st.sampled_from([RatATatRules(), RatATatRules(limit=30), RatATatRules(minutes=1)]),
        by_totals=st.booleans(),
    )
    def sit_down(self, players, **chosen):
        self.evening = Evening(BOX, seating=seated(*NAMES[:players]), source=self.source, **chosen)
        self.start_a_game()

    def start_a_game(self):
        self.evening.stage.home()
        self.evening.wait(2_000)
        self.evening.choose("Rat Screw" if self.source else "Rat-a-Tat")
        self.evening.keys("#")

    @rule(keys=st.text(KEYS, min_size=1, max_size=8), gap_ms=st.sampled_from(PAUSES_MS[:4]))
    def key(self, keys, gap_ms):
        self.evening.keys(keys, gap_ms)

    @rule(choices=st.lists(st.integers(0, 8), min_size=1, max_size=4))
    def use_the_menu(self, choices):
        """This is how people join, leave, undo and correct."""
        self.evening.keys("#", gap_ms=700)
        for choice in choices:
            items = getattr(self.evening.scene, "items", ())
            self.evening.keys(items[choice % len(items)].key if items else f"{choice}#", 700)
            self.it_can_be_painted()

    @rule(buttons=st.lists(st.sampled_from(BUTTONS), min_size=1, max_size=3), close=st.booleans())
    def slap(self, buttons, close):
        self.evening.slap(*buttons, gap_ms=0.05 if close else 30)

    @rule(button=st.sampled_from(BUTTONS), closed=st.booleans())
    def lean_on_a_button(self, button, closed):
        self.evening.hear(SlapEdge(self.evening.us, button, closed))

    @rule(card=st.sampled_from(CARDS), sure=st.booleans(), named_later=st.booleans())
    def play_a_card(self, card, sure, named_later):
        us = self.evening.us
        self.evening.hear(
            TagRead(us, str(card) if sure else "BEEF"), CardSeen(us, card, sure, 9000)
        )
        if named_later:
            self.evening.hear(CardNamed(us, card))

    @rule(seed=st.integers(0, 999))
    def play_for_a_while(self, seed):
        chance = Random(seed)
        for _ in range(12):
            self.play_a_card(chance.choice(CARDS), chance.random() < 0.95, chance.random() < 0.5)
            self.evening.keys(chance.choice("57B"), chance.choice(PAUSES_MS))
            if chance.random() < 0.3:
                self.slap(chance.sample(BUTTONS, 2), chance.random() < 0.3)

    @rule(kind=st.sampled_from([READER_OUT, CAMERA_OUT]), problem=st.sampled_from(["gone", None]))
    def a_device_fails_or_returns(self, kind, problem):
        self.evening.status(kind, problem)

    @rule(ms=st.sampled_from((*PAUSES_MS, 35_000)))
    def wait(self, ms):
        self.evening.wait(ms)

    @rule()
    def check_the_tape(self):
        self.evening.wait(200)
        if live := live_game(self.evening):
            setup, played = taped(live)
            again = (
                replayed(setup, played).game if hasattr(setup, "source") else RatATat(setup, played)
            )
            assert results(again) == results(live.game)
        else:
            self.start_a_game()

    @rule()
    def pull_the_plug(self):
        self.check_the_tape()
        if live := live_game(self.evening):
            before, kept = results(live.game), self.evening.stage.settings
            self.evening = Evening(BOX)
            self.evening.stage.settings = kept
            carry_on(self.evening.stage, Unfinished.in_play(*taped(live)))
            assert results(live_game(self.evening).game) == before

    @invariant()
    def it_can_be_painted(self):
        painter.draw(surface, self.evening.view)
        painter.draw_ahead(0)

    @invariant()
    def no_card_is_made_or_lost(self):
        live = live_game(self.evening)
        if not (live and hasattr(live.setup, "source")):
            return
        setup, position = live.setup, live.position
        counts = [player.cards for player in position.players]
        if setup.source.deals:
            held = (card for player in position.players for card in player.stack)
            dealt = (card for stack in setup.stacks for card in stack)
            assert Counter([*held, *position.pile.cards()]) == Counter(dealt)
        elif setup.counts and None not in counts and position.pile.size is not None:
            held = sum(counts) + position.pile.size
            recounted = any(isinstance(event, RECOUNTS) for event in live.events)
            assert recounted or position.pile.partial or held == sum(setup.counts)

    def teardown(self):
        if hasattr(self, "evening"):
            self.evening.table.close()  # this sums each game up


@pytest.mark.parametrize("source", [*CardSource, None], ids=lambda source: source or "ratatat")
def test_any_evening(source):
    run_state_machine_as_test(
        lambda: AnyEvening(source),
        settings=settings(
            max_examples=SOAK or 4,
            stateful_step_count=120 if SOAK else 25,
            derandomize=not SOAK,
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
