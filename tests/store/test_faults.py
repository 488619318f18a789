"""Whatever the disk does, play goes on, the screen says so, and saving catches up."""

import os
import resource
import sqlite3
import stat
import threading
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from shutil import copytree, ignore_patterns, rmtree
from tempfile import TemporaryDirectory

import pytest

from referee.messages.outputs import StoreQuery
from referee.messages.queries import AddUp
from referee.store.database import files, game_writer
from referee.store.database.schema import STEPS
from tests.store.night import Night, sql
from tests.waiting import PATIENCE_S


def not_saving(night):
    return [notice for notice in night.view.notices if notice.startswith("Not saving")]


@contextmanager
def full(data, monkeypatch):
    """The kernel refuses to write to any file."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield "full"
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def held(data, monkeypatch):
    with closing(sqlite3.connect(data / "referee.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        yield "another program"


@contextmanager
def stalled(data, monkeypatch):
    monkeypatch.setattr("referee.store.store._STALLED_US", 50_000)
    moving = threading.Event()

    def slowed(real):
        return lambda *arguments: moving.wait(PATIENCE_S) and real(*arguments)

    monkeypatch.setattr(
        game_writer, "event_line", slowed(game_writer.event_line)
    )  # inside a transaction
    monkeypatch.setattr(files, "_connect", slowed(files._connect))
    try:
        yield "not answering"
    finally:
        moving.set()


@contextmanager
def read_only(data, monkeypatch):
    """Permissions mean nothing to root, so root is somebody else for a while."""
    root = os.geteuid() == 0
    modes = {path: path.stat().st_mode for path in (*data.iterdir(), data)}
    for path in modes:
        path.chmod(0o555)
    if root:
        os.seteuid(65534)
    try:
        yield "Not saving"
    finally:
        if root:
            os.seteuid(0)
        for path, mode in modes.items():
            path.chmod(mode)


@pytest.fixture
def data(monkeypatch):
    """In a place that anyone can reach."""
    monkeypatch.setattr(files, "_BUSY_S", 0.05)
    with TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name) / "games"


@pytest.mark.parametrize("fault", [full, held, stalled])
def test_saving_catches_up_after_a_fault_in_play(data, ask, monkeypatch, fault):
    with Night(data) as night:
        night.score("7#")
        night.saved()
        with fault(data, monkeypatch) as cause:
            night.keys("3# 5# 5# A 1#")
            night.until(lambda: cause in "".join(not_saving(night)))
            assert night.scene.sheet.aside == "not saved yet"
        night.until(lambda: night.scene.sheet.aside == "saved" and not not_saving(night))
        assert [game["totals"] for game in ask("history")] == [[12, 8], [0, 0]]
        assert sql(data, "SELECT count(*) FROM events") == [(9,)]


def test_a_stalled_query_is_reported_once_it_holds_up_saving(data, monkeypatch):
    with Night(data) as night:
        night.score("7#")
        night.saved()
        with stalled(data, monkeypatch) as cause:
            night.store.take(StoreQuery(AddUp()))
            night.until(lambda: night.store._reading_us)
            night.keys("3#")
            night.until(lambda: cause in "".join(not_saving(night)))
        night.saved()


@pytest.mark.parametrize("fault", [full, held, read_only])
@pytest.mark.parametrize("stop", ["clean", "power cut"])
def test_a_box_that_starts_unable_to_write_still_carries_on(data, ask, monkeypatch, fault, stop):
    first = data.with_name("first")
    with Night(first) as night:
        night.score("7# 3#")
        night.saved()
        if stop == "power cut":
            copytree(first, data, ignore=ignore_patterns("*-shm"))
    if stop == "clean":
        copytree(first, data)
    with ExitStack() as cleanup:
        with fault(data, monkeypatch):
            night = cleanup.enter_context(Night(data))
            night.keys("# 5# 5#")
            night.until(lambda: not_saving(night))
            assert night.scene.headline == "Bob wins"
        night.saved()
    assert [game["totals"] for game in ask("history")] == [[12, 8]]


def test_a_stall_holds_up_neither_start_up_nor_shutdown_and_spoils_no_setting(data, monkeypatch):
    with Night(data) as night:
        night.stage.remember(volume=5)
    with monkeypatch.context() as hurried:
        hurried.setattr("referee.store.store._PATIENCE_S", 0.1)
        with stalled(data, hurried):
            with Night(data) as night:
                night.score("7#")
            assert night.store.lost == "the disk is not answering"
        night.store._stopped.wait(PATIENCE_S)
    with Night(data) as night:
        assert (night.stage.settings.volume, night.store.unfinished.listing.id) == (5, 1)


def scribble(path, start):
    path.write_bytes(path.read_bytes()[:start].ljust(path.stat().st_size, b"\xa5"))


DAMAGE = {
    "not a database": lambda path: scribble(path, 0),
    "bad pages": lambda path: scribble(path, 8192),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:5000]),
    "a flipped bit in its format": lambda path: sql(
        path.parent, f"PRAGMA user_version = {len(STEPS) ^ 32}"
    ),
    "another program's": lambda path: sql(path.parent, "PRAGMA application_id = 7"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_set_aside_whole_and_its_games_go_on(data, ask, refusal, damage):
    for number in 1, 2:
        with Night(data) as night:
            night.score("1# 2# 3# 4#")
        DAMAGE[damage](data / "referee.db")
        damaged = (data / "referee.db").read_bytes()
        assert "damaged" in refusal("history", "--data", data)
        with Night(data) as night:
            night.score("7# 3#")
            night.saved()
            assert night.view.notices == (
                f"The history was damaged, and is set aside as damaged-{number}.db. "
                "No game was lost",
            )
            night.stage.home()
        assert (data / f"damaged-{number}.db").read_bytes() == damaged
        assert [game["totals"] for game in ask("history")] == [[4, 6], [7, 3]] * number


@pytest.mark.parametrize("loss", ["damaged", "deleted"])
def test_the_game_in_play_outlives_its_database(data, ask, loss):
    with Night(data) as night:
        night.score("7# 3#")
    with Night(data) as night:
        night.keys("# 5#")
        night.saved()
        if loss == "deleted":
            rmtree(data)
        else:
            sql(data, "PRAGMA wal_checkpoint(TRUNCATE)")
            scribble(data / "referee.db", 0)
        night.keys("5#")
        night.saved()
    assert [game["totals"] for game in ask("history")] == [[12, 8]]
    assert sql(data, "SELECT count(*) FROM events WHERE line LIKE '%hand%'") == [(4,)]
    with Night(data) as night:
        assert night.stage.settings.players == ("Ann", "Bob")


def test_settings_that_can_still_be_read_move_to_the_new_database(data):
    with Night(data) as night:
        night.stage.remember(volume=5)
        night.score("7#")
    (data / "backup.db").unlink()
    [(page,)] = sql(data, "SELECT rootpage FROM sqlite_master WHERE name = 'events'")
    with (data / "referee.db").open("r+b") as file:
        file.seek((page - 1) * sql(data, "PRAGMA page_size")[0][0])
        file.write(b"\xa5" * 100)
    for _ in range(2):
        with Night(data) as night:
            assert (night.stage.settings.volume, night.store.unfinished.events) == (5, ())
    assert (data / "damaged-1.db").exists()


@pytest.mark.parametrize("line", ["x", '{"us": 1, "event": "hand", "seat": 9}'])
def test_a_tape_is_offered_as_far_as_it_can_be_read(data, line):
    with Night(data) as night:
        night.score("7# 3#")
    (data / "backup.db").unlink()
    sql(data, f"UPDATE events SET line = '{line}' WHERE number = 3")
    with Night(data) as night:
        assert [getattr(event, "total", None) for event in night.store.unfinished.events] == [
            None,
            7,
        ]
        night.keys("#")
        night.until(lambda: night.view.notices)
        assert night.view.notices[0].endswith(("part of game 1", "could not be played"))


def test_a_second_box_is_refused(data, refusal):
    with Night(data):
        assert "already running" in refusal("--data", data)


@pytest.mark.parametrize("command", [[], ["history"], ["export"]])
def test_newer_data_is_refused_untouched(data, refusal, command):
    with Night(data):
        pass
    sql(data, "PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in data.iterdir()}
    assert "newer referee" in refusal(*command, "--data", data)
    assert {path: path.read_bytes() for path in data.iterdir()} == before


def test_a_folder_that_a_group_shares_gets_files_that_the_group_can_use(data):
    data.mkdir()
    data.chmod(0o2770)
    with Night(data) as night:
        night.score("7#")
        night.saved()
        shared = {path.name for path in data.iterdir() if path.stat().st_mode & stat.S_IWGRP}
    assert shared == {"referee.db", "referee.db-wal", "referee.db-shm"}
    assert (data / "backup.db").stat().st_mode & stat.S_IWGRP


def test_commits_wait_for_the_disk(data):
    data.mkdir()
    with closing(files.open_to_write(data)) as database:
        modes = [
            database.execute(f"PRAGMA {p}").fetchone() for p in ("journal_mode", "synchronous")
        ]
    assert modes == [("wal",), (2,)]
