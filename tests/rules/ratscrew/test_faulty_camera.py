"""Seeded games at a true table, told to the box by a camera that makes every kind of mistake."""

from collections import Counter, deque
from dataclasses import replace
from random import Random
from typing import NamedTuple

import pytest

from referee.rules.cards import DECK, RANKS
from referee.rules.ratscrew import events
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.game import RatScrew
from referee.rules.ratscrew.rulings import RulingKind
from referee.rules.ratscrew.setup import RatScrewSetup

SETUP = RatScrewSetup(("Ann", "Bob", "Cy"), CardSource.CAMERA, counts=(12, 12, 12), asks_ok=True)
SEATS = 1, 2, 3
GAMES, TURNS = 9, 120
MS = 1000


class Faults(NamedTuple):
    """How often the camera makes each mistake."""

    missed: float = 0
    false_alarm: float = 0
    phantom: float = 0
    unsure: float = 0
    late: float = 0
    glimpsed: float = 0  # a penalty card is not read for sure, and is often misread
    unseen_pick_up: float = 0
    false_bare: float = 0
    warns: bool = True  # of each card that it misses


class Filmed:
    """One game: the true verdict on each slap, and the events that the box is told."""

    def __init__(self, seed, faults):
        self._rng, self._faults = Random(seed), faults
        ranks = self._rng.sample(RANKS, 9)
        deck = self._rng.sample([card for card in DECK if card.rank in ranks], 36)
        self._stacks = {seat: deque(deck[seat - 1 :: 3]) for seat in SEATS}
        self._truth, self._pile = RatScrew(replace(SETUP, source=CardSource.READER)), []
        self._us, self._spoilt = 0, False
        self.told, self.verdicts, self.after_a_miss = [], {}, set()
        for _ in range(TURNS):
            if self._truth.position.turn and not self._truth.position.leaders:
                self._turn()

    def _chance(self, share):
        return self._rng.random() < share

    def _turn(self):
        self._us += 1000 * MS
        self._lay(self._stacks[self._truth.position.turn].popleft())
        position = self._truth.position
        if self._chance(0.9 if position.showing.patterns else 0.12):
            self._slap(self._us + 400 * MS, good=bool(position.showing.patterns))
        position = self._truth.position
        if position.claim_us is not None:
            self._us = max(self._us, position.claim_us + self._rng.choice((-600, 600)) * MS)
            self._pick_up(position.claimant)
            self._truth.run_until(position.claim_us)

    def _lay(self, card):
        us, faults = self._us, self._faults
        self._pile.append(card)
        self._truth.feed(events.Landed(us, card))
        if self._chance(faults.missed):
            self._spoilt = True
            if faults.warns:
                self.told.append(events.MaybeMissed(us))
        elif self._chance(faults.unsure):
            self.told.append(events.Landed(us, self._rng.choice((None, *DECK[:13])), sure=False))
        elif self._chance(faults.late):  # it lay under a hand
            self.told.append(events.Landed(us - 100 * MS, card, within_us=900 * MS))
        else:
            self.told.append(events.Landed(us, card))
        if self._chance(faults.false_alarm):
            self.told.append(events.MaybeMissed(us + 100 * MS))
        if self._chance(faults.phantom):
            self.told.append(events.Landed(us + 200 * MS, self._rng.choice(DECK), sure=False))
        if self._chance(faults.false_bare):
            self.told.append(events.Bare(us + 300 * MS))

    def _slap(self, us, *, good):
        seats = [seat for seat in SEATS if good or self._stacks[seat]]
        if not seats:
            return
        slap = events.Slap(us, self._rng.choice(seats))
        self.told.append(slap)
        self.verdicts[us] = good
        if self._spoilt:
            self.after_a_miss.add(us)
        self._truth.feed(slap)
        self._truth.run_until(us + MS)
        self._us = us + 400 * MS
        if good:
            self._pick_up(slap.seat)
            return
        card = self._stacks[slap.seat].popleft()
        self._pile.insert(0, card)
        self._truth.feed(events.Penalty(us + MS, card))
        if self._chance(self._faults.glimpsed):
            guess = card if self._chance(0.7) else self._rng.choice(DECK)
            self.told.append(events.Paid(self._us, guess, sure=False))
        else:
            self.told.append(events.Paid(self._us, card))

    def _pick_up(self, seat):
        self._stacks[seat].extend(self._pile)
        self._pile, self._spoilt = [], False
        if not self._chance(self._faults.unseen_pick_up):
            self.told.append(events.Bare(self._us))


def refereed(faults, setup=SETUP, deaf_to=()):
    """What became of the slaps. Each question is answered truly, and nothing is corrected."""
    score = Counter()
    for seed in range(GAMES):
        filmed, box, asked = Filmed(seed, faults), RatScrew(setup), set()
        for event in filmed.told:
            if not isinstance(event, deaf_to):
                box.feed(event)
            if box.question:
                asked.add(event.us)
                box.feed((events.Good if filmed.verdicts[event.us] else events.Bad)(event.us))
        box.run_out()
        kinds = {RulingKind.SLAP_WON: True, RulingKind.SLAP_WRONG: False}
        ruled = {each.us: kinds[each.kind] for each in box.rulings if each.kind in kinds}
        score.update(slaps=len(filmed.verdicts), asked=len(asked))
        for us, good in filmed.verdicts.items():
            if ruled.get(us) is (not good):
                score["punished" if good else "rewarded"] += 1
                score["outlived its pile"] += us not in filmed.after_a_miss
            score["ignored"] += good and us not in ruled
    assert score["slaps"] > 150
    return score


# False ends are tried apart, because the box believes one that comes in a claim window.
OFTEN = Faults(0.04, 0.03, 0.03, 0.03, late=0.1, unseen_pick_up=0.05)


def test_a_faultless_camera_needs_no_question():
    score = refereed(Faults())
    assert score == Counter(slaps=score["slaps"])


@pytest.mark.parametrize(
    "faults",
    [Faults(missed=0.06), Faults(phantom=0.06), Faults(late=0.3), Faults(false_bare=0.03), OFTEN],
    ids=["misses", "phantoms", "late cards", "false ends", "all at once"],
)
def test_no_slap_is_misjudged_on_a_mistake_that_the_camera_admits(faults):
    score = refereed(faults)
    assert (score["punished"], score["rewarded"], score["ignored"]) == (0, 0, 0)
    assert score["asked"] < score["slaps"] / 2


def test_a_misread_penalty_card_punishes_nobody():
    assert refereed(OFTEN._replace(glimpsed=1))["punished"] == 0


def test_the_same_mistakes_do_harm_when_the_box_is_not_told_of_them():
    old = replace(SETUP, keeps_accounts=False)
    assert refereed(OFTEN, old, (events.MaybeMissed, events.Bare))["punished"] > 5


def test_a_miss_that_goes_unnoticed_does_not_outlive_its_pile():
    score = refereed(Faults(missed=0.04, warns=False))
    assert score["punished"] > 0
    assert score["outlived its pile"] == 0
