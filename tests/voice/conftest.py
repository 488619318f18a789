import os
from pathlib import Path

import pytest

from referee.voice.folder import VoiceFolder
from referee.voice.texts import PHRASEBOOK

STAND_IN = Path(__file__).with_name("stand_in")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A voice that is ready, with a stand-in for Piper. Each phrase's clip is its own text."""
    monkeypatch.syspath_prepend(STAND_IN)
    monkeypatch.setenv("PYTHONPATH", str(STAND_IN), prepend=os.pathsep)
    folder = VoiceFolder(tmp_path)
    folder.make()
    folder.model.write_text("a model")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: None)  # hundreds of them would slow every test
        for text in PHRASEBOOK:
            folder.keep_clip(text, f"{text} ".encode())
    return folder
