"""Whole games with a real deck, played as a family plays them.

To count the keys in a game of `ask`: `python -m tests.table.ratscrew.test_clumsy_evening`.
"""

from random import Random
from statistics import mean

import pytest

from referee.messages.views import RatScrewView
from referee.rules.ratscrew.house import RatScrewRules
from tests.rules.ratscrew.game import NAMES
from tests.table.ratscrew.games import game_of, replay_agrees, started, tallies
from tests.table.ratscrew.real_table import KEYS, RealTable

SEATS = 4
WRONG_SLAPS = 0.05  # of the cards that make no pattern


class Family:
    """Careful players, who press no key that the box does not need."""

    def __init__(self, source, seed, **rules):
        self.caller, self.must_answer = source == "caller", rules.get("undisputed") == "lapses"
        self.evening = started(source, SEATS, ratscrew=RatScrewRules(**rules))
        self.chance, self.real = Random(seed), RealTable(SEATS, Random(seed))
        self.truth = [[0, 0] for _ in range(SEATS)]  # each player's piles and wrong slaps
        self.keys = 0

    def play(self):
        evening, real = self.evening, self.real
        while not real.winners:
            card, slapper = real.play()
            may_err = real.pile and min(real.counts) > 1
            if slapper:
                self.slap(slapper, KEYS[card.rank], good=True)
            elif may_err and self.chance.random() < WRONG_SLAPS:
                real.pay(slapper := self.chance.randint(1, SEATS))
                self.slap(slapper, KEYS[card.rank], good=False)
            else:
                evening.keys(KEYS[card.rank] * self.caller)
                self.between_slaps()
            evening.wait(800 + real.pause_ms)
        evening.wait(3000)
        self.key("#" if self.caller else f"#73{real.winners[0]}")
        assert game_of(evening).position.winners == real.winners
        return self

    def slap(self, first, card, *, good):
        self.evening.slap(first)
        self.truth[first - 1][not good] += 1
        self.key("#" * self.must_answer if good else "*")
        self.evening.wait(2500)  # to pick up the pile, or to pay

    def between_slaps(self):
        pass

    def key(self, keys):
        self.keys += len(keys)
        self.evening.keys(keys)


class Clumsy(Family):
    """Players who press late and again, double their keys, and answer two at a time."""

    def slap(self, first, card, *, good):
        evening, chance = self.evening, self.chance
        losers = chance.sample(range(1, SEATS + 1), chance.randint(0, 3)) if good else []
        evening.press(first)
        for seat in (*losers, first):
            after_ms = chance.choice((chance.uniform(120, 400), chance.uniform(400, 2900)))
            after_ms = chance.uniform(1, 100) if seat != first and after_ms < 250 else after_ms
            for _ in range(chance.choice((1, 1, 2, 8))):  # eight is a child, drumming
                evening.press(seat, after_ms)
                after_ms += chance.uniform(200, 700)
        evening.wait(chance.uniform(300, 1500))
        assert evening.scene.question.order[0][0].name == NAMES[first - 1]
        self.truth[first - 1][not good] += 1
        if self.caller:
            self.catch_up(card, good=good)
        elif not good:
            evening.wait(chance.choice((0, 5000, 45_000)))  # the argument
            self.answer("*")
        elif chance.random() < 0.3:
            self.answer("#")  # from habit
        evening.wait(9000)
        assert evening.scene.banner.badge.name == NAMES[first - 1]
        self.check()

    def catch_up(self, card, *, good):
        if self.chance.random() < 0.3:
            self.evening.keys("5*")
        self.evening.keys(card)
        self.answer("#")
        if not good:
            self.answer("*")

    def answer(self, key):
        """A second finger, or a second person, often answers too."""
        self.evening.keys(key)
        if self.chance.random() < 0.5:
            self.evening.wait(self.chance.uniform(0, 800))
            self.evening.keys(key, hasty=True)
        self.back_to_the_game()

    def between_slaps(self):
        if self.chance.random() < 0.02:
            self.evening.wait(3000)
            self.evening.keys("#" + "*" * self.chance.randint(1, 4), 700, hasty=True)
            self.back_to_the_game()
            self.check()

    def back_to_the_game(self):
        if not isinstance(self.evening.scene, RatScrewView):
            self.evening.keys("*")
        assert isinstance(self.evening.scene, RatScrewView)

    def check(self):
        """The record has all that happened, and nothing else."""
        wins = [r.seat for r in game_of(self.evening).rulings if r.kind == "slap-won"]
        wrong = [wrong for _, wrong in tallies(self.evening)]
        assert [[wins.count(s + 1), wrong[s]] for s in range(SEATS)] == self.truth


@pytest.mark.parametrize(("source", "seed"), [("ask", 2), ("caller", 2)])
def test_the_true_first_slapper_is_named_and_nothing_changes_unasked(source, seed):
    family = Clumsy(source, seed, penalty_face_up=False).play()
    family.check()
    assert min(map(sum, zip(*family.truth, strict=True))) > 0, "both kinds of slap were made"
    assert replay_agrees(family.evening)


def test_a_game_of_ask_needs_a_key_for_each_wrong_slap_and_four_for_the_end():
    family = Family("ask", 2).play()
    assert [list(each) for each in tallies(family.evening)] == family.truth
    assert family.keys == sum(wrong for _, wrong in family.truth) + 4


if __name__ == "__main__":
    for undisputed in "lapses", "good":
        games = [Family("ask", seed, undisputed=undisputed).play() for seed in range(20)]
        good, wrong = (mean(sum(t[at] for t in game.truth) for game in games) for at in (0, 1))
        keys = mean(game.keys for game in games)
        print(f"{undisputed}: {keys:.1f} keys, for {good:.1f} good and {wrong:.1f} wrong slaps")
