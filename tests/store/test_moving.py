"""`referee backup` and `referee restore` move a history to a new card, and destroy nothing."""

import resource
import shutil
from pathlib import Path

import pytest

from referee.text.language import english
from tests.store.damage import history
from tests.store.night import Night, sql

FIRST = Path(__file__).parents[1] / "fixtures" / "format-1"


@pytest.fixture
def file(referee, tmp_path):
    """A backup of the sample history of format 1."""
    assert referee("backup", tmp_path / "our games.db", "--data", FIRST)[0] == 0
    return tmp_path / "our games.db"


@pytest.mark.parametrize("source", ["a backup", "a copied folder"])
def test_a_new_card_gets_every_game_and_setting_once(referee, data, file, source):
    path = file if source == "a backup" else FIRST
    count = len(history(FIRST))
    assert referee("restore", path, "--data", data)[1].startswith(f"Restored {count} games and ")
    again = f"Restored 0 games and 0 settings. {count} games needed no restoring.\n"
    assert referee("restore", file, "--data", data) == (0, again, "")
    assert history(data) == history(FIRST)
    with Night(data) as night:
        assert len(night.stage.settings.deck) == 52


def test_restoring_beside_a_running_box_keeps_its_games_and_settings(referee, data, ask, file):
    with Night(data) as night:
        night.stage.remember(volume=1)
        night.score("7# 3#", "Cy", "Ann")
        night.saved()
        said = referee("restore", file, "--data", data)[1]
        night.keys("5# 5#")
    assert said.endswith("after the games that were here.\nRestart the box to use the settings.\n")
    *theirs, ours = ask("history")
    assert (ours["id"], ours["totals"]) == (1, [12, 8])
    assert [game["result"] for game in theirs] == [
        f"{english(past.summary.headline)} {english(past.summary.reason)}".strip()
        for past, _ in history(FIRST).values()
    ]
    assert ours["evening"] not in {game["evening"] for game in theirs}
    with Night(data) as night:
        settings = night.stage.settings
        assert (settings.volume, settings.players) == (1, ("Cy", "Ann", "李"))


def test_a_game_goes_forward_to_the_backup_and_never_back(referee, data, ask, tmp_path):
    with Night(data) as night:
        night.score("7# 3#")
    referee("backup", tmp_path / "early", "--data", data)
    with Night(data) as night:
        night.keys("# 5# 5#")
    referee("backup", tmp_path / "late", "--data", data)
    shutil.rmtree(data)
    for name, totals in ("early", [7, 3]), ("late", [12, 8]), ("early", [12, 8]):
        referee("restore", tmp_path / name, "--data", data)
        assert [game["totals"] for game in ask("history")] == [totals]


def test_a_damaged_file_gives_what_it_can_and_a_damaged_folder_is_set_aside(referee, data, file):
    file.write_bytes(file.read_bytes().replace(b'"total": 7', b'"total": 1', 1))
    data.mkdir()
    (data / "referee.db").write_text("rubbish" * 100)
    status, out, err = referee("restore", file, "--data", data)
    assert (status, "set aside as damaged-1.db" in out, "Lost: part of game" in err) == (
        0,
        True,
        True,
    )
    assert history(data).keys() == history(FIRST).keys()


def test_a_backup_onto_a_full_disk_leaves_no_file(refusal, tmp_path):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, before[1]))
    try:
        said = refusal("backup", tmp_path / "copy", "--data", FIRST)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert ("copy: cannot be written (the disk is full" in said, [*tmp_path.iterdir()]) == (
        True,
        [],
    )


def test_the_wrong_file_is_refused(refusal, data, file, tmp_path):
    assert "already exists" in refusal("backup", file, "--data", FIRST)
    assert "no such file" in refusal("backup", tmp_path / "none" / "copy", "--data", FIRST)
    assert "no games are stored" in refusal("backup", tmp_path / "copy", "--data", data)
    assert "not a referee's history" in refusal("restore", FIRST / "export.csv", "--data", data)
    assert "No such file" in refusal("restore", tmp_path / "none", "--data", data)
    file.rename(tmp_path / "referee.db")
    sql(tmp_path, "PRAGMA user_version = 99")
    assert "newer referee" in refusal("restore", tmp_path, "--data", data)
    assert not data.exists()
