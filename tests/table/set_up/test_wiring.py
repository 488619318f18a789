import pytest

from referee.messages.capabilities import Capabilities
from referee.messages.inputs import FlipEdge, PadButton, PadEdge, SlapEdge, TagRead
from tests.table.evening import Evening


@pytest.fixture
def bench():
    evening = Evening(Capabilities(wired_buttons=4, reader=True))
    evening.choose("Set-up", "Wiring test")
    return evening


def edges(bench, button, *times_us):
    """Closing and opening by turns."""
    for at, us in enumerate(times_us):
        bench.table.add(SlapEdge(bench.us + us, button, at % 2 == 0))


def test_a_button_lights_its_own_lamp_and_shows_its_bounce(bench):
    edges(bench, 2, 0, 200, 500, 900, 2_400, 80_000)
    bench.wait(10)
    assert bench.table.lit == {2}
    assert bench.scene.rows[1].cells == ("2", "down", "1", "2", "2.4 ms", "0", "–")
    bench.wait(200)
    edges(bench, 2, 0, 50_000, 50_100, 53_000)  # clean going down, and slower coming up
    bench.wait(200)
    assert bench.scene.rows[1].cells == ("2", "up", "2", "2", "3.0 ms", "0", "–")
    assert [row.cells[1] for row in bench.scene.rows] == ["untried", "up", "untried", "untried"]


def test_spikes_are_noise_and_not_presses_or_bounce(bench):
    edges(bench, 1, 0, 20, 100, 120, 500_000, 500_030)
    bench.wait(600)
    assert bench.scene.rows[0].cells == ("1", "up", "0", "0", "0.0 ms", "2", "–")
    assert bench.cues == []


def test_all_sixteen_keys_show_and_only_a_second_star_leaves(bench):
    for key in "123A456B789C*0#D":
        assert key in bench.scene.text[0].partition("Still to try:")[2]
        bench.keys(key)
        assert bench.scene.text[0].startswith(f"Key: {key}.")
    assert bench.scene.text[0].endswith("All 16 work")
    bench.keys("**")
    assert bench.scene.title == "Set-up"


def test_flip_buttons_tags_and_pads_show(bench):
    assert bench.table.needs == {"reader"}
    bench.hear(FlipEdge(bench.us, 0, True), FlipEdge(bench.us, 3, True))
    bench.hear(TagRead(bench.us, "6F007B3972"), PadEdge(bench.us, PadButton(2, 7), True, 10_000))
    bench.wait(10)
    assert bench.scene.text[1] == "Shared flip button: 1. Tag: 6F007B3972. Pad 2, button 7"
    assert [row.cells[-1] for row in bench.scene.rows] == ["–", "–", "1", "–"]


def test_it_ends_by_itself_if_the_keypad_cannot_end_it(bench):
    bench.wait(100_000)
    bench.slap(1)
    bench.wait(100_000)
    assert bench.scene.title == "Wiring test"
    bench.wait(21_000)
    assert bench.scene.title == "Set-up"
