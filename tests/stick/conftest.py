import pytest

from tests.stick.family import with_a_history
from tests.store.conftest import _no_dawdling  # noqa: F401


@pytest.fixture
def data(tmp_path):
    return with_a_history(tmp_path / "data")


@pytest.fixture
def stick(tmp_path):
    (folder := tmp_path / "KINGSTON").mkdir()
    (folder / "holiday.jpg").write_bytes(b"sun")
    return folder
