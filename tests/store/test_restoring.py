"""Restoring is right, whatever it meets."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from referee.messages.queries import AddUp, DeleteGame, LatestMatch, ListGames, Reload
from referee.store.recovery.restoring import restore_file
from tests.store.night import Night, sql
from tests.store.scripted import PAGE, running, stored, zero_a_page

EVENING = Path(__file__).parents[1] / "fixtures" / "backups" / "evening.db"  # format 2
PAGES = EVENING.stat().st_size // PAGE


@pytest.fixture
def run(referee, data):
    def on(*words, folder=data):
        status, out, err = referee(*words, "--data", folder)
        assert (status, err) == (0, "")
        return out

    return on


@pytest.fixture(scope="module")
def restored(tmp_path_factory):
    restore_file(folder := tmp_path_factory.mktemp("restored"), EVENING)
    return folder


@pytest.fixture
def box(restored, data):
    """The six games of the evening."""
    return shutil.copytree(restored, data)


def everything(folder):
    return stored(folder), stored(folder, deleted=True)


@pytest.mark.parametrize(
    ("page", "release"),
    [*((page, False) for page in range(PAGES)), *((page, True) for page in range(10))],
)
def test_after_any_lost_page_a_whole_backup_gives_the_whole_history(box, restored, page, release):
    """The first ten pages are the roots of the tables and indexes."""
    (box / "backup.db").unlink()
    if release:
        shutil.copy(EVENING, box / "referee.db")
    zero_a_page(box / "referee.db", page)
    restore_file(box, EVENING)
    assert everything(box) == everything(restored)


def test_the_games_that_were_mended_are_counted_as_restored(box, run):
    (box / "backup.db").unlink()
    zero_a_page(box / "referee.db", 5)
    assert "\nRestored 6 games and 0 settings.\n" in run("restore", EVENING)


@pytest.mark.parametrize("order", [1, -1])
def test_corrections_and_deletions_travel_in_either_order(box, run, tmp_path, order):
    run("edit", 1, "--winner", "Dad")
    run("edit", 2, "--delete")
    run("backup", newer := tmp_path / "newer.db")
    said = [run("restore", path, folder=tmp_path / "new") for path in (EVENING, newer)[::order]]
    assert everything(tmp_path / "new") == everything(box)
    assert "Dad wins" in run("history", 1, folder=tmp_path / "new")
    assert said[1].startswith("Restored 2 games" if order == 1 else "Restored 0 games")


def test_a_deletion_that_the_release_made_travels_too(box, run, ask, tmp_path):
    shutil.copy(EVENING, tmp_path / "referee.db")
    sql(tmp_path, "UPDATE games SET deleted = 1 WHERE id = 2")
    for path in tmp_path / "referee.db", EVENING:
        run("restore", path)
        assert [game["id"] for game in ask("history", "--deleted")] == [2]


@pytest.mark.parametrize("size", [0, 50, 4096, 40_000, PAGES * PAGE - 1])
def test_a_file_that_is_cut_short_is_called_that(referee, run, data, restored, tmp_path, size):
    (short := tmp_path / "short.db").write_bytes(EVENING.read_bytes()[:size])
    status, _, err = referee("restore", short, "--data", data)
    assert (status, "is cut short" in err, err.count("\n")) == (2, True, 1)
    run("restore", EVENING)
    assert everything(data) == everything(restored)


def test_a_backup_that_has_lost_its_first_page_gives_every_game(run, data, restored, tmp_path):
    zero_a_page(damaged := shutil.copy(EVENING, tmp_path / "damaged.db"), 0)
    run("restore", damaged)
    assert everything(data) == everything(restored)


def test_older_games_go_before_tonights_and_disturb_nothing(data, run, ask):
    with running(data) as box:
        box.play(7)
        before = [box.ask(query) for query in (AddUp(evening=True), LatestMatch("ratatat"))]
        assert "numbered after the games that were here" in run("restore", EVENING)
        assert [box.ask(query) for query in (AddUp(evening=True), LatestMatch("ratatat"))] == before
        box.play(8)
        assert [game.id for game in box.ask(ListGames(0, 9))] == [8, 1, 7, 6, 5, 4, 3, 2]
    assert [game["evening"] for game in ask("history")] == [2] * 6 + [1] * 2
    assert {r["player"]: r["games"] for r in ask("records", "--evening")} == {"Ann": 2, "Bob": 2}


def test_ratings_do_not_depend_on_when_a_backup_was_restored(run, tmp_path):
    old, first, last = (tmp_path / name for name in ("old", "first", "last"))
    with running(old) as box:
        box.play(1, names=("Bob", "Ann"))
    run("restore", old, folder=first)
    for folder in first, last:
        with running(folder) as box:
            box.play(1)
    run("restore", old, folder=last)
    assert run("records", "--json", folder=last) == run("records", "--json", folder=first)


def test_copies_that_went_different_ways_are_both_kept_and_one_counts(box, run, ask, tmp_path):
    other = shutil.copytree(box, tmp_path / "other")
    run("edit", 1, "--winner", "Dad")
    run("edit", 1, "--winner", "Leo", folder=other)
    for ours, theirs in (box, other), (other, box):
        said = run("restore", theirs, folder=ours)
        assert "Two copies of game 1 went different ways" in said
        assert "game 7, under Deleted games" in said
    assert everything(box) == everything(other)
    results = {ask("history", game)["result"][:8] for game in (1, 7)}
    assert (results, len(ask("history"))) == ({"Dad wins", "Leo wins"}, 6)
    run("edit", 7, "--undelete")
    run("restore", other)
    run("restore", box, folder=other)
    assert [game["id"] for game in ask("history", "--deleted")] == [1]
    assert stored(other)[0][0].summary == stored(box)[0][0].summary


def test_an_edit_outlives_the_loss_of_its_tape(box, run):
    run("edit", 2, "--give", 1, "Cy")
    whole = everything(box)
    (box / "backup.db").unlink()
    zero_a_page(box / "referee.db", 4)
    run("restore", EVENING)
    assert everything(box) == whole


def test_a_changed_uid_does_not_double_a_game(box, restored, run):
    (box / "backup.db").unlink()
    with closing(sqlite3.connect(box / "referee.db", isolation_level=None)) as database:
        (seal,) = database.execute("SELECT results_seal FROM games WHERE id = 1").fetchone()
        database.execute("UPDATE games SET uid = 'x' || uid WHERE id = 1")
        database.execute("UPDATE games SET results_seal = ? WHERE id = 1", (seal,))
    run("restore", EVENING)
    assert everything(box) == everything(restored)


def test_the_game_in_play_is_left_alone(data, run, ask, tmp_path):
    with Night(data) as night:
        night.score("7#")
        night.saved()
        run("restore", data, folder=tmp_path / "other")
        with running(tmp_path / "other") as other:
            other.ask(DeleteGame(1))
        assert "Game 1 is being played" in run("restore", tmp_path / "other")
        assert len(ask("history")) == 1


def test_the_running_box_restores_with_progress_and_takes_up_the_players(data):
    steps = []
    with running(data) as box:
        box.play(7)
        restore_file(data, EVENING, lambda *step: steps.append(step), in_the_box=True)
        assert "Grandma" in box.ask(Reload()).players
    assert (steps, box.said) == ([(0, 1), (6, 6)], [])
    (data / "referee.db").unlink()
    with running(data):
        assert len(stored(data)) == 7


@pytest.mark.parametrize(
    "edits",
    [
        ["1 --winner Dad"],
        ["2 --delete"],
        ["5 --give 1 Cy"],
        ["1 --winner Dad", "1 --give Dad Cy", "1 --delete", "1 --undelete"],
    ],
    ids=" then ".join,
)
def test_any_edit_can_be_undone_and_the_undoing_travels(box, run, refusal, tmp_path, edits):
    states, game = [], edits[0].split()[0]
    for edit in edits:
        states.append(everything(box))
        run("edit", *edit.split())
    run("backup", edited := tmp_path / "edited.db")
    for state in reversed(states):
        run("edit", game, "--undo")
        assert everything(box) == state
    run("restore", edited)
    assert everything(box) == states[0]
    assert "no edit that can be undone" in refusal("edit", game, "--undo", "--data", box)


@pytest.mark.parametrize(("umask", "mode"), [(0o077, 0o600), (0o022, 0o644), (0o002, 0o664)])
def test_a_backup_respects_the_umask_and_nothing_is_left_behind(box, run, tmp_path, umask, mode):
    (shared := tmp_path / "shared").mkdir()
    shared.chmod(0o777)
    (box / "salvage-from-a-kill").mkdir()
    before = os.umask(umask)
    try:
        run("backup", shared / "copy.db")
    finally:
        os.umask(before)
    run("restore", shared / "copy.db")
    assert {p.name: stat.S_IMODE(p.stat().st_mode) for p in shared.iterdir()} == {"copy.db": mode}
    assert {path.name for path in box.iterdir()} == {"referee.db", "backup.db", "referee.mark"}
