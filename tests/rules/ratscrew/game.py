"""A game of Rat Screw that tests can play in the players' own words."""

from dataclasses import replace

from referee.declarations import (
    former_values,
)
from referee.fields import Fields
from referee.rules.cards import parse_card
from referee.rules.ratscrew import events
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.house import rules_from, taped_rules_from
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.rules.ratscrew.timeline import Timeline

ANN, BOB, CY = 1, 2, 3
NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def cards(names):
    return tuple(map(parse_card, names.split()))


def dealt(*stacks, first=1, **rules):
    """The box deals these stacks, top card first."""
    house = rules_from(Fields(rules))
    stacks = tuple(map(cards, stacks))
    return Game(RatScrewSetup(NAMES[: len(stacks)], stacks=stacks, first=first, rules=house))


def real(*counts, source="reader", asks_ok=False, as_released=False, **rules):
    """Real cards. In `ask` the counts only say how many are playing."""
    known = () if source == "ask" else counts
    house = taped_rules_from(rules) if as_released else rules_from(Fields(rules))
    setup = RatScrewSetup(NAMES[: len(counts)], CardSource(source), (), known, 1, house, asks_ok)
    return Game(replace(setup, **former_values(RatScrewSetup)) if as_released else setup)


class Game:
    def __init__(self, setup):
        self.timeline = Timeline(setup)
        self.us = 0

    def __getattr__(self, name):
        return getattr(self.timeline.game, name)

    def wait(self, ms):
        self.us += round(ms * 1000)
        self.timeline.run_until(self.us)
        return self

    def tell(self, kind, *fields, after_ms=500, **named):
        self.wait(after_ms)
        self.timeline.add(kind(self.us, *fields, **named))
        return self.wait(0)

    def flip(self, times=1, after_ms=1100):
        for _ in range(times):
            self.tell(events.Flip, after_ms=after_ms)
        return self

    def play(self, names, after_ms=1100):
        for card in cards(names):
            self.tell(events.Landed, card, after_ms=after_ms)
        return self

    def key(self, names):
        for card in cards(names):
            self.tell(events.Keyed, card)
        return self

    def press(self, seat, after_ms=0.0, **edge):
        """Time moves to the press, but the box has not yet heard all of it."""
        self.us += round(after_ms * 1000)
        self.timeline.add(events.Down(self.us, seat, **edge))
        self.timeline.add(events.Up(self.us + 20_000, seat))
        return self

    def slap(self, seat, after_ms=300.0, **edge):
        return self.press(seat, after_ms, **edge).wait(25)

    @property
    def ruled(self):
        return [(ruling.kind.value, ruling.seat) for ruling in self.rulings]

    @property
    def last(self):
        return self.rulings[-1]

    @property
    def counts(self):
        return [player.cards for player in self.position.players]

    @property
    def pile(self):
        return " ".join(str(card or "?") for card in self.position.pile.cards())

    @property
    def turn(self):
        return self.position.turn

    def stack(self, seat):
        return " ".join(map(str, self.position[seat].stack))
