"""Damage of any kind is noticed, and the history survives it. `make bench-damage` tries more."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from referee.rules.ratatat.setup import RatATatRules
from referee.store.database import game_writer
from referee.store.database import history as history_module
from referee.store.recovery import backup, rebuilding
from tests.store.damage import PAGE, Family, history, hurried, trial
from tests.store.night import Night, sql

CASES = Path(__file__).parents[1] / "fixtures" / "cases"
FRAME = PAGE + 24


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    """Games 1 and 2 are backed up. Game 3 has 65 hands, and is only in the log."""
    return Family.made_in(tmp_path_factory.mktemp("family"), evenings=1)


def overwrite(path, at, content):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(content)


def started(data):
    """All that the box says about its history, by the time that it has checked it."""
    with hurried(), Night(data) as night:
        night.backed_up()
        night.until(lambda: night.said)
        return " ".join(night.said)


@pytest.mark.parametrize("seed", range(4))
def test_a_seeded_damage(family, tmp_path, seed):
    assert trial(family, seed, tmp_path / "data").faults == ()


@pytest.mark.parametrize("at", [0, 16, 32 + 5 * FRAME + 100], ids=["magic", "salt", "a frame"])
def test_a_game_that_is_only_in_a_damaged_log_is_saved_from_it(family, data, refusal, at):
    overwrite(family.copy("cut off", data) / "referee.db-wal", at, b"\xa5" * 4)
    assert "damaged" in refusal("history", "--data", data)
    assert started(data).endswith("set aside as damaged-1.db. No game was lost")
    assert history(data) == family.games


@pytest.mark.parametrize(("size", "lost"), [(0, "game 3"), (32 + 60 * FRAME, "part of game 3")])
def test_what_went_with_the_end_of_the_log_is_named(family, data, size, lost):
    log = family.copy("cut off", data) / "referee.db-wal"
    log.write_bytes(log.read_bytes()[:size])
    assert started(data).endswith(f"Lost: {lost}")


def test_pages_left_in_the_log_from_before_a_checkpoint_undo_nothing(
    family, data, referee, tmp_path
):
    live = family.copy("stopped", tmp_path / "live")
    with closing(sqlite3.connect(live / "referee.db", isolation_level=None)) as holder:
        holder.execute("SELECT 1 FROM games").fetchall()  # the log lasts while this is open
        for edit in "--delete", "--undelete", "--delete":
            referee("edit", 2, edit, "--data", live)
        holder.execute("PRAGMA wal_checkpoint(RESTART)")
        referee("edit", 2, "--undelete", "--data", live)
        shutil.copytree(live, data)
    (data / "backup.db").unlink()
    overwrite(data / "referee.db", 0, bytes(20))
    assert started(data).endswith("No game was lost")
    assert history(data) == history(live)


def test_a_commit_that_the_power_cut_short_is_left_out_whole(family, data, ask):
    with closing(sqlite3.connect(family.copy("stopped", data) / "referee.db")) as database:
        database.execute("PRAGMA cache_size = 1")  # so that its pages reach the log at once
        database.execute("UPDATE events SET line = replace(line, '1', '2')")
        database.execute("CREATE TABLE padding AS SELECT zeroblob(200000)")
        log = (data / "referee.db-wal").read_bytes()
    (data / "referee.db-wal").write_bytes(log)
    (data / "backup.db").unlink()
    overwrite(data / "referee.db", 0, bytes(20))
    started(data)
    assert history(data) == family.games


@pytest.mark.parametrize(
    ("more", "said", "kept"),
    [("3# 4# 15# 6#", "Lost: part of game 1", [1, 2, 3, 4]), ("15# 6#", "part of game 1", [1, 2])],
    ids=["the damaged copy is longer", "both are as long"],
)
def test_a_stale_backup_does_not_beat_a_damaged_game_that_went_further(data, more, said, kept):
    with hurried(), Night(data) as night:
        night.stage.remember(ratatat=RatATatRules(rounds=9))
        night.score("1# 2#")
        night.backed_up()
        stale = (data / "backup.db").read_bytes()
        night.keys(more)
    (data / "backup.db").write_bytes(stale)
    path = data / "referee.db"
    path.write_bytes(path.read_bytes().replace(b'"total": 15', b'"total": ??'))
    assert started(data).endswith(said)
    ((_, tape),) = history(data).values()
    assert [event["total"] for event in map(json.loads, tape) if "total" in event] == kept


def test_a_changed_digit_that_sqlite_cannot_see_is_put_back(family, data, refusal):
    path = family.copy("stopped", data) / "referee.db"
    path.write_bytes(path.read_bytes().replace(b'"total": 15', b'"total": 14'))
    assert sql(data, "PRAGMA integrity_check") == [("ok",)]
    assert "damaged" in refusal("history", 1, "--tape", "--data", data)
    assert "No game was lost" in started(data)
    assert history(data) == family.games


def test_a_damaged_backup_is_made_again(family, data):
    path = family.copy("stopped", data) / "backup.db"
    path.write_bytes(path.read_bytes().replace(b"Ann wins", b"Bob wins"))
    assert started(data) == "The backup of the history was damaged, and is being made again"
    (data / "referee.db").unlink()
    assert started(data) == "The history was missing, and is restored. No game was lost"
    assert history(data) == family.games


def test_a_backup_writes_only_what_has_changed_and_waits_for_the_game_to_end(
    family, data, monkeypatch
):
    written, write = [], backup.write_game
    monkeypatch.setattr(
        backup, "write_game", lambda db, game: (written.append(game.game["id"]), write(db, game))
    )
    with hurried(_QUIET_IN_A_GAME_S=1e6), Night(family.copy("stopped", data)) as night:
        night.backed_up()
        night.keys("*")
        night.score("1# 2# 3#", "Cy", "Di")
        night.saved()
        assert written == []
        night.stage.home()
        night.backed_up()
        assert written == [4]
    assert (data / "backup.db").stat().st_size <= (data / "referee.db").stat().st_size


def test_a_format_1_database_with_a_zeroed_sector_and_no_backup(data, ask, refusal):
    data.mkdir()
    shutil.copy(CASES / "zeroed-sector.db", data / "referee.db")
    assert "damaged" in refusal("history", "--data", data)
    with Night(data) as night:
        night.look("Past games")
        assert len(night.scene.items) > 1
        night.score("7# 3#")
        night.saved()
        assert night.view.notices[0].endswith("Lost: game 7; part of games 5 and 6")
    *kept, new = ask("history")
    assert [game["winners"] for game in kept] == [[1], [2], [1], [3], [2], [3]]
    assert (new["id"], new["totals"]) == (8, [7, 3])


def test_a_recovery_that_cannot_finish_moves_nothing_and_is_tried_again(family, data, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    overwrite(family.copy("stopped", data) / "referee.db", 0, bytes(PAGE))
    before = {path.name: path.read_bytes() for path in data.iterdir()}
    with monkeypatch.context() as patched:
        patched.setattr(rebuilding, "write_box", full)
        with Night(data) as night:
            night.until(lambda: "no space left" in "".join(night.view.notices))
            assert night.stage.settings.volume == 5
    assert {path.name: path.read_bytes() for path in data.iterdir()} == before
    assert "No game was lost" in started(data)


def test_only_the_first_and_the_latest_damaged_files_are_kept(family, data):
    overwrite(family.copy("stopped", data) / "referee.db", 0, bytes(PAGE))
    for number in range(1, 6):
        (data / f"damaged-{number}.db").touch()
    started(data)
    assert sorted(path.stem[-1] for path in data.glob("damaged-*.db")) == list("13456")


def failing(real, times):
    left = iter(range(times))
    return lambda *a, **k: 1 / 0 if next(left, None) is not None else real(*a, **k)


def test_a_bug_in_saving_is_named_holds_nothing_back_and_loses_nothing(
    data, ask, monkeypatch, caplog
):
    monkeypatch.setattr(game_writer, "event_line", failing(game_writer.event_line, 2))
    with Night(data) as night:
        night.score("7# 3#")
        night.saved()
        assert night.view.notices == (
            "The store failed (ZeroDivisionError), and is starting again",
        )
        assert night.store.collect(0).through_us is None
    assert "Traceback" in caplog.text
    assert (ask("history", 1)["totals"], sql(data, "SELECT count(*) FROM events")) == (
        [7, 3],
        [(4,)],
    )
    assert not list(data.glob("damaged*"))


def test_an_entry_that_can_never_be_saved_keeps_no_other_from_the_disk(data, monkeypatch):
    def line(event, real=game_writer.event_line):
        if getattr(event, "total", None) == 7:
            raise sqlite3.InterfaceError
        return real(event)

    monkeypatch.setattr(game_writer, "event_line", line)
    monkeypatch.setattr("referee.runtime.watched_thread._FIRST_RETRY_S", 0.001)
    with Night(data) as night:
        night.score("7# 3#")
        night.saved()
        assert "One entry could not be saved, and is left out of the history" in night.view.notices
    assert sql(data, "SELECT count(*) FROM events WHERE line LIKE '%hand%'") == [(1,)]


def test_a_bug_in_a_query_still_answers_it(data, monkeypatch):
    monkeypatch.setattr(history_module, "add_up", failing(history_module.add_up, 1))
    with Night(data) as night:
        night.score("7# 3#")
        night.look("Records")
        assert night.scene.text == ("The history cannot be read just now",)
        night.look("Records")
        assert len(night.cells) == 2
