import pytest

from referee.messages.capabilities import Capabilities
from referee.messages.inputs import SlapEdge
from tests.table.evening import Evening


@pytest.fixture
def bench():
    evening = Evening()
    evening.choose("Set-up", "Fairness test")
    return evening


def press_both(bench, *skews_us):
    for us in skews_us:
        bench.press(2, 25)
        bench.press(5, 25 + us / 1000)
        bench.wait(300)


def figures(bench):
    return dict(row.cells for row in bench.scene.rows)


def test_it_measures_the_skew_and_suggests_twice_the_worst(bench):
    press_both(bench, *[8] * 27, -3, 0)
    bench.keys("#")
    assert "Suggested dead_heat_us" not in figures(bench)
    press_both(bench, -31)
    assert figures(bench) == {
        "Presses": "30 of 30",
        "Button 2 was first": "27",
        "Button 5 was first": "2",
        "Usual gap": "8 µs",
        "Worst gap": "31 µs",
        "Dead heat now": "100 µs",
        "Suggested dead_heat_us": "70 µs",
    }
    bench.keys("#")
    assert bench.stage.settings.ratscrew.dead_heat_us == 70


def test_lone_presses_other_pairs_and_keys_are_left_out(bench):
    bench.slap(2)
    press_both(bench, 5)
    bench.slap(3, 4, gap_ms=1)
    bench.hear(SlapEdge(bench.us, 2, True, 10_000), SlapEdge(bench.us + 3_000, 5, True, 10_000))
    bench.wait(100)
    assert (figures(bench)["Presses"], figures(bench)["Worst gap"]) == ("1 of 30", "5 µs")
    assert bench.scene.text[1].startswith("Presses on one input only")
    bench.keys("D")
    assert bench.scene.rows == ()


def test_a_wide_gap_is_put_down_to_the_wiring(bench):
    press_both(bench, *[900] * 30)
    assert "filter" in bench.scene.text[0]


def test_it_is_not_offered_without_wired_buttons():
    evening = Evening(Capabilities())
    evening.choose("Set-up")
    assert "Fairness test" not in [item.label for item in evening.scene.items]
