"""A backup that is kept up to date, as on a USB stick."""

import errno
from itertools import count
from pathlib import Path

import pytest

from referee.messages.queries import RefusedError
from referee.store.database import merge
from referee.store.recovery.copies import newest_copy, previous_of, update_copy
from referee.store.recovery.restoring import restore_file
from tests.store.scripted import running, stored, zero_a_page


@pytest.fixture
def path(tmp_path, data):
    """A backup of three games, and the previous one, of two."""
    (tmp_path / "stick").mkdir()
    for total in range(3):
        with running(data) as box:
            box.play(total)
        update_copy(data, tmp_path / "stick" / "games.db")
    return tmp_path / "stick" / "games.db"


def totals_in(path, folder):
    assert not restore_file(folder, path).losses
    return [past.summary.tallies[0].score for past, _ in stored(folder)]


def test_only_what_has_changed_is_written(path, data, tmp_path, monkeypatch):
    written, write = [], merge.write_game
    with running(data) as box:
        box.play(3)
    with monkeypatch.context() as patched:
        patched.setattr(
            merge, "write_game", lambda db, g: (written.append(g.game["id"]), write(db, g))
        )
        assert update_copy(data, path) == 4
    assert written == [3, 4]
    assert sorted(path.parent.iterdir()) == [previous_of(path), path]
    assert totals_in(previous_of(path), tmp_path / "previous") == [0, 1, 2]


def test_a_new_card_takes_nothing_from_the_old_cards_backup(path, tmp_path):
    with running(tmp_path / "new card") as box:
        box.play(9)
    for turn in range(3):
        update_copy(tmp_path / "new card", path)
        assert totals_in(path, tmp_path / str(turn)) == [0, 1, 2, 9]


@pytest.mark.parametrize("page", [0, 1, 4, 6])
@pytest.mark.parametrize("which", [lambda path: path, previous_of], ids=["latest", "previous"])
def test_a_damaged_backup_is_made_good(path, data, tmp_path, which, page):
    zero_a_page(which(path), page)
    update_copy(data, path, check=True)
    assert totals_in(path, tmp_path / "new") == [0, 1, 2]


@pytest.mark.parametrize("step", range(3))
def test_a_stick_that_is_pulled_keeps_its_last_good_backup(path, data, tmp_path, monkeypatch, step):
    def replace(path, to, real=Path.replace, steps=count()):  # noqa: B008
        if next(steps) == step:
            raise OSError(errno.EIO, "pulled")
        return real(path, to)

    with running(data) as box:
        box.play(3)
    with monkeypatch.context() as patched, pytest.raises(OSError, match="pulled"):  # noqa: PT012
        patched.setattr(Path, "replace", replace)
        update_copy(data, path)
    assert totals_in(newest_copy(path), tmp_path / "then") == [0, 1, 2]
    update_copy(data, path)
    assert totals_in(newest_copy(path), tmp_path / "later") == [0, 1, 2, 3]


def test_a_newer_referees_backup_is_left_untouched(path, data):
    with path.open("r+b") as file:
        file.seek(60)
        file.write((99).to_bytes(4))
    before = {each: each.read_bytes() for each in path.parent.iterdir()}
    with pytest.raises(RefusedError, match="newer referee"):
        update_copy(data, path)
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == before
