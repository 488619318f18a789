"""A close race shows its photo finish by itself, and play goes on under it."""

import pytest

from tests.table.ratscrew.games import stacked, started, top


def raced(gap_ms):
    evening = stacked("7H 2C 4C 6C", "7S 9D 3D 8D")
    evening.keys("11")
    evening.slap(2, 1, gap_ms=gap_ms)
    return evening


def runners(evening):
    highlight = evening.scene.highlight
    return highlight and [(runner.badge.name, runner.remark) for runner in highlight.runners]


@pytest.mark.parametrize(
    ("gap_ms", "expected"),
    [
        (3.2, [("Bob", "first"), ("Ann", "+3.2 ms")]),
        (30, [("Bob", "first"), ("Ann", "+30.0 ms")]),
        (31, None),
    ],
)
def test_only_a_close_race_is_shown(gap_ms, expected):
    assert runners(raced(gap_ms)) == expected


def test_a_dead_heat_shows_no_margin():
    assert [remark for _, remark in runners(raced(0))] == ["dead heat", "dead heat"]


def test_the_next_pile_is_played_and_seen_meanwhile_and_it_goes_by_itself():
    evening = raced(5)
    evening.wait(2000)
    evening.keys("1")
    assert (top(evening), len(runners(evening))) == ("9D", 2)
    evening.wait(2000)
    assert (top(evening), runners(evening)) == ("9D", None)


def test_an_undo_takes_it_away():
    evening = raced(5)
    evening.keys("*#")
    assert (top(evening), runners(evening)) == ("7H 7S", None)


def test_with_unseen_cards_it_shows_at_once_under_the_first_name():
    evening = started("ask", 3)
    evening.slap(3, 1, 2, gap_ms=20)
    assert evening.scene.question.fills
    assert [remark for _, remark in runners(evening)] == ["first", "+20.0 ms"]
