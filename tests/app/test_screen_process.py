"""The screen's real process behind the real loop."""

import os
import pickle
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from referee.config import Config
from referee.messages.inputs import Shown
from referee.messages.outputs import Cue, Lit, Signal
from referee.runtime.source import clock_us
from referee.runtime.watched_thread import WatchedChild
from referee.screen.process.link import ScreenLink
from referee.screen.process.messages import Stamping
from tests.app.live_box import live_box
from tests.benchmarks.program import family
from tests.waiting import until, until_readable
from tests.words import in_words


@pytest.fixture
def watchdog(monkeypatch):
    """The clock by which the screen is found to have hung. It stands still until it is moved."""
    clock = SimpleNamespace(now_s=0, monotonic=lambda: clock.now_s)
    monkeypatch.setattr("referee.screen.process.link.HANG_S", 2)
    monkeypatch.setattr("referee.screen.process.link.time", clock)
    return clock


@pytest.fixture
def live(tmp_path, watchdog):
    with live_box(tmp_path) as live:
        yield live


def test_a_key_5_ms_behind_a_wired_button_is_a_dead_heat(live):
    """How promptly the screen stamps a key is for `make bench-dead-heat`."""
    live.turn_cards(2)
    assert live.slap_ahead_of_a_key(by_us=5_000).tied
    assert os.getpriority(os.PRIO_PROCESS, live.screen_pid) >= min(19, os.nice(0) + 10)


@pytest.mark.parametrize(("harm", "word"), [(signal.SIGKILL, "stopped"), (signal.SIGSTOP, "hung")])
def test_a_failed_screen_is_replaced_and_loses_no_slap_or_card(live, watchdog, harm, word):
    def is_replaced():
        watchdog.now_s += harm == signal.SIGSTOP and live.screen_pid == failed
        return f"The screen {word}, and was started again" in in_words(live.box.view.notices)

    live.turn_cards(2)
    os.kill(failed := live.screen_pid, harm)
    assert (live.slap().seat, live.game.position[1].piles) == (1, 1)
    until(lambda: Cue(Signal.WON, (1,)) in live.heard and Lit(frozenset({1})) in live.heard)
    until(is_replaced, lambda: live.box.view.notices)
    live.turn_cards(1)  # it counts once the new process has shown it
    assert live.screen_pid != failed
    assert not Path(f"/proc/{failed}").exists()
    assert [player.cards for player in live.game.position.players] == [500, 499]


def test_a_key_that_was_down_when_the_screen_died_can_slap_again(live):
    live.turn_cards(2)
    live.keys.send("p", "down")
    until(lambda: live.game.position[2].piles == 1)
    os.kill(live.screen_pid, signal.SIGKILL)
    live.turn_cards(2)
    live.keys.send("p")
    assert until(lambda: live.game.position[2].piles == 2)


def test_rulings_wait_for_inputs_that_are_being_stamped_but_not_for_long(monkeypatch):
    monkeypatch.setattr(WatchedChild, "_serve_a_child", lambda _: None)
    with closing(ScreenLink(Config())) as screen:

        def after(message, now_us):
            screen._their_end.send(pickle.dumps(message))
            return screen.collect(now_us)

        us = clock_us()
        assert after(Stamping(us), us + 900) == ([], us)
        assert after([Shown(us + 5, 1)], us + 1000) == ([Shown(us + 5, 1)], None)
        assert after(Stamping(us), us + 60_000) == ([], None)


def test_even_a_frozen_screen_does_not_outlive_the_box(tmp_path):
    (config := tmp_path / "box.toml").write_text('[buttons]\nbackend = "keyboard"\n')
    play = "play", "ratatat", "--players", "Ann,Bob", "--tape", tmp_path / "tape"
    command = [sys.executable, "-m", "referee", *play, "--config", config]
    with subprocess.Popen(command, env=os.environ | {"SDL_VIDEODRIVER": "dummy"}) as box:
        try:
            until(lambda: (tmp_path / "tape").exists() and (tmp_path / "tape").read_text())
            (screen,) = (
                pid
                for pid in family(box.pid)
                if "referee.screen" in Path(f"/proc/{pid}/cmdline").read_text()
            )
            watched = os.pidfd_open(screen)
            os.kill(screen, signal.SIGSTOP)
        finally:
            box.kill()
    with open(watched) as handle:  # noqa: PTH123 - a descriptor, which is readable once it has ended
        until_readable(handle)
