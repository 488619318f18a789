"""Backing up to a folder and restoring from it, with the faults that a stick can have."""

import errno
import os
import shutil
from contextlib import suppress
from itertools import count

import pytest

from referee.messages.stick import StickTask
from referee.stick import contents
from referee.store.database import files
from referee.store.recovery import copies
from tests.stick.family import FINISHED, GAMES, Jobs, contents_of, games_in

BACK_UP, STOP, RESTORE, REPORT = StickTask


@pytest.fixture
def jobs(data, stick):
    return Jobs(data, stick)


@pytest.fixture
def change(referee, data):
    """Changes the history, to something new each time."""
    names = (f"Cousin {number}" for number in count())

    def give_a_seat():
        assert referee("edit", 1, "--give", 1, next(names), "--data", data)[0] == 0

    return give_a_seat


def history(referee, data):
    return referee("history", "--json", "--data", data)[1]


def test_a_backup_comes_with_the_tables_and_the_page(jobs, stick, data, referee):
    assert jobs.do(BACK_UP)[0] == f"The backup holds {GAMES} games."
    ours = {name for name in contents_of(stick) if ".box-" not in name} - {"holiday.jpg"}
    assert ours == {f"referee/{n}" for n in ("backup.db", "games.csv", "rounds.csv", "games.html")}
    assert games_in(stick / "referee/backup.db") == GAMES
    exported = referee("export", "--data", data)[1]
    assert (stick / "referee/games.csv").read_bytes().decode() == exported
    assert (jobs.outcome.up_to_date, jobs.outcome.uncopied) == (True, 0)


def test_a_stick_that_was_not_chosen_is_not_even_looked_at(jobs, stick):
    assert (jobs.do(), jobs.touched, jobs.outcome.uncopied) == ([], [], FINISHED)
    assert list(contents_of(stick)) == ["holiday.jpg"]


def test_the_chosen_stick_is_written_only_after_a_change(jobs, stick, change):
    jobs.do(BACK_UP)
    assert (jobs.do(), jobs.touched, jobs.outcome.up_to_date) == ([], [], True)
    change()
    assert jobs.do()
    assert b"Cousin 0" in (stick / "referee/games.html").read_bytes()
    assert jobs.outcome.up_to_date


@pytest.mark.parametrize("how", ["stopped", "replaced", "twin", "damaged ledger"])
def test_a_stick_that_is_no_longer_the_chosen_one_is_left_alone(data, stick, tmp_path, change, how):
    (other := tmp_path / "other").mkdir()
    jobs = Jobs(data, stick, other)
    jobs.do(BACK_UP)
    if how == "stopped":
        jobs.do(STOP)
    elif how == "replaced":
        jobs.do(BACK_UP, stick=1)
    elif how == "twin":  # another box's stick, with the same serial number
        next(stick.glob("referee/.box-*")).rename(stick / "referee/.box-0")
    else:
        (data / "stick.json").write_text("[")
    before = contents_of(stick)
    change()
    jobs.do()
    assert contents_of(stick) == before
    assert jobs.chosen != jobs.sticks[0]


def test_a_new_card_cannot_wipe_the_old_ones_backup_and_gets_it_back(
    jobs, stick, tmp_path, referee
):
    jobs.do(BACK_UP)
    files.open_to_write(new := make(tmp_path / "new")).close()
    new_box = Jobs(new, stick)
    for _ in range(3):
        assert new_box.do(BACK_UP)[0] == f"The backup holds {GAMES} games."
    before = contents_of(stick)
    assert new_box.do(RESTORE)[0].startswith(f"Restored {GAMES} games")
    assert history(referee, new) == history(referee, jobs.data)
    assert (contents_of(stick), new_box.outcome.uncopied) == (before, 0)


def make(folder):
    folder.mkdir()
    return folder


@pytest.fixture
def new_box(tmp_path, stick):
    files.open_to_write(new := make(tmp_path / "new")).close()
    return Jobs(new, stick)


def test_a_commands_backup_is_found_among_other_files(data, stick, new_box, referee):
    (stick / "Thumbs.db").write_bytes(b"not ours" * 20)
    assert new_box.do(RESTORE) == ["There is no backup on this stick."]
    referee("backup", stick / "OURS.DB", "--data", data)
    assert new_box.do(RESTORE)[0].startswith(f"Restored {GAMES} games")
    assert new_box.chosen is None


@pytest.mark.parametrize("left", [0, 0.5])
def test_the_previous_backup_makes_up_for_one_that_is_cut_short(
    jobs, stick, new_box, referee, left
):
    jobs.do(BACK_UP)
    jobs.do(BACK_UP)
    latest = stick / "referee/backup.db"
    os.truncate(latest, int(latest.stat().st_size * left))
    said = new_box.do(RESTORE)
    assert ("cut short" in said[0]) == bool(left)
    assert history(referee, new_box.data) == history(referee, jobs.data)


@pytest.mark.parametrize(
    ("number", "words"),
    [(errno.ENOSPC, "is full"), (errno.EROFS, "is read-only"), (errno.EIO, "was pulled out")],
)
def test_a_fault_is_named_and_the_last_backup_stays(
    jobs, stick, change, monkeypatch, number, words
):
    def refuse(*_):
        raise OSError(number, os.strerror(number))

    jobs.do(BACK_UP)
    before = contents_of(stick)
    change()
    with monkeypatch.context() as patch:
        patch.setattr(files, "open_copy", refuse)
        assert words in jobs.do()[0]
    assert (jobs.outcome.answer.failed, jobs.outcome.up_to_date) == (True, False)
    assert contents_of(stick) == before
    jobs.do()
    assert jobs.outcome.up_to_date


def test_a_stick_that_cannot_be_written_is_not_chosen(jobs, stick):
    (stick / "referee").write_text("a file of the same name")
    assert "could not be written" in jobs.do(BACK_UP)[0]
    assert (jobs.chosen, jobs.outcome.uncopied) == (None, FINISHED)


def test_half_a_table_is_not_left_on_a_full_stick(jobs, stick, monkeypatch):
    def fsync(descriptor, real=os.fsync):
        if os.fstat(descriptor).st_ino in [path.stat().st_ino for path in stick.rglob("*.csv")]:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(descriptor)

    monkeypatch.setattr(contents.os, "fsync", fsync)
    full, holds, lacks = jobs.do(BACK_UP)
    assert ("full" in full, "holds" in holds, "not all there" in lacks) == (True, True, True)
    assert (list(stick.rglob("*.csv")), jobs.outcome.up_to_date) == ([], False)


def test_the_data_folder_cannot_stand_in_for_the_stick(data, tmp_path):
    jobs = Jobs(data.rename(tmp_path / "referee"), tmp_path)
    assert "Choose another folder" in jobs.do(BACK_UP)[0]


class PulledError(BaseException):
    pass


@pytest.mark.parametrize("rename", range(3))
@pytest.mark.parametrize("torn", ["empty", "linked"])
def test_a_torn_rename_spoils_no_backup(jobs, stick, change, monkeypatch, tmp_path, rename, torn):
    """A hard link stands in for FAT's two names for one chain of clusters."""
    jobs.do(BACK_UP)
    jobs.do(BACK_UP)
    change()
    renames, at_the_pull = count(), tmp_path / "pulled"

    def move(path, to, real=files.move):
        if stick not in path.parents or next(renames) != rename:
            return real(path, to)
        to.touch() if torn == "empty" else to.hardlink_to(path)
        (stick / "referee").rename(at_the_pull)
        raise PulledError

    with monkeypatch.context() as patch, suppress(PulledError):
        patch.setattr(copies.files, "move", move)
        jobs.do()
    at_the_pull.rename(stick / "referee")
    for _ in range(3):
        jobs.do(BACK_UP)
        assert jobs.outcome.up_to_date
    links = {path.name: path.stat().st_nlink for path in stick.glob("referee/*.db")}
    aside = {"older-backup-1.db": 2, "older-backup-2.db": 2} if torn == "linked" else {}
    assert links == {"backup.db": 1, "backup-previous.db": 1} | aside
    assert games_in(stick / "referee/backup.db") == GAMES


def test_each_report_gets_a_new_name(jobs, stick, monkeypatch, tmp_path):
    """A script stands in for the interpreter, since a real report measures the whole machine."""
    (python := tmp_path / "python").write_text('#!/bin/sh\necho "$3 $4" > "$5"\n')
    python.chmod(0o755)
    monkeypatch.setattr("sys.executable", str(python))
    for number in 1, 2:
        assert jobs.do(REPORT)[0] == f"The report is saved as referee/report-{number}.txt."
    assert (stick / "referee/report-2.txt").read_text() == "referee report\n"
    assert jobs.chosen is None
    monkeypatch.setattr("sys.executable", shutil.which("false"))
    assert jobs.do(REPORT) == ["The report could not be made."]
