"""USB sticks in an installed box, through the kernel, udev and systemd. The tests run in order."""

import json
import shutil

import pytest

from tests.kernel.service import card
from tests.kernel.service.family import AKIKO, ANN
from tests.kernel.service.usb_stick import UsbStick
from tests.stick.family import GAMES, RELEASED, games_in

SYSTEMS = {"fat32": "bookworm", "exfat": "trixie"}
LABEL = "FAMILY"
BACKUP, PREVIOUS, PHOTO = "referee/backup.db", "referee/backup-previous.db", "Holiday/sun.jpg"
ANSWER = "USB stick: "


@pytest.fixture(scope="module", params=SYSTEMS)
def system(request):
    return request.param


@pytest.fixture(scope="module")
def root(system, folder):
    config = f'players = ["{ANN}", "{AKIKO}"]'
    root = card.install(folder / "root", SYSTEMS[system], "--no-camera --no-voice", config)
    shutil.copy(RELEASED, root / "/root/old-card.db")
    return root


@pytest.fixture(scope="module")
def unused(machine, system, folder):
    """A stick with a photograph on it. Nobody ever chooses it."""
    stick = UsbStick(machine, folder / "unused.img")
    stick.format(system, LABEL)
    with stick.in_a_computer("rw") as computer:
        computer.shell(f"mkdir Holiday; head -c 300000 /dev/urandom > {PHOTO}")
    return stick


@pytest.fixture(scope="module")
def stick(unused):
    """The one that is chosen."""
    return unused.copy("chosen")


def play(family):
    family.choose("Rat Screw")
    family.start_the_game()
    family.slap(ANN, AKIKO)
    family.name_the_winner(ANN)
    family.leave_the_results()


def ask(box, family, task, keys=""):
    """What the box answers. It must then say that the stick may be pulled."""
    family.open_the_sticks_menu(LABEL)
    answer = box.after(lambda: (family.choose(task), family.keys(keys)), ANSWER)
    family.see("You may pull the stick out", picture=task)
    family.go_home()
    return answer.removeprefix(ANSWER)


def wait_until_up_to_date(family):
    family.see("up to date, and may be pulled out", picture="up-to-date")


def files_on(stick):
    with stick.in_a_computer() as computer:
        return computer.checksums()


def games_on(stick):
    with stick.in_a_computer() as computer:
        (copy := stick.image.with_suffix(".db")).write_bytes(computer.read(BACKUP))
    return games_in(copy)


def is_mounted(box):
    return bool(box.shell("findmnt --types vfat,exfat || true"))


def history(box):
    return json.loads(box.shell("runuser -u referee -- referee history --json"))


def test_a_stick_that_nobody_chose_is_never_written(box, family, unused):
    family.see("Switch off", picture="menu")
    with unused.plugged_in():
        family.see("A USB stick is plugged in", picture="plugged-in")
        family.choose("Rat Screw")
        family.sit_down()
        family.go_home()
        play(family)
        family.open_the_sticks_menu(LABEL)
        family.see("You may pull the stick out", picture="stick")
        family.go_home()
    assert unused.writes() == []


def test_a_backup_leaves_other_files_alone_and_needs_no_repair(box, family, stick, system):
    before = files_on(stick)
    with stick.plugged_in():
        assert ask(box, family, "Back up").startswith("The backup holds 1 game.")
    assert stick.needs_no_repair(system)
    assert games_on(stick) == 1
    with stick.in_a_computer() as computer:
        assert computer.checksums()[PHOTO] == before[PHOTO]
        assert AKIKO in computer.read("referee/games.html").decode()
        assert AKIKO in computer.read("referee/games.csv").decode()


def test_the_chosen_stick_is_brought_up_to_date_after_a_game(box, family, stick, system):
    with stick.plugged_in():
        wait_until_up_to_date(family)
        box.after(lambda: play(family), "The backup holds 2 games.")
        wait_until_up_to_date(family)
    assert stick.needs_no_repair(system)
    assert games_on(stick) == 2


def test_a_locked_stick_is_restored_from_and_is_called_read_only(box, family, system, folder):
    locked = UsbStick(box, folder / "locked.img")
    locked.format(system, LABEL)
    with locked.in_a_computer("rw") as computer:
        computer.shell("cp /root/old-card.db .")
    with locked.plugged_in(locked=True):
        assert ask(box, family, "Back up").startswith("The USB stick is read-only.")
        ask(box, family, "Restore", "#")
    assert len(history(box)) == 2 + GAMES


def test_a_full_stick_says_so_and_keeps_its_backup(box, family, stick, system):
    full = stick.copy("full")
    with full.in_a_computer("rw") as computer:
        computer.shell("cat /dev/zero > film.mp4 || true")
        before = computer.checksums()
    with full.plugged_in():
        family.see("The USB stick is full", picture="full")
        assert ask(box, family, "Back up").startswith("The USB stick is full.")
    assert full.needs_no_repair(system)
    after = files_on(full)
    assert [after[name] for name in (BACKUP, PHOTO)] == [before[BACKUP], before[PHOTO]]


def test_a_stick_pulled_in_mid_write_keeps_its_backup_and_works_again(box, family, stick):
    before = files_on(stick)

    def pull_it_while_it_is_written():
        with stick.plugged_in(writes_a_second=2):
            box.wait_for(lambda: any(b"Zo\xc3\xab" in data for _, data in stick.writes()), 0.1)

    assert "was pulled out" in box.after(pull_it_while_it_is_written, ANSWER)
    after = files_on(stick)
    assert [after[name] for name in (BACKUP, PHOTO)] == [before[BACKUP], before[PHOTO]]
    with stick.plugged_in():
        wait_until_up_to_date(family)
    assert games_on(stick) == 2 + GAMES
    assert box.unit("NRestarts") == "0"


def test_the_last_backup_is_whole_after_each_single_write_of_the_next(box, family, stick):
    play(family)
    torn, before = stick.copy("torn"), files_on(stick)
    good = before[BACKUP]
    with stick.plugged_in():
        wait_until_up_to_date(family)
    with torn.in_a_computer() as computer, torn.image.open("r+b", buffering=0) as image:
        for place, data in stick.writes():
            image.seek(place)
            image.write(data)
            now = computer.checksums()
            if good not in (now.get(BACKUP), now.get(PREVIOUS)):  # a newer one must then be whole
                (copy := torn.image.with_suffix(".db")).write_bytes(computer.read(BACKUP))
                assert games_in(copy) == 3 + GAMES
                good = now[BACKUP]
            assert now[PHOTO] == before[PHOTO]
    assert games_on(torn) == 3 + GAMES


def test_a_stick_with_the_chosen_ones_serial_number_is_left_as_it_was(box, family, unused):
    before = unused.image.read_bytes()
    with unused.plugged_in():
        box.wait_for(lambda: is_mounted(box), 0.1)  # the box looks for its own mark
        box.wait_for(lambda: not is_mounted(box))
        family.see("A USB stick is plugged in", picture="twin")
    assert unused.image.read_bytes() == before


def test_a_new_card_gets_every_game_back(box, family, stick):
    before = history(box)
    box.shell(f"systemctl stop referee; rm -r {card.DATA}; systemctl start referee")
    family.at_the_first_menu()
    assert history(box) == []
    with stick.plugged_in():
        family.see("A USB stick is plugged in", picture="new-card")
        ask(box, family, "Restore", "#")
    assert sorted((game["began"], game["result"]) for game in history(box)) == sorted(
        (game["began"], game["result"]) for game in before
    )


def test_a_fault_report_is_saved_with_no_name_in_it(box, family, stick):
    with stick.plugged_in():
        assert "is saved as referee/report-1.txt" in ask(box, family, "Save a fault report")
    with stick.in_a_computer() as computer:
        report = computer.read("referee/report-1.txt").decode()
    stick.image.with_name("report.txt").write_text(report)
    assert "pinctrl-bcm2711" in report
    assert ANN not in report
    assert AKIKO not in report
