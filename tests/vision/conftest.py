import pytest

from referee.vision.recognition.model import Model


@pytest.fixture(scope="session")
def model():
    return Model()
