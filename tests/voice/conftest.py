import os
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from referee.text.language import ENGLISH
from referee.voice.folder import VoiceFolder
from referee.voice.texts import phrasebook
from tests.voice.listening import Listening

STAND_IN = Path(__file__).with_name("stand_in")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A voice that is ready, with a stand-in for Piper. Each phrase's clip is its own text."""
    monkeypatch.syspath_prepend(STAND_IN)
    monkeypatch.setenv("PYTHONPATH", str(STAND_IN), prepend=os.pathsep)
    folder = VoiceFolder.standard(tmp_path)
    folder.make()
    folder.model.write_text("a model")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: None)  # hundreds of them would slow every test
        for text in phrasebook(ENGLISH):
            folder.keep_clip(text, f"{text} ".encode())
    return folder


@pytest.fixture
def listen(folder):
    with ExitStack() as cleanup:

        def start(**settings):
            listening = Listening(folder, **settings)
            cleanup.enter_context(closing(listening.voice))
            return listening

        yield start
