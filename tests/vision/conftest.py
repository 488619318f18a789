import pytest

from referee.vision._model import Model


@pytest.fixture(scope="session")
def model():
    return Model()
