"""The box as a service: what it tells systemd, and switching off."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from referee.app.box import Box
from referee.app.devices import open_devices
from referee.config import parse_config
from referee.messages.inputs import Status
from referee.messages.outputs import Cue, Quit, Signal
from referee.messages.problems import BUTTONS_OUT, KEYPAD_OUT, READER_OUT, SCREEN_OUT, SOUND_OUT
from referee.messages.settings import Settings
from referee.runtime.source import Mailbox
from tests.app.listeners import Hearing
from tests.table.evening import Evening
from tests.waiting import PATIENCE_S, until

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
            devices = open_devices(parse_config(NO_HEADER), Settings(), tmp_path, cleanup)
            evening = Evening(devices.capabilities)
            box = Box(evening.table, devices, [Hearing(evening.outputs.append), *listeners])
            return evening, cleanup.enter_context(closing(box)), devices

        yield start


def step(evening, box):
    evening.us += 250_000
    box.step(evening.us)


def let_systemd_answer(box):
    box._power.caught_up().result()


def test_silence_is_logged_and_explained_in_the_sound_menu_alone(start, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    evening, box, _ = start()
    evening.stage.emit(Cue(Signal.SEATED))
    step(evening, box)
    until(lambda: box.step(evening.us) and SOUND_OUT in evening.stage.problems)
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
    evening, box, devices = start()
    with closing(Mailbox()) as stalled:
        stalled.reported(evening.us)
        devices.sources.append(stalled)
        step(evening, box)
        box.pulse()
    assert news(systemd) is None


@pytest.mark.parametrize(
    ("device", "expected"),
    [(BUTTONS_OUT, None), (KEYPAD_OUT, None), (SCREEN_OUT, "READY=1"), (READER_OUT, "READY=1")],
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
    systemd.settimeout(PATIENCE_S)
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as box:
        try:
            assert [news(systemd), news(systemd)] == ["READY=1", "WATCHDOG=1"]
            assert box.stdout.readline().startswith("screen: ")
        finally:
            box.send_signal(signal.SIGTERM)
        while (last := news(systemd)) == "WATCHDOG=1":
            pass
        said = box.stdout.read().splitlines()
    assert (last, box.returncode) == ("STOPPING=1", 0)
    assert [line for line in said if "screen" in line] == []


def switch_off(evening, box):
    """Through the box, and as far as systemd's answer."""
    evening.choose("Switch off")
    evening.stage.scenes[-1].key("1")
    step(evening, box)
    let_systemd_answer(box)
    step(evening, box)


def test_switching_off_comes_after_the_listeners(systemd, systemctl, start, tmp_path):
    systemctl('read saved < saved; echo "$saved, $*, $NOTIFY_SOCKET" > called')
    saver = Hearing(lambda output: (tmp_path / "saved").write_text(repr(output)), Quit, True)
    evening, box, _ = start(saver)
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
