import pytest

from referee.rules.ratscrew.events import Down, Flip, Up
from referee.timing.switch import Switch
from tests.rules.ratscrew.game import ANN, BOB, dealt


def presses(edges, quiet_us=30_000):
    """`edges` is like "0v 200^": a time in microseconds, then down or up."""
    switch = Switch(quiet_us)
    touches = [switch.edge(int(edge[:-1]), closed=edge[-1] == "v") for edge in edges.split()]
    switch.run_until(10**9)
    return [touch.us for touch in touches if touch and touch.pressed]


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        pytest.param("100v 300^ 900v 1100^ 1500v 80000^", [100], id="bounce keeps the first edge"),
        pytest.param("100^ 300v 80000^", [100], id="the first edge may be rising"),
        pytest.param("100v 300v 80000^", [100], id="two edges may go the same way"),
        pytest.param("0v 1000^", [0], id="one millisecond is a press"),
        pytest.param("0v 999^", [], id="less is noise"),
        pytest.param("0v 600^ 3599v 3999^", [0], id="closed time adds up"),
        pytest.param("0v 600^ 3600v 9000^", [3600], id="noise neither blocks nor back-dates"),
        pytest.param("0v 5000^ 34999v 50000^", [0], id="too soon after a release"),
        pytest.param("0v 5000^ 35000v 50000^", [0, 35000], id="after a rest"),
        pytest.param("0v 900000v 950000^", [0], id="held"),
    ],
)
def test_first_edge_debounce(edges, expected):
    assert presses(edges) == expected


def test_long_chatter_on_release_is_no_new_press():
    chatter = " ".join(f"{us}^ {us + 4000}v" for us in range(80_000, 237_000, 10_000))
    assert presses(f"0v {chatter} 240000^") == [0]


def double():
    return dealt("7 2", "7 3").flip(2)


def test_no_ruling_is_made_while_an_earlier_press_is_undecided():
    game = double().tell(Down, ANN).tell(Up, ANN, after_ms=0.1).press(BOB, 0.2).wait(2)
    assert game.ruled == []
    assert game.tell(Down, ANN, after_ms=0.5).wait(1).ruled == [("slap-won", ANN)]


def test_a_fizzing_button_cannot_hold_up_the_others():
    game = double()
    for us in range(game.us, game.us + 2_000_000, 2000):
        game.timeline.add(Down(us, ANN))
        game.timeline.add(Up(us + 1, ANN))
    assert game.press(BOB, 1).wait(30).ruled == [("slap-won", BOB)]


def test_an_event_that_comes_after_a_later_one_was_used_is_marked():
    game = double().slap(BOB)
    taped = game.timeline.add(Flip(2_300_000))
    assert taped.us >= game.last.us
    assert taped.us - taped.late_us == 2_300_000


def test_an_event_is_not_late_merely_because_time_has_passed():
    game = double().wait(5000)
    assert game.timeline.add(Down(2_300_000, BOB)).late_us == 0
    assert game.wait(0).last.us == 2_300_000
