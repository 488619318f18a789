"""Recovery undoes no edit, and can be cut off at any step."""

import os
import shutil
from itertools import count
from pathlib import Path

import pytest

from referee.messages.queries import ListGames, RenamePlayer
from referee.store.recovery.rebuilding import recover
from tests.store.scripted import running, stored


@pytest.mark.parametrize("edit", ["--delete", "--give Ann Cy"])
def test_an_edit_made_while_the_box_ran_outlives_a_recovery(data, referee, edit):
    with running(data) as box:
        box.play(7)
        assert referee("edit", 1, *edit.split(), "--data", data)[0] == 0
        edited = stored(data), stored(data, deleted=True)
        with (data / "referee.db-wal").open("r+b") as log:
            log.write(bytes(8))
        box.ask(ListGames(0, 1))
    assert box.said[0].endswith("damaged-1.db. No game was lost")
    assert (stored(data), stored(data, deleted=True)) == edited


@pytest.mark.parametrize("change", ["an edit", "a rename"])
def test_a_database_that_has_lost_a_change_does_not_take_it_from_the_backup(data, referee, change):
    with running(data) as box:
        box.play(7)
    before = {name: (data / name).read_bytes() for name in ("referee.db", "referee.mark")}
    if change == "an edit":
        referee("edit", 1, "--give", "Ann", "Cy", "--data", data)
    else:
        with running(data) as box:
            box.ask(RenamePlayer("Ann", "Cy"))
    for name, content in before.items():
        (data / name).write_bytes(content)
    with running(data):
        pass
    assert stored(data)[0][0].players_now == {1: "Cy", 2: "Bob"}


def killed_at(step, folder):
    """Recover in a process that dies, with no tidying up, before it renames or removes a file."""
    if (child := os.fork()) == 0:
        steps = count()

        def dying(real):
            return lambda *a, **k: os._exit(1) if next(steps) == step else real(*a, **k)

        for name in "rename", "replace", "unlink":
            setattr(Path, name, dying(getattr(Path, name)))
        try:
            recover(folder)
        finally:
            os._exit(0)
    return os.waitpid(child, 0)[1] != 0


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_kill_at_any_step_of_a_recovery_loses_nothing(data, tmp_path):
    with running(tmp_path / "live") as box:
        box.play(1)
        box.do_chores()
        box.play(2)  # which is only in the log
        whole = stored(tmp_path / "live")
        damaged = shutil.copytree(tmp_path / "live", tmp_path / "damaged")
    with (damaged / "referee.db-wal").open("r+b") as log:
        log.write(bytes(8))
    for step in count():
        shutil.rmtree(data, ignore_errors=True)
        if not killed_at(step, shutil.copytree(damaged, data)):
            break
        with running(data):
            assert stored(data) == whole
        kept = {path.name for path in data.iterdir() if not path.name.startswith("damaged-")}
        assert kept == {"referee.db", "backup.db", "referee.mark"}
    assert step > 15
