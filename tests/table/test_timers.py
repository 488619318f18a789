"""Timers, which belong to a scene."""

from referee.table.ui.menu import Menu
from tests.table.evening import Evening
from tests.table.ratscrew.games import started


def opened(evening):
    evening.stage.open(scene := Menu(evening.stage, "A scene"))
    return scene


def test_timers_ring_once_in_order_and_each_at_its_own_time():
    evening, rang = Evening(), []
    scene, start_us = opened(evening), evening.us
    for after_us in 30, 10, 20:
        scene.timers.add(lambda: rang.append(evening.stage.now_us - start_us)).start(after_us)
    assert evening.table.deadline_us == start_us + 10
    evening.table.run_until(start_us + 1000)
    evening.table.run_until(start_us + 2000)
    assert rang == [10, 20, 30]


def test_a_timer_ends_with_its_scene():
    evening, rang = Evening(), []
    opened(evening).timers.add(lambda: rang.append(True)).start(1000)
    evening.stage.back()
    evening.wait(5)
    assert (rang, evening.table.deadline_us) == ([], None)


def test_a_timer_on_game_time_stands_still_in_a_pause():
    evening = started("ask")
    timer = evening.stage.scenes[-1].live.timer()
    timer.start(2_000_000)
    opened(evening)
    evening.wait(60_000)
    evening.stage.back()
    evening.wait(1900)
    assert timer.running
    evening.wait(100)
    assert not timer.running
