"""One evening in the life of the real unit, under systemd as PID 1. The tests run in order.

Unlike the other kernel tests these run on the host, which alone can see the guest's screen.
"""

import compileall
import contextlib

import pytest

from referee.messages.capabilities import Capabilities
from referee.runtime.sdl import pygame
from referee.screen.drawing.theme import RAIL
from tests.kernel.service.machine import PROJECT, Machine
from tests.table.evening import Evening, seated

# Nothing is a good slap on the few cards that are turned, and everyone can afford many bad ones.
CONFIG = '[ratscrew]\ncards = "box"\npatterns = ["hoagie"]\npenalty_face_up = false\n'
TV = "/sys/class/drm/card0-Virtual-1/status"
CONSOLE_GREEN = (0, 170, 0)
TAP = (1, 0)


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    compileall.compile_dir(PROJECT / "referee", quiet=1)  # the guest would, slowly, at each start
    with contextlib.closing(Machine(tmp_path_factory.mktemp("box", numbered=False))) as machine:
        machine.ask("install", CONFIG)
        yield machine


@pytest.fixture
def box(machine, request):
    if request.session.testsfailed:
        pytest.skip("an earlier part of the evening failed")
    yield machine
    if request.session.testsfailed and machine.running:
        print(*machine.journal(), sep="\n")


def after(box, action, wanted):
    """The first line with these words that the journal gains."""
    before = len(box.journal())
    action()
    return box.wait_for(lambda: next((x for x in box.journal()[before:] if wanted in x), None))


def slapper(box, *request):
    return after(box, lambda: box.ask(*request), "wrong slap").partition(":")[0]


def share(picture, colour):
    matching = pygame.mask.from_threshold(picture, colour, (4, 4, 4, 255)).count()
    return matching / (picture.width * picture.height)


def shows_the_program(box, name):
    """Its rail of hints, and a good deal of felt above it."""
    picture = box.screen(name)
    red, green, blue, _ = pygame.transform.average_color(picture)
    return share(picture, RAIL) > 0.04 and green > max(red, blue, 50)


def test_it_is_ready_as_its_own_user_with_the_tv_off(box):
    box.shell(f"echo off > {TV}; systemctl start referee")
    assert box.shell("cat /proc/1/comm") == "systemd"
    assert box.unit("ActiveState") == "active"
    assert box.shell(f"stat -c %U /proc/{box.unit('MainPID')}") == "referee"


def test_sigterm_ends_it_cleanly(box):
    box.shell("systemctl stop referee")
    assert (box.unit("Result"), box.unit("ExecMainStatus")) == ("success", "0")
    box.shell("systemctl start referee")


def test_a_game_starts_by_numpad_pins_and_pads_with_no_screen(box):
    pid = box.unit("MainPID")
    box.wait_for(lambda: "screen: " in box.shell(f"journalctl -o cat _PID={pid}"))
    box.keys("kp_1")
    box.settle()
    assert box.ask("slap_and_see", 4, 22)
    for name, number in ("left", 1), ("right", 2):
        after(box, lambda name=name: box.ask("plug", name), f"Pad {number} is plugged in")
    for seat, (name, button) in enumerate([("left", 1), ("left", 2), ("right", 1)], 2):
        after(box, lambda n=name, b=button: box.ask("pad", n, b, *TAP), f"Seat {seat} is on pad")
    box.keys("kp_enter", "kp_5")
    box.settle()
    assert slapper(box, "slap", 4) == "Player 1"
    assert slapper(box, "pad", "left", 2, *TAP) == "Player 3"
    this_start = box.shell(f"journalctl -o cat _PID={box.unit('MainPID')}").splitlines()
    assert len([line for line in this_start if line.startswith("screen: ")]) == 1


def test_the_picture_comes_when_the_tv_does(box):
    assert not shows_the_program(box, "tv-off")
    after(box, lambda: box.shell(f"echo detect > {TV}"), "Cleared: screen")
    box.wait_for(lambda: shows_the_program(box, "game"))
    assert slapper(box, "pad", "right", 1, *TAP) == "Player 4"


def test_a_pad_pulled_out_while_held_returns_to_its_own_seats(box):
    assert slapper(box, "pad", "left", 1, 1) == "Player 2"
    after(box, lambda: box.ask("unplug", "left"), "Pad 1 is unplugged")
    after(box, lambda: box.ask("plug", "left"), "Pad 1 is plugged in")
    assert slapper(box, "pad", "left", 1, *TAP) == "Player 2"


def test_check_finds_no_fault_in_the_pins_that_the_service_holds(box):
    groups = " ".join(f"-G {group}" for group in box.unit("SupplementaryGroups").split())
    report = box.shell(f"runuser -u referee -g referee {groups} -- referee check")
    assert "pins are held by the running referee" in report
    assert "a screen is on card0-Virtual-1" in report
    assert report.endswith("No faults.")


def test_the_game_goes_on_while_the_tv_is_away(box):
    box.shell(f"echo off > {TV}")
    box.settle()
    assert slapper(box, "slap", 4) == "Player 1"
    box.shell(f"echo detect > {TV}")
    box.settle()
    box.wait_for(lambda: shows_the_program(box, "tv-back"))
    assert box.unit("NRestarts") == "0"


@pytest.mark.parametrize(("harm", "word"), [("KILL", "stopped"), ("STOP", "hung")])
def test_a_failed_screen_is_replaced_and_no_slap_or_card_is_lost(box, harm, word):
    def cards():
        tape = box.shell("referee history 1 --tape")
        return tape.count('"flip"')

    before, lines = cards(), len(box.journal())
    box.shell(f"kill -{harm} $(grep -la '[r]eferee.screen' /proc/*/cmdline | cut -d/ -f3)")
    assert slapper(box, "slap", 4) == "Player 1"
    box.ask("slap", 21)  # the flip button
    box.wait_for(lambda: any(f"The screen {word}" in line for line in box.journal()[lines:]))
    box.wait_for(lambda: cards() == before + 1)
    box.wait_for(lambda: shows_the_program(box, f"screen-{word}"))
    assert box.unit("NRestarts") == "0"
    box.settle()  # for longer than a claim window
    if any("takes the pile" in line for line in box.journal()[lines:]):
        box.ask("slap", 21)  # that card lost a challenge, and later tests need a pile to slap
        box.wait_for(lambda: cards() == before + 2)


def test_the_watchdog_restarts_it_and_the_game_is_offered_again(box):
    hung = box.unit("MainPID")
    box.settle()
    box.shell(f"systemctl service-watchdogs yes; kill -STOP {hung}")
    box.wait_for(lambda: box.unit("MainPID") != hung)
    box.shell("systemctl service-watchdogs no")
    box.wait_for(lambda: box.unit("ActiveState") == "active")
    assert any("Watchdog timeout (limit 15s)" in line for line in box.journal())
    assert box.unit("NRestarts") == "1"
    box.wait_for(lambda: shows_the_program(box, "offer"))

    box.keys("kp_1")
    box.settle()
    box.screen("resumed")
    box.ask("slap", 4)  # it asks each player to press, since some were on pads
    box.settle()
    assert slapper(box, "slap", 4) == "Player 1"
    after(box, lambda: box.ask("pad", "right", 7, *TAP), "Seat 2 is on pad")
    assert slapper(box, "pad", "right", 7, *TAP) == "Player 2"


# It runs beside referee-notice, at the very end.
WATCH_LAMPS = """
cat > /usr/lib/systemd/system-shutdown/watch-lamps <<'END'
#!/bin/sh
for _ in $(seq 300); do
  lamps=$(cat /sys/bus/gpio/devices/gpiochip0/sim_gpio2[2-7]/value | tr -d '\\n')
  [ "$lamps" = 111111 ] && break
  sleep 0.2
done
echo "lamps $lamps" > /dev/ttyS0
sleep 5
END
chmod +x /usr/lib/systemd/system-shutdown/watch-lamps
"""


def keys_from_the_pause_menu(*labels):
    """Found by rehearsing on the host."""
    rehearsal = Evening(Capabilities(can_power_off=True), seating=seated("Ann", "Bob"))
    rehearsal.keys("1##")
    for label in labels:
        yield next(f"kp_{i.key}" for i in rehearsal.scene.items if i.label.startswith(label))
        rehearsal.choose(label)


def test_the_menu_switches_it_off_and_says_when_to_unplug(box):
    box.shell(WATCH_LAMPS)
    box.keys("kp_enter", *keys_from_the_pause_menu("End", "Leave it", "Switch off", "Switch off"))
    box.wait_for(lambda: share(box.screen("safe"), CONSOLE_GREEN) > 0.5, 0.3)
    box.wait_for(lambda: not box.running)
    console = box.console.read_text(errors="replace")
    assert "lamps 111111" in console
    assert "reboot: Power down" in console
