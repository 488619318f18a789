"""What was once stored opens for ever. Never change tests/fixtures; add a folder beside it."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from referee.app.assembly import configured_settings
from referee.config import load_config
from referee.runtime.wall_clock import WallClock
from referee.store.database import files, schema
from referee.store.database.history import past_game
from referee.store.recovery.backup import is_damaged
from referee.store.store import Store
from referee.text.language import english
from referee.text.wording import Text
from tests.store.night import Night, sql

FIXTURES = Path(__file__).parents[1] / "fixtures"
FIRST = FIXTURES / "format-1"
NEXT_STEP = (
    "ALTER TABLE games ADD COLUMN venue TEXT",
    "UPDATE games SET venue = 'home', results_seal = NULL",
)


@pytest.fixture
def old(data):
    data.mkdir()
    return Path(shutil.copy(FIRST / "referee.db", data))


def test_each_format_has_its_fixtures():
    assert (FIXTURES / f"format-{len(schema.STEPS)}" / "referee.db").exists()


def test_an_old_database_ends_with_the_tables_of_a_new_one(old, data, tmp_path):
    for folder in data, tmp_path:
        files.open_to_write(folder).close()
    tables = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert sql(data, tables) == sql(tmp_path, tables)


@pytest.mark.parametrize(
    "tape", sorted(FIXTURES.glob("format-*/*.jsonl")), ids=lambda path: path.stem
)
def test_old_tapes_give_their_old_results(referee, tape):
    status, out, err = referee("replay", tape, "--json")
    then, now = json.loads(tape.with_suffix(".json").read_text()), json.loads(out)
    assert (status, err, {name: now[name] for name in then}) == (0, "", then)


@pytest.mark.parametrize(("file", "how"), [("export.csv", []), ("rounds.csv", ["--rounds"])])
@pytest.mark.parametrize("folder", sorted(FIXTURES.glob("format-*")), ids=lambda path: path.name)
def test_an_old_database_exports_what_it_did(referee, folder, file, how):
    then = list(csv.reader(io.StringIO((folder / file).read_text("utf-8"))))
    now = csv.reader(io.StringIO(referee("export", *how, "--data", folder)[1]))
    assert [row[: len(then[0])] for row in now] == then


@pytest.mark.parametrize("folder", sorted(FIXTURES.glob("format-*")), ids=lambda path: path.name)
def test_an_old_database_is_sound_after_its_migration(folder, data, monkeypatch):
    monkeypatch.setattr(schema, "STEPS", (*schema.STEPS, NEXT_STEP))
    shutil.copytree(folder, data)
    files.open_to_write(data).close()
    assert not is_damaged(data)


def test_old_settings_are_recalled_under_their_old_configuration(old, data):
    configured = configured_settings(load_config(FIRST / "referee.toml"))
    with closing(Store(data, configured, WallClock())) as store:
        settings = store.settings
    assert (settings.volume, len(settings.deck), settings.ratatat.minutes) == (4, 52, 10)
    assert (settings.players, settings.ratscrew.strikes) == (("Ann", "李", "Bob"), 1)


def test_an_old_game_is_carried_on(old, data):
    with Night(data) as night:
        night.keys("#")
        assert [column.total for column in night.scene.sheet.columns] == [7, 3]
        assert night.scene.sheet.aside == "9:57 · saved"


def test_a_reader_leaves_an_older_format_alone_and_the_box_migrates_it(old, data, ask, monkeypatch):
    games, content = ask("history"), old.read_bytes()
    monkeypatch.setattr(schema, "STEPS", (*schema.STEPS, NEXT_STEP))
    assert (ask("history"), old.read_bytes()) == (games, content)
    with Night(data) as night:
        assert night.store.unfinished
    assert sql(data, "SELECT DISTINCT venue FROM games") == [("home",)]
    assert (sql(data, "PRAGMA user_version"), ask("history")) == ([(len(schema.STEPS),)], games)


def test_a_migration_that_fails_changes_nothing(old, data, monkeypatch):
    monkeypatch.setattr(schema, "STEPS", (*schema.STEPS, NEXT_STEP, ("DROP TABLE none_such",)))
    with closing(sqlite3.connect(old, isolation_level=None)) as database:
        before = list(database.iterdump())
        with pytest.raises(sqlite3.OperationalError):
            schema.migrate(database)
        assert (list(database.iterdump()), schema.version_of(database)) == (before, 1)


@pytest.mark.parametrize("release", ["format-1", "format-2"])
def test_a_released_game_is_worded_from_its_facts_as_it_was_shown(release):
    with files.reading(FIXTURES / release) as database:
        shown = database.execute("SELECT id, headline, reason FROM games").fetchall()
        for game, *words in shown:
            summary = past_game(database, game).summary
            assert isinstance(summary.headline, Text)
            assert [english(summary.headline), english(summary.reason)] == words
    assert len(shown) > 3
