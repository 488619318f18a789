"""Whatever anyone presses, the box carries on, and a game's tape agrees with the game."""

from dataclasses import replace
from random import Random

import pytest

from referee.messages._inputs import CardNamed, CardSeen, TagRead
from referee.messages._keys import KEYPAD_ROWS
from referee.rules._cards import DECK
from referee.rules.ratscrew._house import PRESETS, CardSource
from referee.table.ratscrew._card_devices import OUTAGES
from referee.table.ratscrew._game import RatScrewGame
from tests.table.evening import WIRED
from tests.table.ratscrew.games import replay_agrees, started

KEYS = "".join(KEYPAD_ROWS) + "##**1122"


@pytest.mark.parametrize("source", CardSource)
@pytest.mark.parametrize("seed", range(6))
def test_random_keys_slaps_cards_and_faults(source, seed):
    chance, capabilities = Random(f"{source} {seed}"), replace(WIRED, reader=True, camera=True)
    rules = chance.choice(list(PRESETS.values()))
    evening = started(source, chance.randint(2, 5), capabilities, ratscrew=rules)
    for _ in range(250):
        card, roll = chance.choice(DECK), chance.random()
        if roll < 0.5:
            evening.keys(chance.choice(KEYS), gap_ms=10)
        elif roll < 0.7:
            evening.press(chance.randint(1, 6), chance.choice((0, 0.05, 30)))
        elif roll < 0.97:
            tag = str(card) if roll < 0.95 else "BEEF"
            evening.hear(TagRead(evening.us, tag), CardSeen(evening.us, card, roll < 0.95, 50_000))
            if roll > 0.96:
                evening.hear(CardNamed(evening.us, card))
        elif source in OUTAGES:
            evening.status(OUTAGES[source], chance.choice(("gone", None, None)))
        evening.wait(chance.choice((0, 200, 700, 1700)))
        if not any(isinstance(scene, RatScrewGame) for scene in evening.stage.scenes):
            return
        if chance.random() < 0.03:
            evening.wait(200)
            assert replay_agrees(evening)
