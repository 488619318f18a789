from referee.devices._button_lines import FLOOD_EDGES, FLOOD_REST_US, ButtonLines
from referee.table._inputs import FlipEdge, SlapEdge


def started():
    lines = ButtonLines([4, 5], {0: 21, 2: 20}, resolution_us=7)
    for pin in lines.unchecked(0):
        assert lines.level(pin, 0, closed=False) == []
    return lines


def test_pins_become_buttons():
    lines = started()
    assert lines.edge(5, 10, True, doubtful=True) == [SlapEdge(10, 2, True, 7, doubtful=True)]
    assert lines.edge(21, 11, True) == [FlipEdge(11, 0, True)]
    assert lines.edge(20, 12, False) == [FlipEdge(12, 2, False)]


def test_the_level_is_read_once_after_a_burst_and_corrects_a_lost_edge():
    lines = started()
    lines.edge(4, 1_000, True)
    assert lines.unchecked(999) == []
    assert lines.unchecked(1_000) == [4]
    assert lines.level(4, 3_000, closed=False) == [SlapEdge(3_000, 1, False, 7, doubtful=True)]
    assert lines.unchecked(9_000) == []


def test_a_flooding_line_rests_as_closed_and_is_tried_again():
    lines = started()
    edges = [edge for us in range(5_000) for edge in lines.edge(4, us, us % 2 == 0)]
    assert len(edges) == FLOOD_EDGES
    assert edges[-1].closed
    assert lines.resting(5_000) == {4}
    assert lines.unchecked(5_000) == []
    assert lines.edge(5, 5_000, True) == [SlapEdge(5_000, 2, True, 7)]

    later_us = 5_000 + FLOOD_REST_US
    assert lines.resting(later_us) == set()
    assert 4 in lines.unchecked(later_us)
    assert [edge.closed for edge in lines.level(4, later_us, closed=False)] == [False]


def test_long_chatter_is_no_flood():
    lines = started()
    assert all(lines.edge(4, n * 500, n % 2 == 0) for n in range(4_000))
