"""Fingers on a bouncing matrix, scanned in virtual time."""

import itertools
import random

import pytest

from referee.devices.key_filter import KeyFilter
from referee.messages.keys import KEYPAD_ROWS
from tests.devices.matrix import POSITIONS, low_columns

BOUNCE_US = 8_000


def scan(strokes, rng, period_us=(3_000, 6_000)):
    """What comes of strokes (key, down, up). Rows are read in turn, as the scanner reads them."""

    def closed(us):
        for key, down_us, up_us in strokes:
            settled = down_us + BOUNCE_US <= us < up_us
            if settled or (down_us <= us < up_us + BOUNCE_US and rng.random() < 0.5):
                yield key

    keys, typed, us = KeyFilter(), "", 0
    while us < max(up_us for _, _, up_us in strokes) + 50_000:
        down = {(r, c) for r in range(4) for c in low_columns(closed(us + 200 * r), {r})}
        typed += "".join(KEYPAD_ROWS[r][c] for r, c in keys.scanned(us, down))
        us += rng.randint(*period_us)
    assert keys.idle
    return typed


@pytest.mark.parametrize("seed", range(10))
def test_ten_keys_a_second_with_bounce_and_overlap(seed):
    rng = random.Random(seed)
    keys = "".join(rng.choices(list(POSITIONS), k=30))
    strokes = []
    for n, key in enumerate(keys):
        longest_us = 60_000 if keys[n + 1 : n + 2] == key else 160_000
        strokes.append((key, n * 100_000, n * 100_000 + rng.randint(25_000, longest_us)))
    assert scan(strokes, rng) == keys


def test_one_key_ten_times_a_second():
    strokes = [("0", n * 100_000, n * 100_000 + 60_000) for n in range(50)]
    assert scan(strokes, random.Random(1)) == "0" * 50


def test_a_held_key_does_not_repeat_or_block_the_others():
    strokes = [("1", 0, 2_000_000), ("2", 300_000, 350_000), ("4", 500_000, 550_000)]
    assert scan(strokes, random.Random(1)) == "124"


@pytest.mark.parametrize("keys", ["".join(three) for three in itertools.permutations("1379", 3)])
def test_no_three_corners_of_a_rectangle_type_the_fourth(keys):
    rng = random.Random(keys)
    for _ in range(10):
        strokes = [(key, rng.randint(0, 40_000), rng.randint(60_000, 120_000)) for key in keys]
        typed = scan(strokes, rng)
        assert set(typed) <= set(keys)
        assert len(typed) == len(set(typed))


def test_three_keys_that_make_no_rectangle_all_count():
    strokes = [("1", 0, 200_000), ("2", 40_000, 200_000), ("9", 80_000, 200_000)]
    assert scan(strokes, random.Random(1)) == "129"


def test_a_spike_seen_by_one_scan_is_no_key():
    keys = KeyFilter()
    assert keys.scanned(0, {(1, 1)}) == []
    assert not any(keys.scanned(us, set()) for us in range(3_000, 30_000, 3_000))
    assert keys.scanned(30_000, {(1, 1)}) == []


def test_a_stalled_scanner_does_not_take_one_bounce_for_a_release():
    keys = KeyFilter()
    scans = [(0, True), (3_000, True), (90_000, False), (93_000, True), (96_000, True)]
    pressed = [keys.scanned(us, {(0, 0)} if down else set()) for us, down in scans]
    assert pressed == [[], [(0, 0)], [], [], []]
