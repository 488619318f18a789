from referee.devices.button_lines import FLOOD_EDGES, FLOOD_REST_US, ButtonLines
from referee.messages.inputs import FlipEdge, SlapEdge
from referee.table.button_health import ButtonHealth


def started():
    lines = ButtonLines([4, 5], {0: 21, 2: 20}, resolution_us=7)
    for pin in lines.unchecked(0):
        lines.level(pin, False, 0)
    assert lines.corrections(0) == []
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
    lines.level(4, False, 3_000)
    assert lines.corrections(2_999) == []
    assert lines.corrections(3_000) == [SlapEdge(3_000, 1, False, 7, doubtful=True)]
    assert lines.unchecked(9_000) == lines.corrections(9_000) == []


def test_an_edge_that_was_only_on_its_way_is_not_corrected():
    lines = started()
    lines.level(4, True, 9_000)  # read during a tap, and stamped after it
    lines.edge(4, 2_000, True)
    lines.edge(4, 7_000, False)
    assert lines.corrections(20_000) == []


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
    lines.level(4, False, later_us)
    assert [edge.closed for edge in lines.corrections(later_us)] == [False]


def test_the_table_does_not_believe_a_flood_anew_each_time_it_is_tried():
    lines, health, believed_us = started(), ButtonHealth(), []
    for n, us in enumerate(range(0, 3 * FLOOD_REST_US, 100)):
        lines.resting(us)
        believed_us += [edge.us for edge in lines.edge(4, us, n % 2 == 0) if health.trusts(edge)]
    assert max(believed_us) < FLOOD_REST_US

    health.trusts(SlapEdge(5_000_000, 1, False))  # the flood ends
    assert health.trusts(SlapEdge(6_000_000, 1, True))


def test_long_chatter_is_no_flood():
    lines = started()
    assert all(lines.edge(4, n * 500, n % 2 == 0) for n in range(4_000))
