"""Scripts of whole games of Rat Screw: what truly happened, and a film of it.

A game uses seven ranks of the thirteen, so that a slap comes about every fourth card.
"""

import math
from collections import deque
from dataclasses import replace
from random import Random

from referee.rules.cards import DECK, RANKS
from referee.rules.ratscrew import events
from referee.rules.ratscrew.card_source import CardSource
from referee.rules.ratscrew.game import RatScrew
from referee.rules.ratscrew.house import RatScrewRules
from referee.rules.ratscrew.rulings import RulingKind
from referee.rules.ratscrew.setup import RatScrewSetup
from tests.vision.film import CLOTHS, PALE, RATE, Film
from tests.vision.studio import Room

SETUP = RatScrewSetup(("Ann", "Bob", "Cat"), CardSource.CAMERA, counts=(10, 9, 9))
TABLES = "cloth", "pale", "patterned"
SEATS = 1, 2, 3


def _us(seconds):
    return round(seconds * 1e6)


def verdicts(game):
    """Whether each slap was ruled good, by its time."""
    kinds = RulingKind.SLAP_WON, RulingKind.SLAP_WRONG
    return {one.us: one.kind is kinds[0] for one in game.rulings if one.kind in kinds}


def _film(rng, faces, table, rate, *, mat):
    room = Room(
        (800, 600),
        rate,
        rng.choice(("checks", "dots")) if table == "patterned" else "grain",
        tilt=rng.choice((0, rng.uniform(0.1, 0.35))),
        shadows=rng.random() < 0.7,
        drift=rng.uniform(0, 0.15),
        automatic=rng.random() < 0.5,
        mat=rng.choice((0, math.pi)) + rng.gauss(0, 0.1) if mat else None,
    )
    cloth = rng.choice(PALE if table == "pale" else CLOTHS)
    pixels = rng.uniform(200, 245) if mat else rng.uniform(215, 310)  # the whole mat is in view
    exposure = rng.uniform(0.004, 0.012) if rate == RATE else 0.03
    return Film(rng, faces, pixels, exposure, cloth, room)


def _held(rng):
    """For how long a hand stays on a card: a third of them are held, for up to 0.9 s."""
    return rng.uniform(0.2, 0.9) if rng.random() < 1 / 3 else 0


def _squarely(rng, turn):
    """Where a card comes to rest on a tidy pile that lies at this angle."""
    at = complex(rng.gauss(0, 1.5), rng.gauss(0, 1.5))
    return {"at": at, "turn": turn + rng.gauss(0, 0.03) + rng.choice((0, math.pi))}


class Doubles:
    """Tidy piles in which each rank comes four times running. Nobody slaps."""

    def __init__(self, seed, faces, seconds, rate=RATE, *, mat=False):
        rng, self.table = Random(seed), TABLES[seed % 3]
        self.film = _film(rng, faces, self.table, rate, mat=mat)
        self.cards, self.slaps, self.penalties, self.verdicts = [], [], [], {}
        self.square, self.cleared_us = set(), []
        turn, time = rng.uniform(0, math.pi), 1 + rng.random()
        for rank in rng.sample(RANKS, len(RANKS)):
            if time > seconds:
                break
            for count, card in enumerate(rng.sample([c for c in DECK if c.rank is rank], 4)):
                seat, place = len(self.cards) % 3 + 1, _squarely(rng, turn)
                if held := _held(rng):
                    time += 0.15
                    self.film.put_down(time, card, seat, held, rng.uniform(-30, 15), **place)
                else:
                    self.film.lay(time, card, seat, **place)
                self.cards.append(events.Landed(_us(time), card))
                self.square |= {self.cards[-1]} if count else set()
                time += held + rng.uniform(0.4, 0.8)
        self.seconds = time + 0.5


class Game:
    """Three players, who are sometimes late and sometimes wrong.

    The seed picks the table in turn. In one game of four, habit puts their hands on the pile, and
    in one of three they keep it tidy.
    """

    def __init__(self, seed, faces, seconds, rate=RATE, *, mat=False):
        self.rng = rng = Random(seed)
        self.table, self.habit, self.tidy = TABLES[seed % 3], seed % 4 == 3, seed // 4 % 3 == 1
        self._shuffles, self._tidy_turn = rng.random() < 0.2, rng.uniform(0, math.pi)
        self.film = _film(rng, faces, self.table, rate, mat=mat)
        ranks = rng.sample(RANKS, 7)
        deck = rng.sample([card for card in DECK if card.rank in ranks], 28)
        self._stacks = {seat: deque(deck[seat - 1 :: 3]) for seat in SEATS}
        self._pile = []
        # The clock only ends the film. On the box's, a frame apart, the last pile could be another.
        rules = RatScrewRules(minutes=seconds / 60)
        self.truth = RatScrew(replace(SETUP, source=CardSource.READER, rules=rules))  # no doubts
        self.cards, self.slaps, self.penalties, self.cleared_us = [], [], [], []
        self.square = set()  # the cards that were laid squarely on their own rank
        self.seconds = 1 + rng.random()
        while not self.truth.position.stopped:
            self._turn()
        self.verdicts = verdicts(self.truth)
        self.slaps = [slap for slap in self.slaps if slap.us in self.verdicts]

    def _lay(self, time, seat, held=0, cover=0):
        card = self._stacks[seat].popleft()
        place = _squarely(self.rng, self._tidy_turn) if self.tidy else {}
        if held:
            self.film.put_down(time, card, seat, held, cover, **place)
        else:
            self.film.lay(time, card, seat, **place)
        self.cards.append(events.Landed(_us(time), card))
        if self.tidy and self._pile and self._pile[-1].rank is card.rank:
            self.square.add(self.cards[-1])
        self._pile.append(card)
        self.truth.feed(self.cards[-1])

    def _turn(self):
        rng, time = self.rng, self.seconds
        held = _held(rng)
        hidden = held and rng.random() < 0.15  # from the players too, until the hand lifts
        cover = rng.uniform(30, 70) if hidden else rng.uniform(-30, 15)
        time += 0.15 if held else 0
        if self.truth.position.turn:
            if rng.random() < 0.15 and not self.tidy:
                self.film.shove(time + rng.choice((0, 0, -0.17)), rng.uniform(3, 12))
            self._lay(time, self.truth.position.turn, held, cover)
        position = self.truth.position
        self.seconds = time + rng.choice((1 / 3, rng.uniform(1 / 3, 0.6), rng.uniform(0.4, 1)))
        self.seconds += held
        if rng.random() < (0.92 if position.showing.patterns else 0.07):
            slap = time + rng.uniform(0.28, 0.6) + (held if hidden else 0)
            # The next player does not always hold back in time.
            if position.turn and self.seconds < slap and rng.random() < 0.3:
                self._lay(self.seconds, position.turn)
            self._slap(slap + 0.001)
        position = self.truth.position
        if position.claim_us is not None:
            seat, reach = position.claimant, max(time + rng.uniform(0.6, 1.4), self.seconds)
            self.film.slap(reach, seat, 0.15, takes=True)
            self._collect(seat, reach + 0.15)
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
            self._collect(seats[0], time + held)
        else:
            self._pile.insert(0, self._stacks[seats[0]].popleft())
            self.penalties.append(events.Penalty(_us(time + 0.01), self._pile[0]))
            self.truth.feed(self.penalties[-1])
            pay = self.film.tuck if self.film.room.mat is None else self.film.lay_beside
            pay(time + held + 0.8, self._pile[0], seats[0])
            self.seconds = time + held + 1.4

    def _collect(self, seat, time):
        if self._shuffles and self.rng.random() < 0.5:
            self.rng.shuffle(self._pile)
        self._stacks[seat].extend(self._pile)
        self._pile = []
        self.cleared_us.append(_us(time))
        self.seconds = time + self.rng.uniform(0.7, 1.4)
