import json

import pytest

from tests.store.night import PATIENT
from tests.waiting import PATIENCE_S


@pytest.fixture(autouse=True)
def _no_dawdling(monkeypatch):
    monkeypatch.setattr("referee.store.store._GATHER_S", 0)
    monkeypatch.setattr("referee.store.store._RETRY_S", 0.01)
    monkeypatch.setattr("referee.store.database.files._BUSY_S", PATIENCE_S)
    for name, limit in PATIENT.items():
        monkeypatch.setattr(f"referee.store.store.{name}", limit)


@pytest.fixture
def data(tmp_path):
    return tmp_path / "our games?"


@pytest.fixture
def ask(referee, data):
    """What a command prints as JSON about the stored games."""

    def run(*arguments):
        status, out, err = referee(*arguments, "--data", data, "--json")
        assert (status, err) == (0, "")
        return json.loads(out)

    return run
