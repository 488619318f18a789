"""An untidy family plays with a real deck, and all that the box tells must be true of their table.

The scorekeeper keys whichever hand the box last named aloud, and `#` once for each round. Children
press buttons all through the scoring. A slipped finger costs a mark and that hand again.
"""

from collections import Counter
from random import Random

import pytest

from referee.messages.speech import Phrase, Say
from referee.messages.views import Tone
from referee.rules.ratatat.deck import copies
from tests.table.ratatat.games import NAMES, playing, taped

PENALTY = 5


def alone_best(figures, best):
    holders = [name for name in figures if figures[name] == best(figures.values())]
    return holders if len(holders) == 1 else []


class Family:
    def __init__(self, seed):
        self.chance = chance = Random(seed)
        self.names = NAMES[: chance.randint(2, 6)]
        self.limit = chance.choice([None, 50])
        self.evening = playing(len(self.names), limit=self.limit, caller_penalty=PENALTY)
        self.totals = dict.fromkeys(self.names, 0)
        self.lasted = dict.fromkeys(self.names, 0)
        self.still_in, self.rounds = list(self.names), []
        self.hands = {name: [] for name in self.names}
        self.won, self.called_and_won, self.led = Counter(), Counter(), Counter()

    @property
    def over(self):
        return len(self.still_in) < 2 if self.limit else len(self.rounds) == len(self.names)

    def dawdle(self):
        self.evening.wait(self.chance.choice([0, 0, 300, 2_500, 12_000, 25_000, 90_000]))

    def press(self, name):
        for _ in range(self.chance.choice([1, 1, 4])):
            self.evening.slap(self.names.index(name) + 1)

    def children(self):
        if self.chance.random() < 0.25:
            self.press(self.chance.choice(self.names))

    def says(self, *phrases, since=0):
        templates = [phrase.value.template for phrase in phrases]
        said = (output for output in self.evening.outputs[since:] if isinstance(output, Say))
        return [say for say in said if getattr(say.wording, "template", "") in templates]

    def whose_hand(self):
        (name,) = self.says(Phrase.HAND_OF)[-1].names
        assert [hand.badge.name for hand in self.evening.scene.task.hands if hand.marked] == [name]
        return name

    def key(self, cards):
        for place, card in enumerate(cards):
            if place:
                self.children()
            self.dawdle()
            self.evening.keys(str(card))

    def shown(self):
        return {hand.badge.name: hand.cards for hand in self.evening.scene.task.hands}

    def play_a_round(self):
        chance = self.chance
        deck = [number for number in range(10) for _ in range(copies(number))]
        chance.shuffle(deck)
        hands = {name: tuple(deck.pop() for _ in range(4)) for name in self.still_in}
        points = {name: sum(cards) for name, cards in hands.items()}
        lowest = [name for name in points if points[name] == min(points.values())]
        self.dawdle()
        if caller := chance.choice([*self.still_in, None]):  # some only call aloud
            self.press(caller)
            self.children()
            assert self.evening.scene.banner.headline == f"{caller}: rat-a-tat-cat!"
        (self.score_with_a_slip if chance.random() < 0.4 else self.score)(hands, lowest)
        for name in lowest:
            self.dawdle()
            self.press(name)
        assert (self.shown(), self.evening.scene.banner.tone) == (hands, Tone.GOOD)
        assert self.says(Phrase.LOWEST_HAND, Phrase.SHARE_LOWEST_HAND)[-1].names == lowest
        assert len(taped(self.evening)["rounds"]) == len(self.rounds)
        since = len(self.evening.outputs)
        self.evening.keys(chance.choice(["#", "##"]), hasty=True)
        self.won.update(lowest)
        self.called_and_won.update({caller} & set(lowest))
        for name in points:
            self.hands[name].append(points[name])
        beaten = [caller] if caller and caller not in lowest else []
        for name in beaten:
            points[name] += PENALTY
        self.rounds.append(([points.get(name) for name in self.names], caller))
        for name in points:
            self.totals[name] += points[name]
            self.lasted[name] += 1
        self.still_in = [n for n in points if not self.limit or self.totals[n] < self.limit]
        self.led.update(alone_best({name: self.totals[name] for name in points}, min))
        assert [say.names[0] for say in self.says(Phrase.PAYS, since=since)] == beaten
        if not self.over:
            (lead,) = self.says(Phrase.LEADS_WITH, Phrase.LEAD_WITH, since=since)
            least = min(self.totals[name] for name in self.still_in)
            assert lead.names == [name for name in self.still_in if self.totals[name] == least]
            assert dict(lead.wording.values)["points"] == least

    def check_the_awards(self, winners):
        good = {name: min(hands) for name, hands in self.hands.items() if min(hands) <= 18}
        steady = {name: max(hands) for name, hands in self.hands.items() if len(hands) > 2}
        narrowest = {}
        for number in range(len(self.rounds)):
            row = sorted((h[number], name) for name, h in self.hands.items() if number < len(h))
            if by := row[1][0] - row[0][0]:
                narrowest[row[0][1]] = min(by, narrowest.get(row[0][1], by))
        deserving = {
            "Best hand": alone_best(good, min),
            "Best comeback": winners,
            "Most rounds": alone_best(self.won, max),
            "Steadiest": alone_best(steady, min),
            "Sharpest caller": alone_best(self.called_and_won, max),
            "Closest win": alone_best(narrowest, min),
            "Longest lead": alone_best(self.led, max),
        }
        awards = self.evening.scene.epilogue.awards
        assert [a for a in awards if a.badge.name not in deserving[a.title]] == []
        assert [a.badge.name for a in awards if a.title == "Best hand"] == deserving["Best hand"]

    def score(self, hands, lowest):
        since, name = len(self.evening.outputs), self.still_in[0]
        assert self.evening.view.hints[0].does == f"score, from {name}"
        while True:
            self.key(hands[name])
            assert all(cards in ((), hands[name]) for name, cards in self.shown().items())
            if self.shown() == hands:
                break
            self.children()
            name = self.whose_hand()
        for say in self.says(Phrase.SCORES, since=since):
            assert dict(say.wording.values)["points"] == sum(hands[say.names[0]])
        for say in self.says(Phrase.LOWEST_HAND, Phrase.SHARE_LOWEST_HAND, since=since):
            assert say.names == lowest

    def score_with_a_slip(self, hands, _):
        """The scorekeeper does not look up, and drops or doubles one digit."""
        digits = [str(card) for cards in hands.values() for card in cards]
        doubled = self.chance.random() < 0.5
        digits[self.chance.randrange(len(digits))] *= 2 if doubled else 0
        self.evening.keys("".join(digits) + "#")
        slip = "1 digit too many" if doubled else "1 digit too few"
        assert self.evening.scene.banner.headline == slip
        if wrong := [name for name, cards in self.shown().items() if cards != hands[name]]:
            self.press(wrong[0])
            self.key(hands[self.whose_hand()])
        else:
            self.evening.keys("*")


@pytest.mark.parametrize("seed", range(12))
def test_all_that_the_box_shows_says_and_stores_is_true_of_the_table(seed):
    family = Family(seed)
    evening, names = family.evening, family.names
    while not family.over:
        assert {c.badge.name: c.total for c in evening.scene.sheet.columns} == family.totals
        family.play_a_round()
    rank = {name: (-family.lasted[name], family.totals[name]) for name in names}
    winners = [name for name in names if rank[name] == min(rank.values())]
    assert [column.badge.name for column in evening.scene.columns] == sorted(names, key=rank.get)
    assert family.says(Phrase.WINS, Phrase.SHARE_THE_WIN)[-1].names == winners
    family.check_the_awards(winners)
    assert [row["scores"] for row in taped(evening)["rounds"]] == [s for s, _ in family.rounds]
    stored = evening.stage.summary
    callers = [row.caller and names[row.caller - 1] for row in stored.rounds]
    assert callers == [caller for _, caller in family.rounds]
    assert [(t.name, t.score, t.won) for t in stored.tallies] == [
        (name, family.totals[name], name in winners) for name in names
    ]
