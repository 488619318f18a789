"""Whole games of Rat Screw, filmed, and how the camera's account compares with what happened."""

from collections import Counter, deque
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import NamedTuple

from referee.messages.inputs import CardNamed, CardSeen, CardTucked
from referee.rules.cards import DECK
from referee.rules.ratscrew import events
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.game import RatScrew
from referee.rules.ratscrew.house import RatScrewRules
from referee.rules.ratscrew.patterns import BOTTOM
from referee.rules.ratscrew.rulings import RulingKind
from referee.rules.ratscrew.setup import RatScrewSetup
from referee.table.ratscrew.expected import ExpectedCards
from tests.vision.film import CLOTHS, PALE, RATE, Film
from tests.vision.studio import Room

FRAME_US = 1_000_000 // RATE + 1
SETUP = RatScrewSetup(("Ann", "Bob", "Cat"), CardSource.CAMERA, counts=(18, 17, 17))
TABLES = "cloth", "pale", "patterned"
SEATS = 1, 2, 3


def _us(seconds):
    return round(seconds * 1e6)


class Game:
    """Three players, who are sometimes late, sometimes wrong, and never tidy.

    The seed picks the table in turn. In one game of four, habit puts their hands on the pile.
    """

    def __init__(self, seed, faces, seconds=60, rate=RATE, exposure=None):
        self.rng = rng = Random(seed)
        self.table, self.habit = TABLES[seed % 3], seed % 4 == 3
        self._shuffles = seed % 5 == 4
        room = Room(
            (800, 600),
            rate,
            rng.choice(("checks", "dots")) if self.table == "patterned" else "grain",
            tilt=rng.choice((0, rng.uniform(0.1, 0.35))),
            shadows=rng.random() < 0.7,
            drift=rng.uniform(0, 0.15),
            automatic=rng.random() < 0.5,
        )
        cloth = rng.choice(PALE if self.table == "pale" else CLOTHS)
        pixels, usual = rng.uniform(215, 310), rng.uniform(0.004, 0.012)
        self.film = Film(rng, faces, pixels, exposure or usual, cloth, room)
        deck = rng.sample(DECK, len(DECK))
        self._stacks = {seat: deque(deck[seat - 1 :: 3]) for seat in SEATS}
        self._pile = []
        # The clock only ends the film. On the box's, a frame apart, the last pile could be another.
        self.truth = RatScrew(replace(SETUP, rules=RatScrewRules(minutes=seconds / 60)))
        self.cards, self.slaps, self.penalties, self.wins_us = [], [], [], []
        self.seconds = 1 + rng.random()
        while not self.truth.position.stopped:
            self._turn()

    def _lay(self, time, seat, held=0):
        card = self._stacks[seat].popleft()
        self._pile.append(card)
        if held:
            self.film.put_down(time, card, seat, held, self.rng.uniform(-30, 15))
        else:
            self.film.lay(time, card, seat)
        self.cards.append(events.Landed(_us(time), card))
        self.truth.feed(self.cards[-1])

    def _turn(self):
        rng, time = self.rng, self.seconds
        held = rng.uniform(0.2, 0.8) if rng.random() < 0.08 else 0
        time += 0.15 if held else 0
        if self.truth.position.turn:
            if rng.random() < 0.15:
                self.film.shove(time + rng.choice((0, 0, -0.17)), rng.uniform(3, 12))
            self._lay(time, self.truth.position.turn, held)
        position = self.truth.position
        self.seconds = time + rng.choice((1 / 3, rng.uniform(1 / 3, 0.6), rng.uniform(0.4, 1)))
        self.seconds += held
        if rng.random() < (0.92 if position.showing.patterns else 0.015):
            slap = time + rng.uniform(0.28, 0.6)
            # The next player does not always hold back in time.
            if position.turn and self.seconds < slap and rng.random() < 0.3:
                self._lay(self.seconds, position.turn)
            self._slap(slap + 0.001)
        position = self.truth.position
        if position.claim_us is not None:
            seat, reach = position.claimant, max(time + rng.uniform(0.6, 1.4), self.seconds)
            self.film.slap(reach, seat, 0.15, takes=True)
            self._collect(seat, reach + 0.15)
            self.wins_us.append(min(position.claim_us, _us(self.seconds)))
            self.truth.run_until(position.claim_us)
            self.seconds = max(self.seconds, time + 1.501)

    def _slap(self, time):
        rng, good = self.rng, bool(self.truth.position.showing.patterns)
        seats = [seat for seat in self.truth.position.still_in if good or self._stacks[seat]]
        if not seats:
            return
        seats = rng.sample(seats, rng.randint(1, len(seats)) if good else 1)
        self.slaps.append(events.Slap(_us(time), seats[0]))
        self.truth.feed(self.slaps[-1])
        self.truth.run_until(_us(time + 0.01))
        held = rng.uniform(0.4, 0.9)
        for late, seat in enumerate(seats):
            at = time + (rng.uniform(0.01, 0.15) if late else 0)
            self.film.knock(at, rng.uniform(3, 12))
            if self.habit:
                self.film.slap(at, seat, 0.2 if late else held, takes=good and not late)
        if self.habit:
            self.film.shove(time, rng.uniform(2, 14))
        elif good:  # the winner's hand comes afterwards, and may be quick
            reach, gather = rng.uniform(0.25, 1), rng.uniform(0.1, 0.4)
            self.film.slap(time + reach, seats[0], gather, takes=True)
            held = reach + gather
        if good:
            self.wins_us.append(_us(time))
            self._collect(seats[0], time + held)
        else:
            self._pile.insert(0, self._stacks[seats[0]].popleft())
            self.penalties.append(events.Penalty(_us(time + 0.01), self._pile[0]))
            self.truth.feed(self.penalties[-1])
            self.film.tuck(time + held + 0.8, self._pile[0], seats[0])
            self.seconds = time + held + 1.4

    def _collect(self, seat, time):
        if self._shuffles and self.rng.random() < 0.5:
            self.rng.shuffle(self._pile)
        self._stacks[seat].extend(self._pile)
        self._pile = []
        self.seconds = time + self.rng.uniform(0.7, 1.4)


class Match(NamedTuple):
    true: events.Landed | None
    seen: object | None


def _together(true, seen):
    return -150_000 < seen.likeliest_us - true.us < 300_000 or _holds(seen, true)


def _holds(seen, true):
    return seen.us <= true.us <= seen.us + seen.within_us


def matched(cards, seen):
    """True and reported cards side by side, in order. A pair is near, or in one window."""
    cards, seen, pairs = deque(cards), deque(one for one in seen if isinstance(one, CardSeen)), []
    while cards or seen:
        if cards and seen and _together(cards[0], seen[0]):
            pairs.append(Match(cards.popleft(), seen.popleft()))
        elif cards and (not seen or cards[0].us < seen[0].us):
            pairs.append(Match(cards.popleft(), None))
        else:
            pairs.append(Match(None, seen.popleft()))
    return pairs


def card_score(cards, seen):
    score = Counter(cards=len(cards))
    seen = [one for one in seen if not isinstance(one, CardTucked)]
    names = {one: name.card for one, name in pairwise(seen) if isinstance(name, CardNamed)}
    for true, one in matched(cards, seen):
        if true is None:
            score["phantom"] += 1
            score["sure phantom"] += one.sure
        elif one is None:
            score["missed"] += 1
        else:
            right = one.card and one.card.rank is true.card.rank
            score["unsure" if not one.sure else "right" if right else "wrong"] += 1
            if one in names:
                score["named right later" if names[one].rank is true.card.rank else "wrong"] += 1
            score["suit right"] += one.sure and one.card == true.card
            score["dated"] += 1
            score["in its window"] += _holds(one, true)
            score["within a frame"] += abs(one.likeliest_us - true.us) <= FRAME_US
    return score


def _verdicts(game):
    kinds = RulingKind.SLAP_WON, RulingKind.SLAP_WRONG
    return {ruling.us: ruling.kind for ruling in game.rulings if ruling.kind in kinds}


def _why_asked(box):
    if box.question.verdict_only:
        return "asked at a landing"
    penalty = box.position.pile.turned and box.position.showing.wants == BOTTOM
    return "asked for a penalty card" if penalty else "asked for an unsure card"


def _events(heard, expected):
    match heard:
        case CardSeen():
            return expected.landed(heard.us, heard)
        case CardTucked():
            return expected.tucked(heard.us, heard.card)
        case CardNamed():
            expected.named(heard.card)
            return [events.Named(heard.us, heard.card)]
    return [heard]


def slap_score(game, seen):
    """Give the real rules the camera's cards and the true slaps. The table answers truthfully."""
    truth, box, asked = _verdicts(game.truth), RatScrew(SETUP), set()
    slaps = [slap for slap in game.slaps if slap.us in truth]  # the clock may have beaten the last
    score, expected = (
        Counter(slaps=len(slaps), penalties=len(game.penalties)),
        ExpectedCards(box),
    )
    for heard in sorted(seen + slaps, key=lambda heard: heard.us):
        box.run_until(heard.us)
        for event in _events(heard, expected):
            box.feed(event)
            if isinstance(event, events.Penalty):
                right = any(one.card == event.card for one in game.penalties if one.us < event.us)
                score["penalty named" if right else "penalty misnamed"] += 1
        if box.question:
            asked.add(heard.us)
            score["asked"] += 1
            score[_why_asked(box)] += 1
            answer = events.Good if truth.get(heard.us) is RulingKind.SLAP_WON else events.Bad
            box.feed(answer(heard.us))
    box.run_out()
    ruled = _verdicts(box)
    for slap in slaps:
        if slap.us not in asked and ruled.get(slap.us) is not truth[slap.us]:
            score["ruled wrongly"] += 1
    return score
