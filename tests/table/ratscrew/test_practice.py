"""The reaction test and the drill."""

from random import Random

import pytest

from referee.messages.dates import Moment, Today
from referee.messages.inputs import DateChanged
from referee.messages.settings import Settings
from referee.messages.views import RatScrewView
from referee.rules.ratscrew.decoys import pile_ending_in, practisable
from referee.rules.ratscrew.house import PRESETS
from referee.rules.ratscrew.patterns import PATTERNS, Sight, find
from referee.store.database.settings import rows_for, settings_from
from tests.table.evening import Evening, seated


@pytest.mark.parametrize("in_force", [tuple(PATTERNS), *((name,) for name in PATTERNS)])
def test_only_the_last_card_of_a_pile_shows_a_pattern(in_force):
    chance = Random(1)
    for pattern in practisable(in_force):
        piles = {pile_ending_in(pattern, in_force, chance) for _ in range(4)}
        assert len(piles) > 1
        for pile in piles:
            shown = [find(Sight(pile[: n + 1], pile[0]), in_force) for n in range(len(pile))]
            assert [pattern in each.patterns for each in shown] == [
                *[False] * (len(pile) - 1),
                True,
            ]


def showing(evening):
    scene = evening.scene
    return find(Sight(scene.top, scene.bottom), evening.stage.settings.ratscrew.patterns).patterns


def spot(evening, on_a_pattern, on_a_decoy=lambda: None):
    """Play every pile through, acting as each card shows."""
    seen = None
    while isinstance(evening.scene, RatScrewView):
        if evening.scene.top and evening.scene.top != seen:
            seen = evening.scene.top
            on_a_pattern(showing(evening)) if showing(evening) else on_a_decoy()
        evening.us = evening.table.deadline_us
        evening.wait(0)


def test_the_test_gives_the_slow_a_head_start_and_a_drummer_gains_nothing():
    evening = Evening(seating=seated("Ann", "Bob", "Cy"))
    evening.choose("Rat Screw")
    evening.keys("A")
    evening.choose("Reaction test")
    evening.keys("#")
    drummed = []

    def slap(_):
        for button, ms in (1, 300), (2, 720), (3, 200):
            evening.press(button, after_ms=ms)

    spot(evening, slap, lambda: drummed.append(evening.press(3, after_ms=300)))
    assert [row.cells[1:] for row in evening.scene.rows] == [
        ("6 of 6", "300.0 ms", "none"),
        ("6 of 6", "720.0 ms", "420 ms"),
        ("0 of 6", "–", "unchanged"),
    ]
    assert len([cue for cue in evening.cues if cue[1:] == (3,)]) == len(drummed) + 6  # each press
    evening.keys("#")
    assert evening.stage.settings.handicaps == {"Ann": 0, "Bob": -420}


def test_a_drill_gives_times_by_pattern_and_keeps_them_by_week_and_player():
    evening = Evening(players=("Ann",))
    evening.choose("Practice", "Ann")
    unknown = (Today(since=Moment(0, boot=boot)) for boot in ("one boot", "the next"))
    known = (Today(monday, monday) for monday in ("2026-03-02", "2026-03-09"))
    for today, slower_ms in zip((*unknown, *known), (300, 200, 100, 0), strict=True):
        evening.hear(DateChanged(evening.us, today))
        evening.keys("#")
        spot(
            evening,
            lambda shown, ms=slower_ms: evening.press(5, ms + 400 + 200 * ("double" not in shown)),
        )
    assert [row.cells for row in evening.scene.rows][:2] == [
        ("double", "4 of 4", "400 ms", "500 ms"),
        ("sandwich", "4 of 4", "600 ms", "700 ms"),
    ]
    evening.keys("A")
    weeks = [row.cells[:3] for row in evening.scene.rows]
    assert weeks == [
        ("no date", "700 ms", "900 ms"),
        ("no date", "600 ms", "800 ms"),
        ("2 Mar 2026", "500 ms", "700 ms"),
        ("9 Mar 2026", "400 ms", "600 ms"),
    ]

    settings = evening.stage.settings
    stored, _ = settings_from(rows_for(["drills"], settings, Settings()), Settings())
    assert stored.drills == settings.drills


def test_a_drill_with_more_patterns_than_fit_on_a_screen_shows_them_all():
    def pages():
        first, scenes = evening.scene, []
        while not scenes or evening.scene != first:
            scenes.append(evening.scene)
            evening.keys("B")
        return scenes

    evening = Evening(ratscrew=PRESETS["party"])
    patterns = list(practisable(PRESETS["party"].patterns))
    evening.choose("Practice")
    assert [item.label for item in evening.scene.items] == patterns[:9]
    assert evening.scene.text[1] == "Also flush and joker."
    evening.keys("#")
    spot(evening, lambda _: evening.press(1, 400))
    assert [row.cells[0] for page in pages() for row in page.rows] == patterns
    evening.keys("A")
    assert [name for page in pages() for name in page.columns[1:-1]] == patterns
