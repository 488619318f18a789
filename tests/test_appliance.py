"""The box as a service: what it tells systemd, switching off, and a screen that comes and goes."""

import os
import queue
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, closing

import pytest

from referee._front import Front
from referee.app import Box
from referee.config import parse_config
from referee.devices._fittings import open_fittings
from referee.devices._source import Mailbox, clock_us
from referee.screen._display import Display, screen_sockets
from referee.screen._sdl import pygame
from referee.table._inputs import Status
from referee.table._memory import Memory
from referee.table._outputs import Cue, Quit, Said, Signal
from tests.table.evening import Evening

NO_HEADER = '[buttons]\nbackend = "keyboard"\n'


@pytest.fixture
def systemd(tmp_path, monkeypatch):
    """The other end of the notification socket."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        monkeypatch.chdir(tmp_path)  # a socket's path must be short
        listener.bind("notify")
        listener.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", "notify")
        monkeypatch.setenv("WATCHDOG_USEC", "1")
        yield listener


def news(systemd):
    try:
        return systemd.recv(100).decode()
    except BlockingIOError:
        return None


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    def install(script):
        (tmp_path / "systemctl").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "systemctl").chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    return install


@pytest.fixture
def start(tmp_path):
    with ExitStack() as cleanup:

        def start(*listeners):
            fittings = open_fittings(parse_config(NO_HEADER), Memory(), tmp_path, cleanup)
            evening = Evening(fittings.kit)
            box = Box(evening.table, fittings, [evening.outputs.append, *listeners])
            return evening, cleanup.enter_context(closing(box)), fittings

        yield start


def step(evening, box):
    evening.us += 250_000
    box.step(evening.us)


def let_the_clerks_finish(box):
    for clerk in *(clerk for _, clerk in box._clerks), box._power:
        clerk.submit(int).result()


def test_a_listener_that_is_stuck_holds_up_no_other(start):
    free, heard = threading.Event(), queue.SimpleQueue()
    evening, box, _ = start(lambda _: free.wait(), heard.put)
    try:
        for line in "first", "second":
            evening.stage.emit(Said(line))
            step(evening, box)
            assert heard.get(timeout=10) == Said(line)
    finally:
        free.set()


def test_silence_is_logged_and_explained_in_the_sound_menu_alone(start, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    evening, box, fittings = start()
    fittings.sound.take(Cue(Signal.SEATED))
    assert select.select([fittings.sound.statuses], [], [], 10)[0]
    step(evening, box)
    evening.choose("Set-up", "Sound")
    (problem,) = evening.scene.text
    assert (problem.startswith("No sound"), evening.view.notices) == (True, ())
    box.close()
    assert evening.said == [problem]


def test_the_watchdog_is_fed_only_while_the_referee_moves(systemd, start):
    evening, box, _ = start()
    for expected in "READY=1", "WATCHDOG=1":
        step(evening, box)
        box.pulse()
        assert news(systemd) == expected
    box.pulse()
    assert news(systemd) is None


def test_an_input_that_holds_up_every_ruling_starves_the_watchdog(systemd, start):
    evening, box, fittings = start()
    with closing(Mailbox()) as stalled:
        stalled.reported(evening.us)
        fittings.sources.append(stalled)
        step(evening, box)
        box.pulse()
    assert news(systemd) is None


@pytest.mark.parametrize(
    ("device", "expected"),
    [("buttons", None), ("keypad", None), ("screen", "READY=1"), ("reader", "READY=1")],
)
def test_only_a_device_that_a_restart_would_mend_starves_it(systemd, start, device, expected):
    evening, box, _ = start()
    box.mailbox.put(Status(device, "It has gone"))
    step(evening, box)
    box.pulse()
    assert news(systemd) == expected


def test_with_no_screen_or_buttons_the_service_is_ready_and_stops_cleanly(systemd, tmp_path):
    (tmp_path / "box.toml").write_text(NO_HEADER)
    command = [sys.executable, "-m", "referee", "--config", "box.toml", "--data", "data"]
    env = {**os.environ, "SDL_VIDEODRIVER": "no-such-driver", "WATCHDOG_USEC": "100000"}
    systemd.settimeout(30)
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as box:
        try:
            assert [news(systemd), news(systemd)] == ["READY=1", "WATCHDOG=1"]
        finally:
            box.send_signal(signal.SIGTERM)
        while (last := news(systemd)) == "WATCHDOG=1":
            pass
        said = box.stdout.read().splitlines()
    assert (last, box.returncode) == ("STOPPING=1", 0)
    assert len([line for line in said if line.startswith("screen: ")]) == 1


def switch_off(evening, box):
    """Through the box, and as far as systemd's answer."""
    evening.choose("Switch off")
    evening.stage.scenes[-1].key("1")
    step(evening, box)
    let_the_clerks_finish(box)
    step(evening, box)


def test_switching_off_comes_after_the_listeners(systemd, systemctl, start, tmp_path):
    systemctl('read saved < saved; echo "$saved, $*, $NOTIFY_SOCKET" > called')
    evening, box, _ = start(lambda output: (tmp_path / "saved").write_text(repr(output)))
    switch_off(evening, box)
    called = (tmp_path / "called").read_text()
    assert called == "Quit(power_off=True), --no-ask-password poweroff, \n"
    assert evening.scene.text[0] == "Do not unplug yet."
    evening.keys("*")
    assert (evening.scene.title, box.stopping) == ("Switching off", False)


def test_a_refusal_is_shown_and_it_can_be_tried_again(systemd, systemctl, start):
    systemctl("echo 'Call to PowerOff failed: Access denied' >&2; exit 1")
    evening, box, _ = start()
    for _ in range(2):
        switch_off(evening, box)
        assert evening.scene.title == "The box is still on"
        assert evening.view.notices == ("Cannot switch off: Access denied",)
        evening.keys("**")
        assert evening.view.notices == ()


def test_outside_a_service_the_menu_only_quits(systemctl, start, monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    systemctl("exit 0")
    evening, box, _ = start()
    switch_off(evening, box)
    assert [item.label for item in evening.scene.items] == ["Quit"]
    assert Quit() in evening.outputs
    assert box.stopping


class Television:
    """A video socket in a stand-in for /sys, and a driver that works only while it is on."""

    def __init__(self, folder, monkeypatch):
        self._status, self._patch = folder / "card1-HDMI-A-1/status", monkeypatch
        self._status.parent.mkdir()
        self.tries, real_open = 0, Display.open

        def counted(*arguments):
            self.tries += 1
            return real_open(*arguments)

        monkeypatch.setattr(Display, "open", counted)
        monkeypatch.setattr("referee._front.screen_sockets", lambda: screen_sockets(folder))

    def switch(self, *, on, works=True):
        self._status.write_text("connected\n" if on else "disconnected\n")
        self._patch.setenv("SDL_VIDEODRIVER", "dummy" if on and works else "no-such-driver")


@pytest.fixture
def tv(tmp_path, monkeypatch):
    return Television(tmp_path, monkeypatch)


def watch(evening, box, front, seconds):
    for _ in range(seconds):
        evening.us = max(evening.us + 1_000_000, clock_us())
        front.step(box, evening.us)
        box.step(evening.us)


def test_a_late_tv_is_not_tried_until_it_answers_and_keys_work_meanwhile(tv, start):
    tv.switch(on=False)
    evening, box, _ = start()
    with closing(Front(parse_config(""))) as front:
        watch(evening, box, front, 100)
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_KP1))
        watch(evening, box, front, 1)
        assert (tv.tries, evening.scene.title) == (1, "Rat Screw")
        tv.switch(on=True)
        watch(evening, box, front, 1)
        assert front.problem is None
        assert pygame.display.get_surface().get_at((5, 5)) != pygame.Color("black")


def test_a_screen_that_will_not_open_is_tried_ever_less_often(tv, start):
    tv.switch(on=True, works=False)
    evening, box, _ = start()
    with closing(Front(parse_config(""))) as front:
        watch(evening, box, front, 600)
    let_the_clerks_finish(box)
    assert 5 < tv.tries < 12
    assert len(evening.said) == 1


def test_a_failing_flip_leaves_no_key_held_and_the_picture_returns(tv, start, monkeypatch):
    def fail():
        raise pygame.error("no page flip")

    tv.switch(on=True)
    evening, box, _ = start()
    with closing(Front(parse_config(""))) as front:
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_q))
        with monkeypatch.context() as patch:
            patch.setattr(pygame.display, "flip", fail)
            watch(evening, box, front, 1)
        assert evening.view.notices == ("screen: no page flip; check its cable",)
        watch(evening, box, front, 10)
        assert (front.problem, evening.view.notices, box.stopping) == (None, (), False)


@pytest.mark.parametrize(("key", "stops"), [(pygame.K_1, False), (pygame.K_ESCAPE, True)])
def test_a_demo_takes_no_key_but_the_one_that_stops_it(tv, start, key, stops):
    tv.switch(on=True)
    evening, box, _ = start()
    with closing(Front(parse_config(""), watch_only=True)) as front:
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
        watch(evening, box, front, 1)
    assert (box.stopping, evening.scene.title) == (stops, "referee")
