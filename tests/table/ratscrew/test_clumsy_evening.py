"""Whole games with a real deck, played as a family plays them.

The real table is the truth. All that the box shows, says and stores must be true of it.
"""

import re
from collections import Counter
from math import inf
from random import Random

import pytest

from referee.messages.views import RatScrewView
from referee.rules.ratscrew.house import RatScrewRules
from tests.rules.ratscrew.game import NAMES
from tests.table.ratscrew.games import game_of, order, replay_agrees, spoken, started
from tests.table.ratscrew.real_table import KEYS, RealTable

SEATS = range(1, 5)
WRONG_SLAPS = 0.05  # of the cards that make no pattern
# All that the box may say of a game whose cards it cannot see, until the table names the winner.
KNOWN_IN_ASK = re.compile(
    r"Deal, and play\.|\w+ first\b.*|\w+: wrong slap, pays 1 card|Won by .* milliseconds?[.!]"
)


class Family:
    """Players who press early, late and again, drum, poke, argue, and double their keys."""

    def __init__(self, source, seed):
        self.caller = source == "caller"
        self.evening = started(source, len(SEATS), ratscrew=RatScrewRules(penalty_face_up=False))
        self.chance, self.real = Random(seed), RealTable(len(SEATS), Random(seed))
        self.races, self.wrong, self.firsts = Counter(), Counter(), []
        self.closest_ms = {}  # each player's narrowest win
        self.keys = 0  # those that the box needed

    def play(self):
        evening, real = self.evening, self.real
        for _ in range(0 if self.caller else 3):  # during the deal
            self.poke()
        while not real.winners:
            may_err = min(real.counts) > 2
            if real.pile and may_err and not self.caller and self.chance.random() < WRONG_SLAPS:
                self.slap_as_the_card_is_turned()
                continue
            card, slapper = real.play()
            if slapper:
                self.good_slap(slapper, KEYS[card.rank])
            elif real.pile and may_err and self.chance.random() < WRONG_SLAPS:
                self.wrong_slaps(KEYS[card.rank])
            else:
                evening.keys(KEYS[card.rank] * self.caller)
                self.between_slaps()
            evening.wait(800 + real.pause_ms)
            self.check_the_screen()
        evening.wait(3000)
        self.check_what_is_kept()
        evening.keys("#" if self.caller else f"#73{real.winners[0]}")
        assert game_of(evening).position.winners == real.winners
        self.check_the_results()
        return self

    # The players

    def poke(self):
        self.evening.slap(seat := self.chance.choice(SEATS))
        self.named(seat)
        self.evening.wait(3500)

    def race(self, first, after_ms=0.0):
        """The first press, and the others with all their repeats. Returns whether it was a race."""
        evening, chance = self.evening, self.chance
        evening.press(first, after_ms)
        gaps_ms = {
            seat: chance.choice((chance.uniform(1, 100), chance.uniform(300, 1600)))
            for seat in chance.sample(SEATS, chance.randint(0, 3))
            if seat != first
        }
        for seat, gap_ms in (*gaps_ms.items(), (first, chance.uniform(150, 1600))):
            for _ in range(chance.choice((1, 1, 2, 8))):  # eight is a child, drumming
                evening.press(seat, after_ms + gap_ms)
                gap_ms += chance.uniform(200, 700)
        by_ms = min(gaps_ms.values(), default=inf)
        self.closest_ms[first] = min(by_ms, self.closest_ms.get(first, inf))
        return by_ms <= 1000

    def good_slap(self, first, card):
        self.races[first] += self.race(first)
        self.evening.wait(self.chance.uniform(300, 1500))
        self.named(first)
        if self.caller:
            self.catch_up(card)
        self.evening.wait(9000)

    def wrong_slaps(self, card):
        evening = self.evening
        slappers = self.chance.sample(SEATS, self.chance.randint(1, 2))
        evening.slap(*slappers, gap_ms=self.chance.uniform(1, 400))
        evening.wait(self.chance.choice((0, 5000, 20_000)))  # the argument
        for seat in slappers:
            if self.caller:
                self.catch_up(card if seat == slappers[0] else "")
            self.call_bad(seat)
        evening.wait(4000)

    def slap_as_the_card_is_turned(self):
        """Somebody is too early. The card still lands, and the others may race for it."""
        evening, early = self.evening, self.chance.choice(SEATS)
        evening.slap(early)
        self.real.pay(early)
        self.wrong[early] += 1
        _, slapper = self.real.play()
        if slapper:
            self.races[slapper] += self.race(slapper, after_ms=1200)
        evening.wait(self.chance.uniform(2900, 4000))
        self.answer("*")
        if slapper:
            self.named(slapper)
        evening.wait(9000)

    def call_bad(self, seat):
        self.real.pay(seat)
        self.wrong[seat] += 1
        self.answer("*")
        self.evening.wait(700)

    def catch_up(self, card):
        if card and self.chance.random() < 0.3:
            self.evening.keys("5*")
        self.evening.keys(card)
        self.answer("#")

    def answer(self, key):
        """A second finger, or a second person, often answers too."""
        self.keys += 1
        self.evening.keys(key)
        if self.chance.random() < 0.5:
            self.evening.wait(self.chance.uniform(0, 450))
            self.evening.keys(key, hasty=True)

    def between_slaps(self):
        luck = self.chance.random()
        if luck < 0.02:
            self.evening.wait(3000)
            self.evening.keys("#" + "*" * self.chance.randint(1, 4), 700, hasty=True)
            if not isinstance(self.evening.scene, RatScrewView):
                self.evening.keys("*")
        elif luck < 0.04 and not self.caller:
            self.evening.keys(self.chance.choice("0123456789"))
            self.poke()

    # The box, against the real table

    def named(self, seat):
        self.firsts.append(seat)
        assert order(self.evening)[0] == (NAMES[seat - 1], "first")

    def check_the_screen(self):
        scene = self.evening.scene
        for seat, shown, cards in zip(SEATS, scene.seats, self.real.counts, strict=True):
            assert shown.wrong_slaps == self.wrong[seat]
            if self.caller:
                assert (shown.count, shown.piles) == (cards, self.real.piles[seat - 1])
            else:
                assert (shown.count, shown.piles, shown.note) == (None, None, "")
                assert shown.races == self.races[seat]

    def check_what_is_kept(self):
        evening = self.evening
        wins = [r.seat for r in game_of(evening).rulings if r.kind == "slap-won"]
        assert wins == self.firsts
        for tally in evening.stage.summary.tallies:
            seat = tally.seat
            assert (tally.races_won, tally.wrong_slaps) == (self.races[seat], self.wrong[seat])
            real = self.real.counts[seat - 1], self.real.piles[seat - 1]
            assert (tally.score, tally.piles) == (real if self.caller else (None, None))
        if not self.caller:
            said = *spoken(evening), *evening.said
            assert [words for words in said if not KNOWN_IN_ASK.fullmatch(words)] == []

    def check_the_results(self):
        self.evening.wait(1000)
        scene, real = self.evening.scene, self.real
        assert scene.headline == f"{NAMES[real.winners[0] - 1]} wins"
        won = dict(zip(SEATS, real.piles, strict=True)) if self.caller else self.races
        for standing in scene.standings:
            seat = standing.badge.number
            assert standing.figures[-2:] == (str(won[seat]), str(self.wrong[seat]))
        awards = {award.title: award for award in scene.epilogue.awards}
        truth = {
            "Most races": alone_best(self.races.get, max),
            "Closest win": alone_best(lambda seat: self.closest_ms.get(seat, inf), min),
            "Coolest head": alone_best(lambda seat: not self.wrong[seat], max),
        }
        if not self.races[truth["Coolest head"]]:  # keeping still earns nothing
            del truth["Coolest head"]
        if self.caller:
            truth |= {
                "Most piles": alone_best(won.get, max),
                "Biggest pile": alone_best(real.biggest.get, max),
                "Longest lead": alone_best(real.led.get, max),
            }
            if comeback := awards.pop("Best comeback", None):
                assert (comeback.badge.number,) == real.winners
        owners = {title: award.badge.number for title, award in awards.items()}
        assert owners == {title: seat for title, seat in truth.items() if seat}
        by_ms = self.closest_ms[owners["Closest win"]]
        assert float(awards["Closest win"].figure.split()[0]) == pytest.approx(by_ms, abs=0.06)


def alone_best(figure_of, best):
    figures = {seat: figure_of(seat) or 0 for seat in SEATS}
    holders = [seat for seat in SEATS if figures[seat] == best(figures.values())]
    return holders[0] if len(holders) == 1 else None


@pytest.mark.parametrize(("source", "seed"), [("ask", 2), ("ask", 3), ("caller", 1)])
def test_all_that_the_box_shows_says_and_stores_is_true_of_the_real_table(source, seed):
    family = Family(source, seed).play()
    assert min(family.races.total(), family.wrong.total()) > 0, "both kinds of slap were made"
    assert replay_agrees(family.evening)
    if source == "ask":
        assert family.keys == family.wrong.total()
