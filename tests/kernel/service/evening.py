"""Two evenings with a box that has only what the installer gave it. The tests run in order."""

import json
import os
import re

import pytest

from tests.kernel.service import card, senses
from tests.kernel.service.card import DATA
from tests.kernel.service.family import AKIKO, ANN, ANNS_LAMP, PINS
from tests.packaging.debian_root import OWNER, PASSWORD

SYSTEMS = {
    "debian12": ("bookworm", "--no-camera"),
    "debian13": ("trixie", "--no-camera"),
    "camera": ("bookworm", ""),
}
# Nothing is a good slap on the few cards that the box deals, so a game can be lost on purpose.
CONFIG = f"""
players = ["{ANN}", "{AKIKO}"]
[ratscrew]
patterns = ["hoagie"]
penalty_cards = 6
penalty_face_up = false
"""
SAID, UNSAID = f"{ANN}.", "Seat 2."
TV = "/sys/class/drm/card0-Virtual-1/status"
JAPANESE = "/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc"
CONSOLE_GREEN = (0, 170, 0)
TAP = (1, 0)
CHECK = "referee check --data $(mktemp -d)"  # it has no voice to try, which would take minutes


@pytest.fixture(scope="module", params=SYSTEMS)
def system(request):
    return request.param


@pytest.fixture(scope="module")
def root(system, folder):
    """The card's files, as they were before the first boot."""
    root = card.install(folder / "root", *SYSTEMS[system], CONFIG)
    if "COMMIT" not in os.environ:  # another commit's voice may have other modules
        card.render(root, SAID, UNSAID)
    return root


def wrong_slapper(box, action):
    return box.after(action, "wrong slap").partition(":")[0]


def plug_pad(box, name, number):
    box.after(lambda: box.ask("plug", name), f"Pad {number} is plugged in")
    box.wait(0.3)  # a pad's first reports are not presses


def as_owner(box, command):
    return box.shell(f"runuser --login {OWNER} --command '{command}' || true")


def has_lamps(root):
    """Debian has no python3-lgpio, as Raspberry Pi OS has, and pip has none for Python 3.13."""
    return not (root / "/usr/bin/python3.13").exists()


# The first evening


def test_it_boots_into_the_first_menu(box, family):
    box.wait_for(lambda: box.unit("ActiveState") == "active", 2)
    assert box.shell(f"stat -c %U /proc/{box.unit('MainPID')}") == "referee"
    family.see("Rat Screw", "Switch off", picture="menu")
    assert not senses.reads(box.screen(), ANN)


def test_players_take_seats_under_names_in_any_script(box, family, root):
    family.choose("Rat Screw")
    if has_lamps(root):
        assert box.ask("slap_and_see", PINS[ANN], ANNS_LAMP)
    family.sit_down()
    family.see(AKIKO, picture="seats", font=root / JAPANESE)
    assert not senses.reads(box.screen(), "太郎", root / JAPANESE)


def test_a_race_is_ruled_shown_and_spoken(box, family, root):
    voice = card.voice_in(root / DATA)
    family.start_the_game()
    since = len(box.sound())
    ruling = box.after(lambda: family.slap(ANN, AKIKO), f"before {AKIKO}")
    margin = re.fullmatch(f"{ANN}.* ([0-9.]+) ms before {AKIKO}.*", ruling)[1]
    assert float(margin) == pytest.approx(20, abs=2)
    family.see(f"{margin} ms", picture="race")
    family.hear(voice.samples(SAID), since)
    assert not senses.hears(box.sound()[since:], voice.samples(UNSAID))


def test_the_table_names_the_winner(box, family):
    family.name_the_winner(ANN)
    family.see(f"{ANN} wins", picture="named")
    family.leave_the_results()


def test_a_round_of_rat_a_tat_cat_is_scored(box, family):
    family.choose("Rat-a-Tat Cat")
    family.start_the_game()
    family.score_a_round("9876", "5678")
    family.see("30", "26", picture="sheet")
    family.end_the_scoring()
    family.leave_the_results()


# It runs beside referee-notice, at the very end.
WATCH_LAMPS = """
cat > /usr/lib/systemd/system-shutdown/watch-lamps <<'END'
#!/bin/sh
for _ in $(seq 30); do
  lamps=$(cat /sys/bus/gpio/devices/gpiochip0/sim_gpio2[2-7]/value | tr -d '\\n')
  [ "$lamps" = 111111 ] && break
  sleep 0.2
done
echo "lamps $lamps" > /dev/ttyS0
END
chmod +x /usr/lib/systemd/system-shutdown/watch-lamps
"""


def test_the_menu_switches_it_off_and_says_when_to_unplug(box, family):
    box.shell(WATCH_LAMPS)
    box.shell(f"echo 'w {TV} - - - - off' > /etc/tmpfiles.d/tv-off.conf")  # for the next boot
    family.switch_off()
    box.watch("safe", lambda tv: senses.share(tv, CONSOLE_GREEN) > 0.5)
    box.wait_for(lambda: not box.running)
    console = box.console.read_text(errors="replace")
    assert "lamps 111111" in console
    assert "reboot: Power down" in console


# The second evening


def test_the_games_and_the_log_are_still_there(box, family):
    box.unplug()
    box.plug_in()
    family.at_the_first_menu(ANN, AKIKO)
    box.wait_for(lambda: box.unit("ActiveState") == "active", 2)
    assert f"before {AKIKO}" in box.shell("journalctl --unit=referee --boot=-1")
    games = json.loads(as_owner(box, "referee history --json"))
    assert [(game["game"], game["players"], game["winners"]) for game in games] == [
        ("ratscrew", [ANN, AKIKO], [1]),
        ("ratatat", [ANN, AKIKO], [2]),
    ]


def test_a_game_starts_by_numpad_pins_and_a_pad_with_the_tv_off(box, family):
    box.wait_for(lambda: any(line.startswith("screen: ") for line in box.journal()))
    family.choose("Rat Screw")
    family.let_the_box_deal()
    plug_pad(box, "pad", 1)
    family.slap(ANN)  # the box asks those who are seated to press, since it has been off
    family.slap(AKIKO)
    box.after(lambda: box.ask("pad", "pad", 1, *TAP), "Seat 3 is on pad")
    family.start_the_game()
    since = len(box.sound())
    family.flip()
    assert wrong_slapper(box, lambda: family.slap(AKIKO)) == AKIKO
    box.wait_for(lambda: not senses.is_silence(box.sound()[since:]))
    assert len([line for line in box.journal() if line.startswith("screen: ")]) == 1


def test_the_picture_comes_when_the_tv_does(box):
    assert not senses.is_the_program(box.screen("tv-off"))
    box.after(lambda: box.shell(f"echo detect > {TV}"), "Cleared: screen")
    box.watch("tv-on", senses.is_the_program)


def test_a_pad_pulled_out_while_held_returns_to_its_own_seat(box):
    assert wrong_slapper(box, lambda: box.ask("pad", "pad", 1, 1)) == "Player 3"
    box.after(lambda: box.ask("unplug", "pad"), "Pad 1 is unplugged")
    plug_pad(box, "pad", 1)
    assert wrong_slapper(box, lambda: box.ask("pad", "pad", 1, *TAP)) == "Player 3"


def test_check_finds_no_false_fault_and_leaves_the_game_its_screen(box, root):
    before = box.journal()
    report = as_owner(box, CHECK)
    assert "pins are held by the running referee" in report
    assert "a test picture was drawn in memory" in report
    assert report.endswith("No faults." if has_lamps(root) else "1 fault."), report
    assert ("lgpio is not installed" in report) != has_lamps(root)
    assert senses.is_the_program(box.screen())
    assert not any("screen" in line for line in box.journal()[len(before) :])


@pytest.mark.parametrize(("harm", "word"), [("KILL", "stopped"), ("STOP", "hung")])
def test_a_failed_screen_is_replaced_and_no_slap_or_card_is_lost(box, family, harm, word):
    lines = len(box.journal())
    box.shell(f"kill -{harm} $(grep -la '[r]eferee.screen' /proc/*/cmdline | cut -d/ -f3)")
    assert wrong_slapper(box, lambda: family.slap(ANN)) == ANN
    family.flip()
    box.wait_for(lambda: any(f"The screen {word}" in line for line in box.journal()[lines:]))
    box.watch(f"screen-{word}", senses.is_the_program)
    box.wait(3)  # for longer than a claim window
    assert as_owner(box, "referee history 3 --tape").count('"flip"') == family.flips
    assert box.unit("NRestarts") == "0"
    if any("takes the pile" in line for line in box.journal()[lines:]):
        family.flip()  # that card lost a challenge, and later tests need a pile to slap


def test_the_watchdog_restarts_it_and_the_game_goes_on_to_a_winner(box, family):
    hung = box.unit("MainPID")
    box.shell(f"kill -STOP {hung}")
    box.wait_for(lambda: box.unit("MainPID") not in (hung, "0"), 2)
    assert any("Watchdog timeout (limit 15s)" in line for line in box.journal())
    family.see("Carry on", picture="offer")
    family.carry_on()
    family.slap(ANN)  # it asks each player to press, since one was on a pad
    family.slap(AKIKO)
    box.after(lambda: box.ask("pad", "pad", 7, *TAP), "Seat 3 is on pad")

    def the_others_slap_away_their_cards():
        lines = len(box.journal())
        family.slap(AKIKO)
        box.ask("pad", "pad", 7, *TAP)
        box.wait(0.5)
        if not any("wrong slap" in line for line in box.journal()[lines:]):
            family.flip()  # a challenge has won the pile, and an empty one cannot be slapped
        return f"{ANN} wins as the last one in" in box.journal()

    box.wait_for(the_others_slap_away_their_cards, 0)
    family.see(f"{ANN} wins", picture="winner")
    family.note_the_winner(ANN)
    family.leave_the_results()


def test_set_up_gives_a_login_prompt_that_says_how_to_go_back(box, family):
    family.ask_for_a_prompt()
    box.wait_for(lambda: "login:" in box.console_text())
    assert "sudo systemctl restart referee" in box.console_text()
    assert (box.unit("ActiveState"), box.unit("Result")) == ("inactive", "success")
    family.type(f"{OWNER}\n")
    box.wait_for(lambda: "Password:" in box.console_text())
    family.type(f"{PASSWORD}\n")
    box.wait_for(lambda: f"{OWNER}@" in box.console_text())
    box.screen("prompt")


def test_check_tries_the_free_screen_and_notices_one_that_opens_and_cannot_draw(box):
    assert "a test picture was drawn on the screen" in as_owner(box, CHECK)
    # This is SDL's own first choice, and the system has no libGL for it.
    report = as_owner(box, f"SDL_RENDER_DRIVER=opengl {CHECK}")
    assert "FAULT  screen   a test picture failed: it opens, but nothing can be drawn" in report


def test_the_way_back_works(box, family):
    family.type("sudo systemctl restart referee\n")
    box.wait_for(lambda: "password for" in box.console_text())
    family.type(f"{PASSWORD}\n")
    family.see("Rat Screw", "Switch off", picture="back")
    assert box.shell("systemctl is-active getty@tty1 || true") == "inactive"


def test_sigterm_ends_it_cleanly(box):
    box.shell("systemctl stop referee")
    assert (box.unit("Result"), box.unit("ExecMainStatus")) == ("success", "0")


def test_the_service_renders_a_name_by_itself(box):
    clip = card.voice_in(DATA).clip(SAID)
    box.shell(f"rm {clip}; systemctl start referee")
    box.wait_for(lambda: box.shell(f"sleep 1; ls {clip} || true"))
