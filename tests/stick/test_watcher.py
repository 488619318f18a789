"""From the keypad to a folder, through the real watcher and its processes."""

import os

import pytest

from referee.messages.problems import STICK_IN_USE
from referee.messages.stick import Stick, StickTask
from referee.stick import mounts, watcher
from referee.text.language import english
from tests.stick.family import FINISHED, GAMES, Jobs, StickNight, games_in


@pytest.fixture(autouse=True)
def _promptly(monkeypatch):
    monkeypatch.setattr(watcher, "_LOOK_S", 0.01)
    monkeypatch.setattr("referee.store.store._QUIET_S", 0)


def play(night):
    night.begin("Rat Screw", "Ann", "Bob")
    night.keys("#")
    night.choose("End the game", "Say who", "Ann")


def test_once_chosen_a_stick_is_brought_up_to_date_after_a_game(data, stick):
    with StickNight(data, stick) as night:
        night.until(lambda: night.stage.sticks.uncopied == FINISHED)
        night.choose("Set-up", "USB stick", "Back up")
        night.answered()
        assert night.scene.text[0] == f"The backup holds {GAMES} games."
        night.until(lambda: night.scene.text[-1] == "The box has finished with the folder.")
        play(night)
        night.until(lambda: night.stage.sticks.waiting)
        night.backed_up()
        night.until(lambda: english(night.answers[-1].lines[0]).endswith(f"{GAMES + 1} games."))
        night.until(lambda: not night.stage.sticks.waiting)
        assert night.stage.sticks.up_to_date
        assert "Game 8" in (stick / "referee/games.html").read_text("utf-8")
        assert games_in(stick / "referee/backup.db") == GAMES + 1


def test_a_restore_brings_the_games_and_the_players_to_the_running_box(data, stick, tmp_path):
    Jobs(data, stick).do(StickTask.BACK_UP)
    with StickNight(tmp_path / "new", stick) as night:
        night.until(lambda: night.stage.sticks.sticks)
        night.choose("Set-up", "USB stick", "Restore")
        night.keys("#")
        night.until(lambda: "Ann" in night.stage.settings.players)
        assert night.scene.text[0].startswith(f"Restored {GAMES} games")
        night.look("Past games")
        assert len(night.scene.items) == 5


def test_a_stick_that_hangs_holds_up_neither_saving_nor_stopping(data, stick):
    (stick / "referee").mkdir()
    os.mkfifo(stick / "referee/backup.db")  # opening it never returns
    with StickNight(data, stick) as night:
        night.until(lambda: night.stage.sticks.sticks)
        night.choose("Set-up", "USB stick", "Back up")
        night.until(lambda: STICK_IN_USE in night.stage.problems)
        play(night)
        night.backed_up()
        assert games_in(data / "backup.db") == GAMES + 1
        assert "The USB stick is in use: do not pull it out" in night.view.notices


def test_a_process_that_dies_is_reported(data, stick, monkeypatch):
    monkeypatch.setattr(watcher, "PROGRAM", "referee.stick.messages")  # which ends at once
    with StickNight(data, stick) as night:
        night.until(lambda: night.stage.sticks.sticks)
        night.choose("Set-up", "USB stick", "Back up")
        night.answered()
        assert "broke off" in night.scene.text[0]


def test_sticks_are_found_by_their_automount_points(tmp_path, monkeypatch):
    waiting = "systemd-1 /run/media/referee/A04D-A226 autofs rw,relatime,direct 0 0\n"
    lines = ["tmpfs /run/media/referee tmpfs rw 0 0\n", waiting, waiting]
    (table := tmp_path / "mounts").write_text("".join(lines))
    for link in "by-uuid/A04D-A226", r"by-label/MY\x20STICK":
        (tmp_path / link).parent.mkdir()
        (tmp_path / link).symlink_to("../sda1")
    monkeypatch.setattr(mounts, "MOUNTS", table)
    monkeypatch.setattr(mounts, "DISKS", tmp_path)
    stick = Stick("/run/media/referee/A04D-A226", "MY STICK")
    assert mounts.find_sticks(tmp_path / "missing") == ((stick,), False)
    table.write_text(f"{waiting}/dev/sda1 {stick.path} vfat rw,dirsync 0 0\n")
    assert mounts.find_sticks(None) == ((stick,), True)
