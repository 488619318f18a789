"""How outputs reach the listeners, and how long a device's problem lasts."""

import queue
import threading
from contextlib import ExitStack, closing

import pytest

from referee.app.box import Box
from referee.app.devices import Devices, open_devices
from referee.config import parse_config
from referee.messages.capabilities import Capabilities
from referee.messages.outputs import LogLine
from referee.messages.problems import HISTORY_DAMAGED, NOT_RECORDING, NOT_SAVING
from referee.messages.settings import Settings
from tests.app.listeners import Hearing
from tests.table.evening import Evening
from tests.table.ratscrew.games import started
from tests.waiting import PATIENCE_S
from tests.words import in_words


def test_a_listener_that_is_stuck_holds_up_no_other():
    free, heard, evening = threading.Event(), queue.SimpleQueue(), Evening()
    listeners = [Hearing(take, LogLine, True) for take in (lambda _: free.wait(), heard.put)]
    with closing(Box(evening.table, Devices(Capabilities()), listeners)) as box:
        try:
            for line in "first", "second":
                evening.stage.emit(LogLine(line))
                box.step(evening.us)
                assert heard.get(timeout=PATIENCE_S) == LogLine(line)
        finally:
            free.set()


@pytest.mark.parametrize("may_block", [False, True])
def test_a_listeners_bug_is_shown_and_logged_and_costs_no_other_output(may_block, caplog):
    heard, evening = [], Evening()

    def fussy(output):
        heard.append(output.line)
        return 1 / (output.line != "bad")

    listeners = [Hearing(fussy, LogLine, may_block)]
    with closing(Box(evening.table, Devices(Capabilities()), listeners)) as box:
        evening.stage.outputs += map(LogLine, ["bad", "good", "bad"])
        for _ in range(2):
            box.step(evening.us)
            for thread in box._listeners.caught_up():
                thread.result()
        notice = "The gadget failed (ZeroDivisionError); the log has the details"
        assert in_words(box.view.notices) == (notice,)
    assert heard == ["bad", "good", "bad", notice]
    assert caplog.text.count("in fussy") == 1


def test_a_missing_reader_is_named_only_during_the_game_that_needs_it(tmp_path):
    evening = started("reader", capabilities=Capabilities(wired_buttons=6, reader=True))
    config = parse_config('[buttons]\nbackend = "keyboard"')
    with ExitStack() as cleanup:
        devices = open_devices(config, Settings(), tmp_path, cleanup)
        box = cleanup.enter_context(closing(Box(evening.table, devices, [])))
        for _ in range(2):
            box.step(evening.us)
        assert "No reader is set up in the configuration" in in_words(box.view.notices)
        evening.stage.home()
        box.step(evening.us)
        assert in_words(box.view.notices) == ()


def test_each_problem_ends_with_its_lifetime():
    evening = started("camera", capabilities=Capabilities(wired_buttons=6, camera=True))
    for kind in NOT_RECORDING, HISTORY_DAMAGED, NOT_SAVING:
        evening.status(kind, kind.name)
    assert evening.view.notices == ("not recording", "history damaged", "not saving")
    evening.stage.home()
    evening.wait(59_000)
    assert evening.view.notices == ("history damaged", "not saving")
    evening.wait(1_000)
    assert evening.view.notices == ("not saving",)
    evening.status(NOT_SAVING, None)
    assert (evening.view.notices, evening.said[-1]) == ((), "Cleared: not saving")
